"""Tell the players' rows from footers, totals and repeated headings."""

import re

from commands.importers.roster.fields import fold, quoted
from commands.importers.roster.headings import kind_of, kinds_in
from commands.importers.roster.layout import Layout
from commands.importers.roster.lines import Line, Remarks, is_caption

_TOTAL = r"(grand )?(totals?|totale|totaal|sum|summe|gesamt|average|mean|durchschnitt|итого)( ?:.*| \d+)?"


def name_in(line: Line, layout: Layout) -> str:
    """The name as typed. Separate columns join as `Last, First`, the order of a TRF report."""
    name, infix, last, first = (
        line.cell(layout[part]) if part in layout and line.cell(layout[part]).strip("-–—") else ""
        for part in ("name", "infix", "last", "first")
    )
    return name or ", ".join(filter(None, (f"{infix} {last}".strip(), first)))


def player_lines(body: list[Line], headings: Line | None, layout: Layout, remarks: Remarks) -> list[Line]:
    players = []
    for line in _without_footer(body, layout, remarks):
        name = name_in(line, layout)
        if headings and [*map(fold, line.filled)] == [*map(fold, headings.filled)]:
            remarks.adjust(line.number, "the repeated headings were skipped.")
        elif headings and kind_of(line.filled[-1]) and len(kinds_in(line)) > 1:
            remarks.problem(line.number, "other headings start here. Import each table by itself.")
        elif name:
            players.append(line)
        elif any(line.cell(column) for column in layout.values()):
            remarks.problem(line.number, "the name is missing.")
        else:
            remarks.adjust(line.number, "skipped, as there is no name.")
    return players


def _without_footer(body: list[Line], layout: Layout, remarks: Remarks) -> list[Line]:
    end = len(body)
    while end > 1 and _is_footer(body[end - 1], layout):
        end -= 1
        remarks.adjust(body[end].number, f"{quoted(body[end].filled[0])} was skipped as a footer.")
    return body[:end]


def _is_footer(line: Line, layout: Layout) -> bool:
    name = name_in(line, layout)
    has_other_name = name != line.filled[0] and re.search(r"[^\W\d]", name)
    if re.fullmatch(_TOTAL, fold(line.filled[0])) and not has_other_name:
        return True
    return len(line.filled) == 1 and (is_caption(name) if name else not line.filled[0].isdecimal())
