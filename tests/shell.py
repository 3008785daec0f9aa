"""Running the shell scripts of the docs and the fixtures against the installed program."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# `bash -e` does not stop at a negated command, so an expected refusal is checked by this function.
PRELUDE = """
set -eo pipefail
refused() {
  local status=0
  "$@" 2> .refusal || status=$?
  cat .refusal >&2
  [ $status != 0 ] && [ -s .refusal ] && ! grep -q Traceback .refusal
}
"""


def script_of(page):
    """A page's `sh` blocks as one script, or a script as it is."""
    text = page.read_text("utf-8")
    return "".join(re.findall(r"^```sh\n(.*?)^```$", text, re.M | re.S)) if page.suffix == ".md" else text


def run_script(script, folder):
    if not shutil.which("bash"):
        pytest.skip("needs bash")
    inherited = {name: value for name, value in os.environ.items() if name != "SWISS_LEDGER"}
    inherited.pop("PYTHONDONTWRITEBYTECODE", None)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-x", "-c", PRELUDE + re.sub(r"^! ", "refused ", script, flags=re.M)],
        cwd=folder,
        env=inherited | {"PATH": path, "SWISS_ACTOR": "Arbiter"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout
