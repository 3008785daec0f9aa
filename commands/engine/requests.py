"""Turn a report into what the Dutch system needs to pair one of its rounds."""

from collections import defaultdict

from ledger.pairing import baku
from ledger.pairing.cards import Card, Colour, Request, Turn, TurnKind
from projections.exports.trf.report import (
    ADJOURNED,
    ALLOCATED_BYE,
    BLANK,
    FORFEITS,
    Cell,
    Entry,
    Report,
)

_COLOURS = {"w": Colour.WHITE, "b": Colour.BLACK}


def request_for(report: Report, round_: int) -> Request:
    """A round that the report already holds is asked for with the players who were in it."""
    held = round_ <= report.last_paired_round()
    # C.04.2 3.1: an adjourned game is paired as a draw.
    worth = report.points.by_result() | {ADJOURNED: report.points.draw}
    extras = _extras(report, round_)
    cards = tuple(
        Card(
            id=entry.number,
            number=position,
            turns=tuple([_turn(entry.cell(earlier), worth) for earlier in range(1, round_)]),
            present=entry.cell(round_).paired if held else entry.cell(round_) == BLANK,
            extra=extras.get(entry.number, ()),
        )
        for position, entry in enumerate(report.entries, 1)
    )
    return Request(
        round=round_,
        rounds=max(report.rounds or 0, report.last_paired_round()),
        cards=cards,
        win=report.points.win,
        loss=report.points.loss,
        initial_colour=_COLOURS[report.initial_colour or "w"],
        apart=tuple(frozenset(each.numbers) for each in report.prohibitions if round_ in each.rounds),
    )


def _turn(cell: Cell, worth: dict[str, int]) -> Turn:
    points = worth[cell.result]
    if not cell.opponent:
        return Turn(TurnKind.ALLOCATED_BYE if cell.result == ALLOCATED_BYE else TurnKind.UNPAIRED, points)
    kind = TurnKind.FORFEIT if cell.result in FORFEITS else TurnKind.GAME
    return Turn(kind, points, cell.opponent, _COLOURS[cell.colour])


def _extras(report: Report, round_: int) -> dict[int, tuple[int, ...]]:
    """Virtual points, and the bonuses and penalties given before each round."""
    extras: defaultdict[int, list[int]] = defaultdict(lambda: [0] * round_)
    for number, by_round in report.virtual_points.items():
        extras[number][: len(by_round)] = by_round
    for adjustment in report.adjustments:
        for index in range(adjustment.round, round_):
            extras[adjustment.number][index] += adjustment.points
    return {number: tuple(by_round) for number, by_round in extras.items()}


def with_baku(report: Report) -> Report:
    """The report with Baku acceleration (C.04.7) in every round for which it states no other."""
    rounds = report.rounds or report.last_paired_round()
    stated = {
        at for by_round in report.virtual_points.values() for at, points in enumerate(by_round, 1) if points
    }
    points = [baku.virtual_points(round_, rounds, report.points.win) for round_ in range(1, rounds + 1)]
    virtual = dict(report.virtual_points)
    for entry in baku_group(report):
        own = dict(enumerate(virtual.get(entry.number, ()), 1))
        by_round = [own.get(at, 0) if at in stated else each for at, each in enumerate(points, 1)]
        virtual[entry.number] = tuple(by_round)
    return report._replace(virtual_points=virtual)


def baku_group(report: Report) -> tuple[Entry, ...]:
    """Group A is counted among the players of round 1. A late entry ranked above its last one joins it."""
    cards = request_for(report, 1).cards
    group = [card for card in cards if card.present][: baku.group_size(sum(card.present for card in cards))]
    return report.entries[: group[-1].number] if group else ()
