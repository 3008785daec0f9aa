"""For each of C1 to C21, a position that it alone decides."""

from typing import NamedTuple

import pytest

from ledger.pairing import dutch
from ledger.pairing.cards import Request
from ledger.pairing.dutch import reference
from ledger.pairing.dutch.criteria import CRITERIA
from ledger.pairing.dutch.engine import Pairer
from ledger.pairing.dutch.field import Field
from tests.dutch.crosstable import having_played, position, written
from tests.dutch.literal import LiteralRound


class Case(NamedTuple):
    request: Request
    ruled: str
    without: str  # The pairing once the criterion is taken out.


CASES = {
    "C1": Case(having_played(position("0 W", "0 W", "0 B", "0 B"), 1, 3), "14 23", "13 24"),
    "C2": Case(position("0 - - -", "0 - - -", "0 U - -"), "13 2", "12 3"),
    "C3": Case(position("2 W W", "2 W W", "0 W B", "0 W B"), "13 24", "12 34"),
    "C4": Case(position("2 -", "2 -", "0 -", "0 -", apart="34"), "13 24", "12"),
    "C5": Case(position("4 -", "4 -", "2 -", "0 -", "0 U", apart="35"), "13 25 4", "12 45 3"),
    "C6": Case(position("2 W", "2 W", "0 B", "0 B"), "12 34", "13 24"),
    "C7": Case(position("4 W", "3 B", "2 W", "0 -", apart="12"), "13 24", "14 23"),
    "C8": Case(position("4 -", "4 -", "4 -", "2 -", "0 -", "0 -", apart="34"), "13 24 56", "12 35 46"),
    "C9": Case(position("0 W B", "0 B W", "0 - B"), "23 1", "12 3"),
    "C10": Case(position("5 W W B W", "5 B B W W", "5 W W B W", "5 W B W B", last=True), "14 23", "13 24"),
    "C11": Case(position("5 B W W", "5 W B W", "5 B W W", "5 W B W", last=True), "14 23", "13 24"),
    "C12": Case(position("0 B W", "0 W B", "0 B W", "0 W B"), "14 23", "13 24"),
    "C13": Case(position("0 - W", "0 B W", "0 - W", "0 B W"), "14 23", "13 24"),
    "C14": Case(position("2 - -", "2 - -", "2 - H", "0 - -"), "13 24", "12 34"),
    "C15": Case(position("4 - -", "2 Bv W^", "2 B W", "0 - -"), "13 24", "12 34"),
    "C16": Case(position("2 - -", "2 - -", "2 H -", "0 - -"), "13 24", "12 34"),
    "C17": Case(
        position("4 - H", "4 - -", "2 B^ -", "2 - -", "0 - -", "0 - -", apart="12 14 23 34 56"),
        "15 24 36",
        "13 25 46",
    ),
    "C18": Case(position("4 - -", "4 - H", "2 - -", "0 - -", apart="12"), "14 23", "13 24"),
    "C19": Case(position("4 W B", "3 W B", "2 B W^", "2 B W", apart="12"), "14 23", "13 24"),
    "C20": Case(position("4 - -", "4 H -", "2 - -", "0 - -", apart="12"), "14 23", "13 24"),
    "C21": Case(position("4 W B", "3 W B", "2 B^ W", "2 B W", apart="12"), "14 23", "13 24"),
}

ABSOLUTE = {
    "C1": "_bar_rematches",
    "C2": "_bar_second_byes",
    "C3": "_bar_absolute_clashes",
    "C5": "reserve_bye",
}


def test_every_criterion_has_a_case():
    assert list(CASES) == [f"C{number}" for number in range(1, 22)]


@pytest.mark.parametrize("rule", CASES)
def test_all_three_readings_obey_the_criterion(rule):
    request, ruled, _ = CASES[rule]
    pairing = dutch.pair(request)
    assert written(pairing) == ruled
    assert reference.pair(request) == pairing
    assert LiteralRound(request).pair() == (set(pairing.boards), pairing.byes)


@pytest.mark.parametrize("rule", [rule for rule in CASES if rule != "C4"])
def test_the_pairing_changes_when_the_criterion_is_taken_out(rule, monkeypatch):
    request, ruled, without = CASES[rule]
    if rule in ABSOLUTE:
        monkeypatch.setattr(Field, ABSOLUTE[rule], lambda *_: None)
    else:
        monkeypatch.setitem(CRITERIA, rule, lambda _: [])
    if rule in ("C6", "C7", "C8"):  # A bracket that is solved alone has these three built in.
        monkeypatch.setattr(Pairer, "alone", lambda *_: None)
    assert written(dutch.pair(request)) == without != ruled


def test_without_c4_the_top_bracket_strands_the_others(monkeypatch):
    field = Field(CASES["C4"].request)
    monkeypatch.setattr(Pairer, "_complete", lambda *_: True)
    _, pairs = next(field.brackets(field.graph, Pairer(field.graph, {}).settle))
    assert pairs == [(0, 1)]


@pytest.mark.parametrize("rule", CASES)
def test_against_names_the_criterion(rule):
    request, ruled, without = CASES[rule]
    a, b = next(pair for pair in without.split() if pair not in ruled.split())
    # Barring the bye is what makes the round impossible to complete.
    assert dutch.against(request, int(a), int(b)).rule == ("C4" if rule == "C2" else rule)
