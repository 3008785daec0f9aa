"""`swiss serve` as a process."""

import json
import socket
import subprocess
import sys

import httpx2
import pytest
from click.testing import CliRunner

from commands.cli.main import swiss


def test_it_listens_on_loopback_and_prints_a_link_that_works(tmp_path):
    command = [sys.executable, "-m", "commands.cli", "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            printed = json.loads(server.stdout.readline())
            assert (printed["url"].rpartition(":")[0], printed["others"]) == ("http://127.0.0.1", [])
            assert "Make the administrator" in httpx2.get(printed["setup"], trust_env=False, timeout=60).text
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "cannot listen"),
        (["-f", "nope.ledger"], "no ledger at"),
        (["--url", "chess.invalid/x"], "scheme and a host"),
    ],
)
def test_it_says_why_it_cannot_start(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        answer = CliRunner().invoke(swiss, ["serve", "--port", str(taken.getsockname()[1]), *arguments])
    assert answer.exit_code == 1
    assert words in answer.output
