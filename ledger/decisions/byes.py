"""Guards on byes."""

from ledger import events, limits
from ledger.decisions.guard import guard, need_reason, open_entrant, swiss
from ledger.errors import NotFound, Refused
from ledger.points import check_points
from ledger.state import Entrant, Section, Status, Tournament


def _check_past_bye(entrant: Entrant, section: Section, round_: int, reason: str | None) -> None:
    """A bye that a later round was paired from is locked like a result."""
    latest = section.rounds[-1]
    if latest.number > round_ and entrant.id in latest.paired.numbers:
        if not section.settings.late_correction:
            raise Refused(
                f"Round {round_} is locked because round {round_ + 1} was paired from it. "
                "Delete the later rounds first, or give a bonus or a penalty with `swiss player adjust`."
            )
        need_reason(reason, "Changing a bye that a later round was paired from")


@guard(events.ByeRequested)
def _(state: Tournament, event: events.ByeRequested, reason: str | None) -> None:
    entrant, section = open_entrant(state, event.player)
    last = section.planned_rounds or limits.ROUNDS
    if not 1 <= event.round <= last:
        raise Refused(f"There is no round {event.round} to sit out. Name one from 1 to {last}.")
    if event.round > len(section.swiss_rounds):
        if section.playoff or entrant.status is not Status.ACTIVE:
            raise Refused(f"{entrant.name} is not to be paired in round {event.round}, so needs no bye.")
        return
    round_ = section.rounds[event.round - 1]
    if entrant.id in round_.byes or state.game_of(entrant.id, round_):
        unseat = swiss(state, section, f"repair unseat {entrant.id} --reason REASON")
        way_out = (
            f"Enter a forfeit, or take the player out with {unseat}."
            if round_ is section.rounds[-1]
            else "That round is past: `swiss correct` makes a game a forfeit, and `swiss player adjust` gives points."
        )
        raise Refused(f"{entrant.name} is paired in round {event.round} already. {way_out}")
    _check_past_bye(entrant, section, event.round, reason)


@guard(events.ByeCancelled)
def _(state: Tournament, event: events.ByeCancelled, reason: str | None) -> None:
    entrant, section = open_entrant(state, event.player)
    if (event.player, event.round) not in section.requests:
        raise NotFound(
            f"{entrant.name} has not asked for a bye in round {event.round}. See `swiss bye list`."
        )
    if event.round <= len(section.rounds):
        need_reason(reason, "Cancelling a bye in a round that is paired")
        _check_past_bye(entrant, section, event.round, reason)


@guard(events.ByeScored)
def _(state: Tournament, event: events.ByeScored, reason: str | None) -> None:
    entrant, section = open_entrant(state, event.player)
    rounds = section.swiss_rounds
    if not 1 <= event.round <= len(rounds) or entrant.id not in rounds[event.round - 1].byes:
        raise NotFound(f"{entrant.name} has no allocated bye in round {event.round}. See `swiss pairings`.")
    check_points(event.points, "A bye's points")
    need_reason(reason, "Changing a bye's score")
    _check_past_bye(entrant, section, event.round, reason)
