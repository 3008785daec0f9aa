"""The pairing engine as a command."""

import click

from commands.cli.session import Session
from commands.engine.main import run


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def engine(ctx: click.Context, arguments: tuple[str, ...]) -> None:
    """Pair or check a TRF as JaVaFo and bbpPairings do.

    \b
    Example:
        swiss engine --dutch open.trf -p
    """
    if ctx.ensure_object(Session).json:
        raise click.UsageError("The engine answers in the text of its protocol, not in JSON.")
    ctx.exit(run(arguments))
