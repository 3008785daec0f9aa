import json
import shlex

import pytest
from click.testing import CliRunner

from commands.cli.main import swiss as program


class Swiss:
    """Runs command lines in this process, in an empty folder."""

    def __call__(self, line, *more, code=0, typed=None):
        done = CliRunner().invoke(
            program, [*shlex.split(line), *map(str, more)], input=typed, catch_exceptions=False
        )
        assert done.exit_code == code, done.output
        return done

    def json(self, line, *more, code=0):
        return json.loads(self(line, *more, "--json", code=code).stdout)

    def refused(self, line, *more):
        """The message of a refusal, which must have left the log as it was."""
        before = self.json("log")
        done = self(line, *more, code=1)
        assert self.json("log") == before
        return done.stderr

    def start(self, preset="chess", players=8, options=""):
        self(f"new Test --preset {preset} --seed 1 {options}")
        self(
            "player import -",
            typed="".join(f"Player {chr(65 + n)}, {2500 - 10 * n}\n" for n in range(players)),
        )
        self("pair")

    def play(self, result="1-0"):
        boards = [board["board"] for board in self.json("pairings")["boards"] if board["result"] is None]
        self("result", *(word for board in boards for word in (board, result)))


@pytest.fixture
def swiss(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SWISS_LEDGER", raising=False)
    monkeypatch.setenv("SWISS_ACTOR", "Arbiter")
    return Swiss()
