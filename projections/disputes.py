"""A dispute's case file: its timeline, with the private papers where this copy has them."""

from typing import NamedTuple

from ledger import events
from ledger.decisions.disputes import known_dispute
from ledger.index import Seated
from ledger.log import Log
from ledger.state import Dispute
from projections.audit import game_trail
from projections.sentences import Told, tell


class Step(NamedTuple):
    told: Told
    text: (
        str | None
    )  # A claim, a note or an evidence file's name. None where there is none or it is withheld.
    evidence: str | None  # The key of an evidence file, for `Log.private`.
    note: str | None  # The private note that went with the reason.


class Case(NamedTuple):
    dispute: Dispute
    game: Seated
    reason: str
    standing: str  # "open", "under appeal" or "ruled".
    timeline: list[Step]  # All that bears on the game, and the pairing of each later round.


def case(log: Log, dispute: int) -> Case:
    found = known_dispute(log.state, dispute)
    game = log.index.games[found.game]
    trail = game_trail(log, game.section, game.round, game.seats.board)
    later = (
        entry
        for entry in log.entries
        if isinstance(event := entry.event, events.RoundPaired | events.RoundDeleted)
        and event.section == game.section
        and event.round > game.round
    )
    timeline = [_step(log, told) for told in tell(log, [*trail, *later])]
    opened = (e for e in trail if isinstance(e.event, events.DisputeOpened) and e.event.dispute == dispute)
    standing = "ruled" if not found.open else "under appeal" if found.rulings else "open"
    return Case(found, game, next(opened).reason or "", standing, timeline)


def _step(log: Log, told: Told) -> Step:
    event, note = told.entry.event, log.private_text(told.entry.note)
    if isinstance(event, events.DisputeFiled):
        return Step(told, log.private_text(event.text), event.content, note)
    return Step(told, None, None, note)
