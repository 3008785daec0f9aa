"""Results as people type them."""

import re

import pytest

from commands.notation import read_leg, read_result
from ledger.errors import Refused
from ledger.settings import Settings

WINNER, SERIES, TEAMS = Settings(), Settings(result_entry="series", best_of=3), Settings(teams="fixed")
SPELLINGS = [
    (WINNER, "1-0", ["1:0", " 1 - 0 ", "1–0", "1—0", "1.0-0.0", "1,0 : 0,0"]),
    (WINNER, "1/2", ["½", "½-½", "1/2-1/2", "0.5-0.5", "0,5:0,5", ".5-.5", "=", "Draw"]),
    (WINNER, "1/2-0", ["½-0", "0.5-0"]),
    (WINNER, "0-0", ["0:0"]),
    (WINNER, "1-0F", ["1-0f", "+:-", "+ - -", "+-", "+/-", "1F-0F", "1-0 F"]),
    (WINNER, "0-1F", ["-:+", "-+", "-/+", "0f-1f"]),
    (WINNER, "0-0F", ["-:-", "-/-", "0F-0F"]),
    (WINNER, "1/2U", ["½-½u", "=U"]),
    (WINNER, "1/2A", ["½-½a"]),
    (WINNER, "1/2T2", ["draw t2"]),
    (SERIES, "2-1", ["2:1", "2-1-0"]),
    (SERIES, "1-1-1", ["1:1:1"]),
    (SERIES, "1-1T1", ["1-1 t1"]),
    (SERIES, "0-1A", ["0:1a"]),
    (TEAMS, "2.5-1.5", ["2½-1½", "2,5:1,5", "2 1/2 - 1 1/2"]),
    (TEAMS, "2-2", ["2.0-2.0", "1/2", "draw"]),
    (TEAMS, "2-2T1", ["1/2T1"]),
]


@pytest.mark.parametrize(("settings", "shown", "others"), SPELLINGS, ids=[row[1] for row in SPELLINGS])
def test_each_spelling_is_the_same_result_as_the_one_that_is_shown(settings, shown, others):
    result = read_result(shown, settings)
    assert str(result) == shown
    assert {typed: read_result(typed, settings) for typed in others} == dict.fromkeys(others, result)


@pytest.mark.parametrize(
    ("settings", "typed", "words"),
    [
        (WINNER, "", "is not a result"),
        (WINNER, "1", "is not a result"),
        (WINNER, "white", "is not a result"),
        (WINNER, "2-1", "result_entry=series"),
        (WINNER, "1-0T1", "is not level"),
        (SERIES, "1.5-0.5", "games won, lost and drawn"),
        (SERIES, "2-0F", "has no score"),
        (TEAMS, "4-0F", "has no score"),
        (TEAMS, "2-1-1", "game points"),
    ],
)
def test_what_is_no_result_is_refused_with_the_way_to_write_one(settings, typed, words):
    with pytest.raises(Refused, match=re.escape(words)):
        read_result(typed, settings)


def test_a_game_of_a_match_is_a_plain_result_or_a_score():
    assert (read_leg("7:13").score, str(read_leg("7:13").result)) == ((7, 13), "0-1")
    assert (read_leg("1-0").score, str(read_leg("12-12").result)) == (None, "1/2")
    with pytest.raises(Refused, match="whole match"):
        read_leg("1-0A")
