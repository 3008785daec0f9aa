"""Fitting a table to A4 paper: upright, on its side, in small type, or in parts.

A page has no script to measure with, so widths are estimated, in digits of the table's type.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from projections.table import Table, show_cell

# How many digits go across, for each class of sheet in templates/paper.css. The first that fits is used.
_ROOM = {"upright": 92, "upright small": 112, "wide": 137, "wide small": 168, "wide tiny": 205}
_PADDING = 1.6
_TEXT = 22  # Longer text wraps.
_CODE = 9  # A column with nothing longer holds codes, such as results, which never wrap.
_KEY_COLUMNS = 2  # The place and the name, which each part of a split table repeats.
_NAMES = frozenset({"Name", "White", "Black", "Side A", "Side B", "Opponent", "Club", "Winner"})


class Column(NamedTuple):
    heading: str
    kind: Literal["number", "code", "text"]
    cells: list[str]

    @property
    def width(self) -> float:
        longest = max(map(len, self.cells), default=0)
        heading = max(map(len, self.heading.split()), default=0)
        return max(min(longest, _TEXT), heading * 0.95) + _PADDING


class Fitted(NamedTuple):
    table: Table
    paper: str
    columns: Sequence[Column]


def columns_of(table: Table) -> list[Column]:
    columns = []
    for at, heading in enumerate(table.headings):
        cells = [show_cell(row[at]) for row in table.rows]
        if heading in _NAMES or (not table.numeric(at) and max(map(len, cells)) > _CODE):
            columns.append(Column(heading, "text", cells))
        else:
            columns.append(Column(heading, "number" if table.numeric(at) else "code", cells))
    return columns


def fitted(table: Table) -> list[Fitted]:
    """The table whole or, if no type is small enough, in parts of about equal width."""
    columns = columns_of(table)
    if paper := _paper_for(columns):
        return [Fitted(table, paper, columns)]
    key, rest = columns[:_KEY_COLUMNS], columns[_KEY_COLUMNS:]
    for each in range(len(rest) // 2 + 1, 0, -1):
        parts = [[*key, *rest[at : at + each]] for at in range(0, len(rest), each)]
        if all(map(_paper_for, parts)):
            break
    paper = _paper_for(max(parts, key=_width)) or ""
    return [
        Fitted(table._replace(title=f"{table.title} · part {number} of {len(parts)}"), paper, part)
        for number, part in enumerate(parts, 1)
    ]


def _width(columns: Sequence[Column]) -> float:
    return sum(column.width for column in columns)


def _paper_for(columns: Sequence[Column]) -> str | None:
    return next((paper for paper, room in _ROOM.items() if _width(columns) <= room), None)
