"""Give columns to lines that were typed or pasted with no headings."""

import re

from commands.importers.roster.fields import FIDE_TITLES, quoted, read_number
from commands.importers.roster.layout import content_of
from commands.importers.roster.lines import Line, Remarks, is_caption

_LIST_MARK = r"(?:\d{1,4}[.)]|[-–*•]) (?=\S)"
_NAME_AND_NUMBER = r"(.*?[^\s:–-])(?: [-–]|:)? \(?(\d{3,4}|0|(?i:unrated))\)?"
_TITLE_AND_NAME = rf"({'|'.join(FIDE_TITLES)}) (\S+ .+)"


def without_captions(lines: list[Line], remarks: Remarks) -> list[Line]:
    """Drop the title lines above the first player."""
    for index, line in enumerate(lines):
        if not is_caption(line.filled[0]) or (line.filled[1:] and not line.filled[0].endswith(":")):
            return lines[index:]
        remarks.adjust(line.number, f"{quoted(line.filled[0])} was skipped as a title.")
    return []


def without_list_marks(lines: list[Line]) -> list[Line]:
    """Drop bullets and numbers, if most lines have one: a lone "1. FC Rook" is a name."""
    if not _most([line for line in lines if re.match(_LIST_MARK, line.cell(0))], lines):
        return lines
    return [Line(n, (re.sub(f"^{_LIST_MARK}", "", cells[0]), *cells[1:])) for n, cells in lines]


def join_names(lines: list[Line], remarks: Remarks) -> list[Line]:
    """Put `Last, First` together again where the comma was taken for a separator."""
    split = [line for line in lines if _is_name_part(line.cell(0)) and _is_name_part(line.cell(1))]
    # "Ann Lee, Riverside" is more likely a name and a club, and is left for the user to explain.
    if not _most([line for line in split if _is_one_surname(line.cells[0])], split):
        return lines
    joined = {n: Line(n, (f"{cells[0]}, {cells[1]}", *cells[2:])) for n, cells in split}
    for number in joined:
        remarks.adjust(number, "the first comma was read as part of the name (Last, First).")
    return [joined.get(line.number, line) for line in lines]


def split_off_numbers(lines: list[Line], remarks: Remarks) -> list[Line]:
    """Cut `Ann Lee 1500` and `Ann Lee (1500)` in two, unless the numbers are what tells names apart."""
    single = [line for line in lines if len(line.filled) == 1 and len(line.cell(0)) < 300]
    found = {n: match for n, cells in single if (match := re.fullmatch(_NAME_AND_NUMBER, cells[0]))}
    names = {match[1] for match in found.values()}
    if len(names) * 2 <= len(found) or len(found) * 2 < len(lines):
        for number in found:
            remarks.adjust(number, "the number at the end was kept as part of the name.")
        return lines
    return [Line(n, found[n].groups() if n in found else cells) for n, cells in lines]


def split_off_titles(lines: list[Line]) -> list[Line]:
    """Move the title in `GM Ann Lee` to a column of its own, after the others."""
    found = {n: match for n, cells in lines if (match := re.fullmatch(_TITLE_AND_NAME, cells[0]))}
    width = max((len(line.cells) for line in lines), default=0)
    return [
        Line(line.number, (match[2], *map(line.cell, range(1, width)), match[1]))
        if (match := found.get(line.number))
        else line
        for line in lines
    ]


def _most(some: list[Line], lines: list[Line]) -> bool:
    return len(some) * 2 > len(lines)


def _is_name_part(cell: str) -> bool:
    is_code = cell.isupper() and len(cell) in (2, 3) and cell.isalpha() and cell.isascii()
    return content_of(cell) == "text" and not is_code and read_number(cell.split()[0][0]) is None


def _is_one_surname(cell: str) -> bool:
    """One word, with or without particles such as "van der"."""
    *particles, surname = cell.split()
    return not particles or (all(word.islower() for word in particles) and not surname.islower())
