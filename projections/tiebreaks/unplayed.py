"""C.07 art. 15 and 16: what each round weighs in Buchholz and Sonneborn-Berger, played or not."""

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from ledger.results import Outcome
from projections.scorecard import Line, LineKind, Scorecard
from projections.tiebreaks.field import Field, earned
from projections.tiebreaks.terms import figure, happened

_REQUESTED = frozenset({LineKind.HALF_BYE, LineKind.ZERO_BYE, LineKind.ABSENT})
_FIRST_CAPPED_EDITION = 2026


class Strength(Struct, frozen=True, gc=False):
    """The score of one round's opponent, real or dummy."""

    round: int
    line: Line
    score: Decimal
    dummy: bool = False
    voluntary: bool = False


def voluntary(line: Line) -> bool:
    """Art. 16.1.2: a requested bye, an absence or a forfeit loss."""
    return line.kind in _REQUESTED or (line.kind is LineKind.FORFEIT and line.outcome is not Outcome.WIN)


def adjusted_scores(field: Field) -> dict[int, Decimal]:
    """Art. 16.3: each entrant's score as the opponents' tie-breaks see it."""
    scores = {card.player: earned(card.lines) for card in field.cards}
    if field.rules.round_robin:
        return scores
    for card in field.cards:
        # Art. 16.2.5: a requested bye with only voluntary unplayed rounds after it is a draw.
        for line in reversed(card.lines):
            if not voluntary(line):
                break
            if line.kind in _REQUESTED:
                scores[card.player] += field.rules.draw - line.points
    return scores


def strengths(field: Field, edition: int, forfeits: bool) -> dict[int, list[Strength]]:
    """Each entrant's rounds. With `forfeits`, as in any round robin (art. 15.2), those count as games."""
    adjusted = field.once(adjusted_scores)
    swiss = not field.rules.round_robin
    game, waiting = LineKind.GAME, LineKind.OPEN
    other = game if swiss and not forfeits else LineKind.FORFEIT
    rounds: dict[int, list[Strength]] = {}
    for card in field.cards:
        own = rounds[card.player] = []
        for round_, line in enumerate(card.lines, 1):
            if (line.kind is game or line.kind is other) and line.opponent is not None:
                own.append(Strength(round_, line, adjusted[line.opponent]))
            elif swiss and line.kind is not waiting:
                own.append(Strength(round_, line, _dummy(field, card, line, edition), True, voluntary(line)))
    return rounds


def _dummy(field: Field, card: Scorecard, line: Line, edition: int) -> Decimal:
    """Art. 16.4: an unplayed round is a game against a dummy with the entrant's own score."""
    if edition < _FIRST_CAPPED_EDITION:
        return card.points
    if line.opponent is None:
        return min(card.points, field.rules.draw * field.rounds)
    return min(card.points, field.once(adjusted_scores)[line.opponent])


def cuts(rounds: Sequence[Strength], worth: Sequence[Decimal], low: int, high: int) -> dict[int, str]:
    """Art. 14 and 16.5: the index of each round to leave out, and why. `worth` is what each contributes."""
    left = [(each.score, worth[index], index) for index, each in enumerate(rounds)]
    missed = sorted(
        [(worth[index], each.score, index) for index, each in enumerate(rounds) if each.voluntary]
    )
    cut: dict[int, str] = {}
    for _ in range(min(low, len(left))):
        score, least, index = min(left)
        reason = "cut as lowest"
        first_missed = next((each for each in missed if each[2] not in cut), None) if missed else None
        if first_missed and first_missed[0] >= least:
            least, score, index = first_missed
            reason = "cut first, as voluntarily unplayed"
        left.remove((score, least, index))
        cut[index] = reason
    if high:
        cut |= {index: "cut as highest" for *_, index in sorted(left)[-high:]}
    return cut


def source(field: Field, card: Scorecard, strength: Strength) -> str:
    """Where a round's strength comes from, in words."""
    line = strength.line
    if strength.dummy:
        note = f"{happened(line)}: counts as own score"
        if strength.score == card.points:
            return note
        cap = "a draw in every round" if line.opponent is None else "the opponent's score"
        return f"{note}, capped at {figure(strength.score)} ({cap})"
    assert line.opponent is not None
    opponent = field.card[line.opponent]
    note = f"{happened(line)}: opponent's score"
    if strength.score != earned(opponent.lines):
        return f"{note}, with the last rounds that the opponent missed counted as draws"
    return note if strength.score == opponent.points else f"{note}, without bonuses and penalties"


def last_round_drawn(field: Field) -> Field:
    """Art. 8.3: the field as if every pairing of the event's last round had been a played draw."""
    if field.rounds < max(field.rules.planned_rounds, 1):
        return field
    cards = []
    for card in field.cards:
        last = card.lines[-1]
        if last.opponent is not None:
            drawn = replace(last, kind=LineKind.GAME, outcome=Outcome.DRAW, points=field.rules.draw)
            card = replace(
                card, lines=(*card.lines[:-1], drawn), points=card.points + drawn.points - last.points
            )
        cards.append(card)
    return Field(cards, field.rules)
