"""Results, from the arbiter and from the sides."""

import click

from commands.actions.results import enter_results
from commands.cli.options import Command, player_argument, reason_option, writes
from commands.cli.session import Session
from projections.lookup import find_game


def game_id(session: Session, game: str) -> int:
    """The game that is meant now, so that a round paired meanwhile cannot take its place."""
    return find_game(session.desk.log().state, game, session.section).id


@click.command(cls=Command)
@click.argument("words", metavar="GAME RESULT [GAME RESULT]...", nargs=-1, required=True)
@click.option(
    "--provisional", is_flag=True, help="Adjourned or disputed: good for pairing, not for finishing."
)
@reason_option(required=False, when="Needed to change or clear a result.")
@writes
def result(session: Session, words: tuple[str, ...], provisional: bool, reason: str | None) -> None:
    """Enter results, all or nothing.

    GAME is ROUND.BOARD, a board of the latest round, or a table such as T45. RESULT is 1-0, 0-1 or 1/2;
    1-0F, 0-1F or 0-0F for a forfeit; 0-0, 1/2-0 or 0-1/2; or `clear`. After a score, U marks an unrated
    game, A an award, and T1 or T2 the side that won a level match's tiebreak. Where a section enters series
    scores or team matches, the numbers are games won: 2-1, 1-1-1 with a drawn game, or 2.5-1.5.

    \b
    Example:
        swiss result 3.12 1-0 3.13 1/2
        swiss result 3.12 0-1 --reason "the slip was misread"
    """
    if len(words) % 2:
        raise click.UsageError("Each game needs its result, as in: swiss result 3.12 1-0")
    state = session.desk.log().state
    games = [find_game(state, game, session.section).id for game in words[::2]]
    session.run(enter_results, list(zip(games, words[1::2], strict=True)), reason, provisional=provisional)


@click.command(cls=Command)
@click.argument("game")
@player_argument
@click.argument("result")
@writes
def report(session: Session, game: str, player: str, result: str) -> None:
    """Record the result that one side reports.

    RESULT is as on the board: 1-0 is a win for the side named first. Two reports that agree settle
    the game, and two that differ open a dispute.

    \b
    Example:
        swiss report 2.3 Owls 2-1
    """
    from commands.actions.disputes import report_result

    session.run(report_result, game_id(session, game), player, result)
