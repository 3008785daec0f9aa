import pytest

from ledger.pairing.rounds import advice, default_rounds
from ledger.pairing.start_numbers import by_lot, by_seeded_lot


def test_default_rounds():
    assert [default_rounds(entrants) for entrants in (1, 2, 3, 8, 9, 16, 32)] == [1, 1, 2, 3, 4, 4, 5]


@pytest.mark.parametrize(
    ("entrants", "expected"),
    [
        (3, (2, 3, 3, 3)),
        (4, (3, 3, 3, 3)),
        (8, (3, 3, 4, 7)),
        (9, (4, 5, 5, 9)),
        (32, (5, 6, 6, 31)),
        (33, (6, 7, 7, 33)),
        (128, (7, 8, 8, 127)),
        (129, (8, 9, None, 129)),
    ],
)
def test_advice(entrants, expected):
    assert advice(entrants) == expected


def test_start_numbers_depend_on_the_lot_and_not_on_the_order_given():
    assert by_lot(range(20), "a") == by_lot(range(19, -1, -1), "a") != by_lot(range(20), "b")
    assert sorted(by_lot(range(20), "a")) == list(range(20))


def test_the_seeded_draw_takes_from_the_quarters_in_turn():
    drawn = by_seeded_lot(range(14), "a")
    assert "".join("ABCDE"[entrant // 3] for entrant in drawn) == "ACDBCABDACDBEE"
    assert sorted(drawn) == list(range(14))
    assert drawn != by_seeded_lot(range(14), "b")
    assert sorted(by_seeded_lot([5, 6, 7], "a")) == [5, 6, 7]
