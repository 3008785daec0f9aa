"""The sides' reports, and disputes: claims, evidence, rulings and appeals."""

from typing import Literal

from commands.actions.corrections import chosen_remedy, correct_result
from commands.actions.matches import side_named
from commands.actions.results import as_result, pair_if_automatic, record_result
from ledger import events, limits
from ledger.decisions.disputes import known_dispute
from ledger.decisions.guard import known_game, swiss
from ledger.draft import Draft
from ledger.errors import Refused
from ledger.facts import Remedy
from ledger.results import Result
from ledger.text import check_text, tidy
from projections.lookup import GameRef, PlayerRef, SectionRef, find_game, find_player


def report_result(
    draft: Draft, game: GameRef, player: PlayerRef, result: Result | str, *, section: SectionRef = None
) -> None:
    """Record one side's report, written as on the board: 1-0 is a win for the side named first.

    Two that agree settle the game, if the section allows. Two that differ open a dispute.
    """
    state, found = draft.state, find_game(draft.state, game, section)
    home, side, said = (
        state.sections[found.section],
        side_named(draft, found, player),
        as_result(state, found, result),
    )
    if (found.side_of(side), said) in found.reports:
        return
    draft.record(events.ResultReported(game=found.id, player=side, result=said))
    reports = [report for _, report in state.games[found.id].reports]
    disputed = any(dispute.game == found.id for dispute in state.open_disputes(home))
    if len(reports) < 2 or disputed:
        draft.notice(f"Game {found} waits for {'the ruling' if disputed else 'the other side to report'}.")
    elif reports[0] != reports[1]:
        opened = events.DisputeOpened(dispute=state.last.dispute + 1, game=found.id)
        draft.record(opened, f"The reports differ: {reports[0]} and {reports[1]}")
    elif home.settings.reports_settle:
        record_result(draft, found, said, "Both sides reported it")
        pair_if_automatic(draft, home)
    else:
        draft.notice(f"Both sides report {said} for game {found}. It counts once the arbiter enters it.")


def open_dispute(
    draft: Draft, game: GameRef, reason: str, player: PlayerRef | None = None, *, section: SectionRef = None
) -> None:
    """Open a dispute about a game. The reason is public: put anything private in a claim or a note."""
    found = find_game(draft.state, game, section)
    event = events.DisputeOpened(
        dispute=draft.state.last.dispute + 1, game=found.id, player=_id(draft, player, found.section)
    )
    draft.record(event, reason)


def add_claim(draft: Draft, dispute: int, player: PlayerRef, text: str) -> None:
    """Record, privately, what a player says happened."""
    _file(draft, dispute, "claim", text, player)


def add_note(draft: Draft, dispute: int, text: str) -> None:
    """Record a private note of the arbiter's."""
    _file(draft, dispute, "note", text, None)


def add_evidence(
    draft: Draft, dispute: int, name: str, content: bytes, player: PlayerRef | None = None
) -> None:
    """Keep a file, privately, in the ledger."""
    if not 0 < len(content) <= limits.EVIDENCE_BYTES:
        most = limits.EVIDENCE_BYTES // limits.MEGABYTE
        raise Refused(
            f"{name} is {'too large' if content else 'empty'}. Evidence is a file of up to {most} MB."
        )
    _file(draft, dispute, "evidence", name, player, content)


def rule_dispute(
    draft: Draft,
    dispute: int,
    reason: str,
    result: Result | str | None = None,
    remedy: Remedy | None = None,
    *,
    previewed_at: int | None = None,
) -> None:
    """Close a dispute. With a result, its remedy is applied in the same command; without, the game stands."""
    state = draft.state
    game = known_game(state, known_dispute(state, dispute).game)
    ruled = None if result is None else as_result(state, game, result)
    if game.rated_result and ruled == game.result and remedy is None:
        remedy = Remedy.RATING_ONLY  # An appeal that restores the result takes back the one for rating.
    if ruled is None or ruled == game.replaced_by(remedy):
        draft.record(events.DisputeRuled(dispute=dispute, result=ruled), reason)
        if not game.result or game.result.provisional:
            way = swiss(state, state.sections[game.section], f"result {game} RESULT")
            draft.notice(f"Game {game} still needs its final result. Enter it with {way}.")
    elif remedy is None and (not state.is_locked(game) or (game.result and game.result.provisional)):
        draft.record(events.DisputeRuled(dispute=dispute, result=ruled, remedy=Remedy.CHANGE), reason)
        record_result(draft, game, ruled, reason)
        pair_if_automatic(draft, state.sections[game.section])
    else:
        remedy = chosen_remedy(
            state, game, remedy, f"dispute rule {dispute} --result {ruled} --reason REASON"
        )
        draft.record(events.DisputeRuled(dispute=dispute, result=ruled, remedy=remedy), reason)
        correct_result(draft, game.id, ruled, reason, remedy, previewed_at=previewed_at)


def appeal_dispute(draft: Draft, dispute: int, reason: str, player: PlayerRef | None = None) -> None:
    """Open a dispute again. The ruling stays in the log, and in force until there is a new one."""
    by = _id(draft, player, known_dispute(draft.state, dispute).section)
    draft.record(events.DisputeAppealed(dispute=dispute, player=by), reason)


def _id(draft: Draft, player: PlayerRef | None, section: int) -> int | None:
    """A name need only be unique in the section of the game."""
    return None if player is None else find_player(draft.state, player, section).id


def _file(
    draft: Draft,
    dispute: int,
    kind: Literal["claim", "note", "evidence"],
    text: str,
    player: PlayerRef | None,
    content: bytes | None = None,
) -> None:
    check_text(text := tidy(text), "file's name" if content else kind, limits.TEXT_LENGTH)
    event = events.DisputeFiled(
        dispute=dispute,
        kind=kind,
        text=draft.keep_private(text),
        content=draft.keep_private(content) if content else None,
        player=_id(draft, player, known_dispute(draft.state, dispute).section),
    )
    draft.record(event)
