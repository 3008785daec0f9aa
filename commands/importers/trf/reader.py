"""Read a report of any generation: TRF06, TRF16 or TRF26, with the engines' extension lines."""

from commands.importers.text import decode
from commands.importers.trf import conditions, scoring
from commands.importers.trf.games import settle_games
from commands.importers.trf.lines import Notes, Records, TooLarge, split_records
from commands.importers.trf.players import read_players
from ledger import limits
from ledger.errors import Refused
from projections.exports.trf.report import (
    ADJOURNED,
    ALLOCATED_BYE,
    HEADING_RECORDS,
    NO_RESULT,
    Heading,
    Report,
    spell_points,
)


def read_report(data: bytes, notes: Notes, encoding: str | None = None) -> Report:
    """Refuses a file that contradicts itself, and adds to `notes` whatever it adjusts."""
    records = _records(data, encoding)
    entries, lines = read_players(records, notes)
    if not entries:
        raise Refused("This is no tournament report (TRF): no line starts with 001, as each player's does.")
    if not conditions.ranked_by_line(records):
        entries.sort()
    teams = bool(records["310"] or records["013"])
    report = Report(
        entries=tuple(settle_games(entries, lines, notes, teams=teams)),
        heading=Heading(*(records[code][0].value if records[code] else "" for code in HEADING_RECORDS)),
        rounds=conditions.read_rounds(records),
        initial_colour=conditions.read_initial_colour(records, entries),
        tiebreaks=conditions.read_tiebreaks(records, notes),
        comments=tuple(line.value for line in records["###"]),
    )
    if teams:
        from commands.importers.trf.teams import read_team_event

        report = report._replace(team_event=read_team_event(records, lines))
    else:
        booked = conditions.book_byes(records, list(report.entries), report.last_paired_round() + 1)
        report = report._replace(entries=tuple(booked))
    _check_player_count(records, len(entries), notes)
    return _with_lists(report, records, notes)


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


def unreconciled_points(report: Report) -> list[str]:
    """Each player whose points column is not what the cells and the declared scoring add up to."""
    last = report.last_paired_round()
    scores, with_next, with_all = (report.scores(round_) for round_ in (last, last + 1, limits.ROUNDS))
    in_play = any(
        entry.cell(last).opponent and entry.cell(last).result == NO_RESULT for entry in report.entries
    )
    before = report.scores(last - 1) if last and in_play else scores
    cases = []
    for entry in report.entries:
        number, score = entry.number, scores[entry.number]
        if entry.points is None or entry.points == score:
            continue
        # Programs differ on byes booked ahead, on those of a round in play, and on adjourned games.
        sums = [score, with_next[number], with_all[number]]
        sums.append(score + report.points.draw * sum(cell.result == ADJOURNED for cell in entry.cells))
        if last and entry.cell(last).result in ALLOCATED_BYE + "FH":
            sums.append(before[number])
        if not any(_reads_as(entry.points, each) for each in sums):
            claimed, found = spell_points(entry.points), spell_points(score)
            cases.append(f"{number} {entry.name!r} ({claimed} in the column, {found} from the results)")
    return cases


def _reads_as(claimed: int, score: int) -> bool:
    """The column is four wide, so it drops the second decimal, and from 100 points up the first."""
    return abs(claimed - score) < (100 if abs(score) >= 10_000 or score <= -1000 else 10)
