"""Byes that players ask for, and the score of an allocated one."""

from decimal import Decimal

from ledger import events
from ledger.draft import Draft
from ledger.facts import ByeKind
from ledger.points import read_points
from projections.lookup import PlayerRef, SectionRef, find_player


def request_bye(
    draft: Draft,
    player: PlayerRef,
    kind: ByeKind = ByeKind.HALF,
    *,
    round_: int | None = None,
    reason: str | None = None,
    section: SectionRef = None,
) -> None:
    """Leave a player out of a round, by default the next, with full, half or no points."""
    entrant = find_player(draft.state, player, section)
    home = draft.state.sections[entrant.section]
    round_ = len(home.rounds) + 1 if round_ is None else round_
    if home.requests.get((entrant.id, round_)) != kind:
        draft.record(events.ByeRequested(player=entrant.id, round=round_, kind=ByeKind(kind)), reason)


def cancel_bye(
    draft: Draft,
    player: PlayerRef,
    *,
    round_: int | None = None,
    reason: str | None = None,
    section: SectionRef = None,
) -> None:
    """Take back a request, by default the one for the next round."""
    entrant = find_player(draft.state, player, section)
    coming = len(draft.state.sections[entrant.section].rounds) + 1
    draft.record(events.ByeCancelled(player=entrant.id, round=coming if round_ is None else round_), reason)


def score_bye(
    draft: Draft,
    player: PlayerRef,
    points: Decimal | int | str,
    reason: str,
    *,
    round_: int | None = None,
    section: SectionRef = None,
) -> None:
    """Change what one allocated bye is worth, by default in the latest round."""
    entrant = find_player(draft.state, player, section)
    latest = len(draft.state.sections[entrant.section].rounds)
    event = events.ByeScored(
        player=entrant.id, round=latest if round_ is None else round_, points=read_points(str(points))
    )
    draft.record(event, reason)
