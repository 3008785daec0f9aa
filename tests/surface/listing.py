"""The public surface, a fact a line.

python -m tests.surface.listing    adds what is new to released.txt, and never removes a line
"""

import inspect
import json
import shlex
import shutil
import tempfile
from enum import Enum
from pathlib import Path
from typing import get_args

import click
from click.testing import CliRunner

from commands import api
from commands.cli.main import swiss
from commands.web.app import ENDPOINTS
from ledger.presets import NAMES
from ledger.settings import MEANINGS
from tests.manual.reference import leaves
from tests.shell import ROOT

RELEASED = Path(__file__).with_name("released.txt")

# Run in this order on a copy of the ledger that has every kind of event.
COMMAND_LINES = (
    "players",
    "sections",
    "status",
    "log",
    "verify",
    "clubs",
    "diff 1",
    "presets",
    "rounds 8",
    "settings --section Singles",
    "pairings --round 1 --section Singles",
    "standings --section Singles",
    "crosstable --section Singles",
    "history Ada",
    "audit 1.1 --section Singles",
    "replay --round 1 --section Singles",
    "explain pairing Ada --round 2",
    "explain rank Ada Bruno",
    "playoff show --section Singles",
    "match show 1.1 --section Maps",
    "team show Ash",
    "bye list",
    "dispute list",
    "dispute show 1",
    "reopen --section Singles --reason x",
    "correct 1.2 1-0 --section Singles --keep-pairings --dry-run",
)
# Under these the keys are data: tie-break codes, and the events, which the fixtures pin.
OPAQUE = {"tiebreaks", "data"}


def arguments(name, function):
    yield f"python {name}"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        where = f"#{place}" if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD) else "keyword"
        yield f"python {name} {where} {each.name}{'' if each.default is each.empty else ' optional'}"


def python_names():
    for name in api.__all__:
        value = getattr(api, name)
        if inspect.isfunction(value):
            yield from arguments(name, value)
            continue
        yield f"python {name}"
        if inspect.ismodule(value):
            yield from (f"python {name}.{event.__name__}" for event in get_args(value.Event))
            continue
        for member in value.__members__ if issubclass(value, Enum) else vars(value):
            if not member.startswith("_"):
                found = getattr(value, member)
                is_method = inspect.isfunction(found) or inspect.ismethod(found)
                yield from arguments(f"{name}.{member}", found) if is_method else [f"python {name}.{member}"]


def flags():
    for path, command in leaves():
        words = " ".join(path)
        yield words
        positional = [each for each in command.params if isinstance(each, click.Argument)]
        yield from (f"{words} #{place} {each.name}" for place, each in enumerate(positional))
        for option in (each for each in command.params if isinstance(each, click.Option) and not each.hidden):
            yield from (f"{words} {flag}" for flag in (*option.opts, *option.secondary_opts))
            yield from (
                f"{words} {option.opts[-1]}={choice}" for choice in getattr(option.type, "choices", ())
            )
    yield from (f"preset {name}" for name in NAMES)
    yield from (f"setting {name}" for name in MEANINGS)


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in OPAQUE:
                yield from keys(item, f"{path}.{key}")


def json_keys():
    with tempfile.TemporaryDirectory() as folder:
        ledger = shutil.copy(ROOT / "replay_fixtures" / "every-event" / "format-1.ledger", folder)
        for line in COMMAND_LINES:
            done = CliRunner().invoke(swiss, ["-f", ledger, "--actor", "Test", "--json", *shlex.split(line)])
            assert done.exit_code == 0, done.output
            name = max((path[1:] for path, _ in leaves() if line.startswith(" ".join(path[1:]))), key=str)
            yield from keys(json.loads(done.stdout), f"json {' '.join(name)} ")


def surface():
    routes = (f"route {each.method} {each.path}" for each in ENDPOINTS)
    return {*python_names(), *flags(), *routes, *json_keys()}


def released():
    return set(RELEASED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted(released() | surface())), "utf-8")
