"""Guards on finishing, reopening and the playoff."""

from ledger import events
from ledger.decisions.guard import guard, known_section, need_reason, open_section, swiss
from ledger.errors import Refused
from ledger.state import Section, Status, Tournament
from ledger.text import listed


def obstacle_to_finishing(state: Tournament, section: Section) -> str | None:
    """Why the current stage is not over, if it is not."""
    if games := state.open_games(section):
        enter = swiss(state, section, f"result {games[0]} RESULT")
        return f"There is no result for {listed(games)}. Enter it with {enter}."
    played = (game for round_ in section.rounds for game in state.games_of(round_))
    if games := [game for game in played if game.result and game.result.provisional]:
        enter = swiss(state, section, f"result {games[0]} RESULT")
        return f"The result of {listed(games)} is provisional. Enter the final one with {enter}."
    if disputes := state.open_disputes(section):
        return f"Dispute {disputes[0].id} is open. Close it with `swiss dispute rule {disputes[0].id}`."
    if section.all_paired or (not section.playoff and len(state.active_in(section)) < 2):
        return None
    pair = (
        f"Round {len(section.rounds) + 1} is still to be played. Pair it with {swiss(state, section, 'pair')}"
    )
    if section.playoff or not section.rounds:
        return f"{pair}."
    return f"{pair}, or stop here with {swiss(state, section, 'finish --early --reason REASON')}."


@guard(events.StageFinished)
def _(state: Tournament, event: events.StageFinished, _reason: str | None) -> None:
    if obstacle := obstacle_to_finishing(state, open_section(state, event.section)):
        raise Refused(f"The stage cannot be finished. {obstacle}")


@guard(events.StageReopened)
def _(state: Tournament, event: events.StageReopened, reason: str | None) -> None:
    if not known_section(state, event.section).finished:
        raise Refused("The stage is not finished, so there is nothing to reopen.")
    need_reason(reason, "Reopening a stage")


@guard(events.PlayoffStarted)
def _(state: Tournament, event: events.PlayoffStarted, _reason: str | None) -> None:
    section = known_section(state, event.section)
    if section.playoff:
        raise Refused("The playoff has begun. Delete its rounds to make the cut again.")
    if obstacle := obstacle_to_finishing(state, section):
        raise Refused(f"The Swiss stage is not over. {obstacle}")
    active = {each.id for each in state.entrants_of(section) if each.status is Status.ACTIVE}
    if len(event.seeds) < 2 or len(set(event.seeds) & active) < len(event.seeds):
        raise Refused(f"A playoff takes from 2 to {len(active)} of the entrants who are still in.")
    if event.third_place and len(event.seeds) < 4:
        raise Refused("A match for third place needs two semi-finals. Take the top 4 or more.")


@guard(events.PlayoffCancelled)
def _(state: Tournament, event: events.PlayoffCancelled, reason: str | None) -> None:
    section = open_section(state, event.section)
    if not section.playoff or len(section.rounds) > section.playoff.after:
        raise Refused("Only a playoff with no rounds can be cancelled. Delete its rounds first.")
    need_reason(reason, "Cancelling a playoff")
