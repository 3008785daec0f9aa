"""Read a report of any generation: TRF06, TRF16 or TRF26, with the engines' extension lines."""

from collections import Counter
from itertools import product

from commands.importers.text import decode
from commands.importers.trf import conditions, scoring
from commands.importers.trf.games import settle_games
from commands.importers.trf.lines import Notes, Records, TooLarge, split_records
from commands.importers.trf.players import is_national, read_players
from ledger import limits
from ledger.errors import Refused
from projections.exports.trf.report import (
    ADJOURNED,
    BLANK,
    HEADING_RECORDS,
    NO_RESULT,
    Cell,
    Heading,
    Report,
    spell_points,
)

_KNOWN = {
    *HEADING_RECORDS,
    *(
        "001",
        "013",
        "062",
        "072",
        "082",
        "112",
        "132",
        "142",
        "152",
        "162",
        "172",
        "202",
        "212",
        "240",
        "250",
    ),
    *("260", "299", "300", "310", "320", "330", "352", "362", "801", "802", "###", "DDD"),
    *(f"XX{letter}" for letter in "ACPRSZ"),
    *(f"BB{letter}" for letter in "WDLZFU"),
}


def read_report(data: bytes, notes: Notes, encoding: str | None = None) -> Report:
    """Refuses a file that contradicts itself, and adds to `notes` whatever it adjusts."""
    records = _records(data, encoding)
    entries, lines = read_players(records, notes)
    if not entries:
        raise Refused("This is no tournament report (TRF): no line starts with 001, as each player's does.")
    if not conditions.ranked_by_line(records):
        entries.sort()
    teams = _is_team_event(records, notes)
    report = Report(
        entries=tuple(settle_games(entries, lines, notes, teams=teams)),
        heading=Heading(*(records[code][0].value if records[code] else "" for code in HEADING_RECORDS)),
        rounds=conditions.read_rounds(records),
        initial_colour=conditions.read_initial_colour(records, entries),
        tiebreaks=conditions.read_tiebreaks(records, notes),
        comments=tuple(line.value for line in records["###"]),
    )
    if teams:
        from commands.importers.trf.team_records import read_team_event

        report = report._replace(team_event=read_team_event(records, lines))
    else:
        booked = conditions.book_byes(records, list(report.entries), report.last_paired_round() + 1)
        report = report._replace(entries=tuple(booked))
    _check_player_count(records, len(entries), notes)
    _note_unknown_lines(records, notes)
    return _with_lists(_with_absences(report), records, notes)


def _is_team_event(records: Records, notes: Notes) -> bool:
    """An individual event may list teams too, for a club prize."""
    listed = bool(records["310"] or records["013"])
    if listed and any(line.value.lower().startswith("individual") for line in records["092"]):
        notes.add("Record 092 calls the event individual, so its teams were left out")
        return False
    return listed


def _with_absences(report: Report) -> Report:
    """In a round that has been paired, a blank cell is an absence. Only later ones stay blank."""
    last, absent = report.last_paired_round(), Cell(result="Z")
    entries = []
    for entry in report.entries:
        if len(entry.cells) < last or BLANK in entry.cells[:last]:
            past = (absent if entry.cell(at) == BLANK else entry.cell(at) for at in range(1, last + 1))
            entry = entry._replace(cells=(*past, *entry.cells[last:]))
        entries.append(entry)
    return report._replace(entries=tuple(entries))


def _records(data: bytes, encoding: str | None) -> Records:
    if len(data) > limits.TRF_BYTES:
        raise TooLarge(
            f"The file is larger than {limits.TRF_BYTES // limits.MEGABYTE} MB, the limit for a TRF."
        )
    return split_records(decode(data, encoding))


def _with_lists(report: Report, records: Records, notes: Notes) -> Report:
    """Add the records that name entrants: players or, in a team event, teams."""
    event = report.team_event
    teams = event is not None
    entrants = {each.number for each in (event.teams if event else report.entries)}
    abnormal = scoring.read_abnormal(records, entrants)
    points = scoring.read_points(records, abnormal)
    if event:
        values = {each.result: each.match_points for each in abnormal if each.general}
        event = event._replace(match_points=scoring.revalued(event.match_points, values))
    return report._replace(
        points=points,
        team_event=event,
        adjustments=tuple(
            scoring.read_adjustments(abnormal, list(report.entries), points, notes, teams=teams)
        ),
        virtual_points=conditions.read_virtual_points(records, entrants, teams=teams),
        prohibitions=tuple(
            each for each in conditions.read_prohibitions(records, entrants) if each.numbers[1:]
        ),
    )


def _check_player_count(records: Records, found: int, notes: Notes) -> None:
    for line in records["062"]:
        stated = line.value.partition(" ")[0].lstrip("0")
        if stated.isdecimal() and len(stated) < 6 and int(stated) != found:
            notes.add(f"Line {line.number} counts {int(stated)} players, but the file lists {found}")


def _note_unknown_lines(records: Records, notes: Notes) -> None:
    """A mistyped record would otherwise vanish. Rulers of digits, as Swiss-Manager writes, are no loss."""
    unknown = (line for code, lines in records.items() if code not in _KNOWN for line in lines)
    for line in sorted(unknown):
        if line.text.strip("0123456789 ") and not is_national(line):
            notes.add("A line of an unknown kind was skipped", f"line {line.number}")


def unreconciled_points(report: Report) -> list[str]:
    """Each player whose points column is not what the cells and the declared scoring add up to."""
    last = report.last_paired_round()
    scores = report.scores(last)
    doubtful = [entry for entry in report.entries if entry.points not in (None, scores[entry.number])]
    if not doubtful:
        return []
    sums = _possible_sums(report, last)
    return [
        f"{entry.number} {entry.name!r} ({spell_points(entry.points or 0)} in the column, "
        f"{spell_points(scores[entry.number])} from the results)"
        for entry in doubtful
        if not any(_reads_as(entry.points or 0, each) for each in sums[entry.number])
    ]


def _possible_sums(report: Report, last: int) -> dict[int, list[int]]:
    """Programs differ on byes booked ahead or in a round in play, on adjourned games and on penalties."""
    rounds = [last, last + 1, limits.ROUNDS]
    if any(
        cell.opponent and cell.result == NO_RESULT for cell in (e.cell(last or 1) for e in report.entries)
    ):
        rounds.append(last - 1)
    tables = [report.scores(round_) for round_ in rounds]
    adjusted: Counter[int] = Counter()
    for adjustment in () if report.team_event else report.adjustments:
        adjusted[adjustment.number] += adjustment.points
    sums = {}
    for entry in report.entries:
        adjourned = report.points.draw * sum(cell.result == ADJOURNED for cell in entry.cells)
        ways = product(tables, (0, adjourned), (0, adjusted[entry.number]))
        sums[entry.number] = [table[entry.number] + draws + bonus for table, draws, bonus in ways]
    return sums


def _reads_as(claimed: int, score: int) -> bool:
    """The column is four wide, so it drops the second decimal, and from 100 points up the first."""
    return abs(claimed - score) < (100 if abs(score) >= 10_000 or score <= -1000 else 10)
