"""Tie-breaks for matches of several games. The rates are those of the Magic Tournament Rules, appendix C."""

from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from ledger.results import Outcome
from projections.scorecard import Line, LineKind, Scorecard
from projections.tiebreaks.codes import Code
from projections.tiebreaks.field import MATCH_POINTS, Field, earned, meetings, settled
from projections.tiebreaks.terms import Tallies, Tally, Term, count, figure, happened, mean

_FLOOR = Fraction(33, 100)  # As the rules write it. Using 1/3 can change an order.
_GAME_WIN, _GAME_DRAW = 3, 1
_SAT_OUT = frozenset({LineKind.ZERO_BYE, LineKind.ABSENT, LineKind.OPEN})
_WALKOVERS = {Outcome.WIN: (2, 0, 0), Outcome.LOSS: (0, 2, 0)}
_UNKNOWN = "the games were not entered"


class _Rate(Struct, frozen=True):
    value: Fraction
    note: str


def opponents_match_rate(field: Field, code: Code) -> Tallies:
    field = field.on(MATCH_POINTS)
    rates = {}
    for card in field.cards:
        lines = [line for line in card.lines if line.kind not in _SAT_OUT]
        rates[card.player] = _rate(earned(lines), field.rules.win * len(lines), "match points")
    return _opponents(field, rates, "match-win")


def game_rate(field: Field, code: Code) -> Tallies:
    tallies = {}
    for card in field.cards:
        terms, rate = _game_points(card)
        tallies[card.player] = Tally(rate.value, terms, f"{rate.note}, at 3 for a game won and 1 for a draw.")
    return tallies


def opponents_game_rate(field: Field, code: Code) -> Tallies:
    return _opponents(field, {card.player: _game_points(card)[1] for card in field.cards}, "game-win")


def game_difference(field: Field, code: Code) -> Tallies:
    """Only games on record count: how many a bye stands for depends on the length of the series."""

    def term(round_: int, line: Line) -> Term:
        if line.series is None:
            reason = _UNKNOWN if line.kind is LineKind.GAME else "no games"
            return Term(round_, line.opponent, None, f"{happened(line)}: {reason}", False)
        return Term(round_, line.opponent, line.series[0] - line.series[1], _result(line, line.series))

    summary = "The games won less the games lost."
    return {card.player: count([term(*each) for each in settled(card)], summary) for card in field.cards}


def _games(line: Line) -> tuple[int, int, int] | None:
    """Games won, lost and drawn. A bye or a forfeit stands for two games."""
    if line.series is not None or line.kind is LineKind.GAME:
        return line.series
    if line.kind in (LineKind.ALLOCATED_BYE, LineKind.FULL_BYE):
        return _WALKOVERS[Outcome.WIN]
    return _WALKOVERS.get(line.outcome) if line.outcome else None


def _game_points(card: Scorecard) -> tuple[list[Term], _Rate]:
    terms = []
    points = played = 0
    for round_, line in settled(card):
        if games := _games(line):
            won, _, drawn = games
            worth = _GAME_WIN * won + _GAME_DRAW * drawn
            terms.append(Term(round_, line.opponent, worth, _result(line, games)))
            points, played = points + worth, played + sum(games)
        elif line.kind is LineKind.GAME:
            terms.append(Term(round_, line.opponent, None, f"{happened(line)}: {_UNKNOWN}", False))
    return terms, _rate(points, _GAME_WIN * played, "game points")


def _result(line: Line, games: tuple[int, int, int]) -> str:
    won, lost, drawn = games
    return f"{happened(line)}: {won}–{lost}" + (f" with {drawn} drawn" if drawn else "")


def _rate(points: Decimal | int, possible: Decimal | int, unit: str) -> _Rate:
    rate = Fraction(points) / Fraction(possible) if possible else Fraction()
    note = f"{figure(points)} of {figure(possible)} {unit}"
    return _Rate(rate, note) if rate >= _FLOOR else _Rate(_FLOOR, f"{note}, raised to {figure(_FLOOR)}")


def _opponents(field: Field, rates: dict[int, _Rate], name: str) -> Tallies:
    tallies = {}
    for card in field.cards:
        terms = [
            Term(
                round_,
                opponent,
                rates[opponent].value,
                f"{happened(line)}: opponent has {rates[opponent].note}",
            )
            for round_, opponent, line in meetings(card, forfeits=True)
        ]
        summary = (
            f"The mean {name} rate of the opponents. A bye adds no term." if terms else "No opponents yet."
        )
        tallies[card.player] = Tally(mean(terms) or Fraction(), terms, summary)
    return tallies
