"""Tournaments that two other engines paired alike."""

import pytest

from ledger.pairing import dutch
from tests.dutch.corpus import CorpusFile

KINDS = ["310", "baku", "byes", "drawish", "forbidden", "forfeits", "late", "messy", "open", "plain", "tight"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_round_is_paired_as_it_was_played(shared, kind):
    paths = sorted((shared / "dutch-corpus").glob(f"{kind}-*.trf"))
    assert paths
    for path in paths:
        event = CorpusFile(path)
        for round_ in range(1, event.rounds + 1):
            pairing = dutch.pair(event.request(round_))
            assert (set(pairing.boards), pairing.byes) == event.played(round_), (path.name, round_)


def test_a_large_bracket_that_must_float_several_players(shared):
    path = shared / "dutch-corpus" / "hard" / "one-colour-1000p.trf"
    event = CorpusFile(path)
    pairing = dutch.pair(event.request(min(map(len, event.turns.values())) + 1))
    ours = {(board.white, board.black) for board in pairing.boards} | {(bye, 0) for bye in pairing.byes}
    lines = path.with_suffix(".pairs").read_text().splitlines()[1:]
    assert ours == {tuple(map(int, line.split())) for line in lines}
