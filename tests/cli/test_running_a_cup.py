"""Whole stories on the command line."""

import json
from pathlib import Path

import pytest

from commands.cli.session import Session


def test_a_locked_result_is_fixed_by_deleting_the_round_and_nothing_is_lost(swiss):
    swiss.start("esports")
    swiss("result 1.1 1-0 1.2 0-1 1.3 1-0 1.4 1-0 --actor Desk")
    old_log, old_round = swiss.json("log"), swiss.json("pairings")
    assert old_round["round"] == 2

    assert "Round 1 is locked because round 2 was paired from it" in swiss.refused(
        "result 1.2 1-0 --reason typo"
    )
    swiss("delete-round --reason 'match 1.2 is wrong'")
    assert "--reason" in swiss.refused("result 1.2 1-0")
    swiss("result 1.2 1-0 --reason 'entered reversed' --actor Chief")
    assert swiss.json("pairings")["round"] == 1
    new_round = swiss.json("pair")

    assert [(board["white"], board["black"]) for board in new_round["boards"]] == [
        (1, 3),
        (2, 4),
        (5, 7),
        (6, 8),
    ]
    assert new_round == swiss.json("pairings") != old_round
    assert swiss.json("log")[: len(old_log)] == old_log
    assert swiss.json("pairings --at", len(old_log)) == old_round
    trail = [(each["type"], each["actor"], each["reason"]) for each in swiss.json("audit 1.2")["events"]]
    assert trail == [
        ("RoundPaired", "Arbiter", None),
        ("ResultEntered", "Desk", None),
        ("ResultCorrected", "Chief", "entered reversed"),
    ]
    assert [each["type"] for each in swiss.json("audit 2.1")["events"]] == [
        "RoundPaired",
        "RoundDeleted",
        "RoundPaired",
    ]
    points = {
        view: {r["id"]: r["points"] for r in swiss.json(f"standings --round 1 {view}")["rows"]}
        for view in ("", "--as-known")
    }
    assert (points[""][2], points["--as-known"][2]) == (3, 0)


def test_a_dry_run_writes_nothing_and_shows_what_then_happens(swiss):
    swiss.start()
    swiss.play()
    before, draft = swiss.json("log"), swiss.json("pair --dry-run")
    assert swiss.json("log") == before
    assert draft["fingerprint"] is None
    assert swiss.json("pair")["boards"] == draft["boards"]

    before, preview = swiss.json("log"), swiss.json("correct 1.1 0-1 --reason typo --dry-run")
    assert swiss.json("log") == before
    assert "--yes" in swiss.refused("correct 1.1 0-1 --reason typo")
    assert swiss.json("correct 1.1 0-1 --reason typo --yes")["impact"] == preview
    places = {row["id"]: row["rank"] for row in swiss.json("standings")["rows"]}
    assert preview["moves"]
    assert all(places[move["id"]] == move["after"]["rank"] for move in preview["moves"])


def test_a_correction_is_previewed_again_when_the_log_has_moved(swiss, monkeypatch):
    from commands import api

    swiss.start()
    swiss.play()
    swiss("pair")
    questions = []

    def answer_slowly(session, question):
        if not questions:
            with api.Desk.open(session.place, "Other desk") as other:
                other.do(api.withdraw_player, 8, "left")
        questions.append(question)

    monkeypatch.setattr(Session, "confirm", answer_slowly)
    done = swiss("correct 1.1 0-1 --reason typo")
    assert len(questions) == done.stdout.count("of the standings will change") == 2
    assert [entry["type"] for entry in swiss.json("log")].count("ResultCorrected") == 1


def test_a_correction_with_no_remedy_named_never_drops_a_result(swiss):
    swiss.start()
    swiss.play()
    swiss("pair")
    swiss("result 2.1 1-0")
    message = swiss.refused("correct 1.1 0-1 --reason typo --yes")
    assert "result or a report for 2.1" in message
    assert "--keep-pairings" in message


def test_undoing_somebody_elses_command_is_asked_about(swiss):
    swiss.start()
    swiss("result 1.1 1-0 --actor Desk")
    assert "somebody else's" in swiss.refused("undo --reason mistake")
    swiss("undo --reason mistake --yes")
    assert swiss.json("pairings")["boards"][0]["result"] is None


def test_an_export_moves_a_log_with_or_without_its_private_data(swiss):
    swiss("new Cup")
    swiss("player add Ada --born 2011-03-14 --contact ada@example.org")
    head = swiss.json("verify")["head"]
    assert "2011-03-14" not in json.dumps(swiss.json("log"))
    for name, option, born in (("whole", "", "2011-03-14"), ("public", "--public", None)):
        swiss(f"export -f cup.ledger --format jsonl {option} -o {name}.jsonl")
        swiss(f"import {name}.jsonl")
        assert (
            swiss.json(f"verify -f {name}.ledger")["head"]
            == swiss.json(f"verify {name}.jsonl")["head"]
            == head
        )
        assert swiss.json(f"players -f {name}.ledger")[0]["born"] == born


def test_verify_exits_with_1_and_names_the_first_bad_entry(swiss):
    swiss.start()
    altered = swiss("export --format jsonl").stdout_bytes.replace(b"Player C", b"Player X")
    Path("altered.jsonl").write_bytes(altered)
    verdict = swiss.json("verify altered.jsonl", code=1)
    assert (verdict["ok"], verdict["problems"][0]["seq"]) == (False, 5)
    assert "entry 5" in swiss("import altered.jsonl", code=1).stderr
    assert not Path("altered.ledger").exists()


def test_a_roster_is_previewed_then_imported_once(swiss):
    swiss("new Cup --preset zonal")
    Path("list.csv").write_text(
        "Name;Category;DOB\nAda;U-10;2018-01-02\nAda;U12;2016-03-04\nBruno;u10;2017-05-06\n"
    )
    assert "3 players would be registered" in swiss("player import list.csv --dry-run").stdout
    assert swiss.json("players") == []
    assert swiss.json("player import list.csv")["registered"] == [1, 2, 3]
    assert swiss.json("player import list.csv")["registered"] == []
    assert [each["players"] for each in swiss.json("sections")] == [2, 1]
    assert "--section" in swiss.refused("pair")


@pytest.mark.parametrize("preset", ["chess", "zonal"])
def test_every_real_roster_gives_its_players(swiss, shared, preset):
    for name, expected in json.loads((shared / "rosters" / "expected.json").read_text("utf-8")).items():
        ledger = f"-f {name}.ledger"
        swiss(f"new Cup --preset {preset} {ledger}")
        for _ in range(2):
            swiss(f"player import {ledger}", shared / "rosters" / name, code=int("refuse" in expected))
        players = swiss.json(f"players {ledger}")
        wanted = [] if "refuse" in expected else expected
        assert [{key: player[key] for key in wanted[0]} for player in players] == wanted, name


def test_the_preview_shows_boards_that_only_change_their_numbers(swiss):
    swiss.start(players=6, options="--rounds 5")
    swiss("result 1 0-1 2 0-1 3 1-0")
    before = swiss.json("pair")["boards"]
    preview = swiss.json("correct 1.1 1-0 --dry-run")["boards"]
    swiss("correct 1.1 1-0 --reason typo --yes")
    old, new = (
        [(b["board"], b["white"], b["black"]) for b in each]
        for each in (before, swiss.json("pairings")["boards"])
    )
    assert {board[1:] for board in old} == {board[1:] for board in new}
    assert (
        [tuple(board.values()) for board in preview["after"]]
        == [board for board in new if board not in old]
        != []
    )


def test_a_disqualified_player_ranks_last_after_a_report_is_read_back(swiss):
    swiss.start(players=4, options="--rounds 3")
    swiss.play()
    leader = swiss.json("standings")["rows"][0]["id"]
    swiss("player disqualify --reason phone", leader)
    swiss.json("pair")
    assert {"player": leader, "kind": "absent", "points": 0} in swiss.json("pairings")["byes"]
    swiss("export --format trf -o a.trf")
    swiss("import a.trf -f a.db")
    assert swiss.json("standings -f a.db")["rows"] == swiss.json("standings")["rows"]
