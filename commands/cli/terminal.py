"""Printing. All text passes through here, so nothing in a name can steer the terminal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from ledger.text import printable

if TYPE_CHECKING:
    from projections.table import Table

__all__ = ["heading", "notices", "printable", "say", "show"]


def say(*lines: str) -> None:
    click.echo("\n".join(map(printable, lines)))


def heading(text: str) -> None:
    click.secho(printable(text), bold=True)


def notices(lines: Iterable[str]) -> None:
    for line in lines:
        click.secho(f"Note: {printable(line)}", fg="yellow", err=True)


def show(*tables: "Table", footer: str | None = None) -> None:
    from projections.table import show_cell

    for number, table in enumerate(tables):
        if number:
            click.echo()
        if table.title:
            heading(table.title)
        columns = range(len(table.headings))
        rows = [list(table.headings), *([printable(show_cell(cell)) for cell in row] for row in table.rows)]
        widths = [max(_width(row[column]) for row in rows) for column in columns]
        right = [table.numeric(column) for column in columns]
        lines = ["  ".join(map(_padded, row, widths, right)).rstrip() for row in rows]
        if table.rows:
            click.secho(printable(lines[0]), underline=True)
            click.echo("\n".join(lines[1:]))
        for note in table.notes:
            say(note)
    if footer:
        click.secho(footer, dim=True)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)


def _padded(text: str, width: int, right: bool) -> str:
    space = " " * (width - _width(text))
    return space + text if right else text + space
