"""The four default tie-breaks of US Chess, rule 34E."""

from projections.scorecard import LineKind, Scorecard
from projections.tiebreaks.codes import Code
from projections.tiebreaks.field import Field, meetings, settled
from projections.tiebreaks.own_results import running_scores
from projections.tiebreaks.terms import ZERO, Tallies, Term, happened, less, total, trim

_ROUNDS_FOR_DOUBLE_CUTS = 9


def modified_median(field: Field, code: Code) -> Tallies:
    """34E1."""
    field = field.on(code.score)
    even = (field.rules.win + field.rules.loss) * field.rounds / 2
    cut = 2 if field.rounds >= _ROUNDS_FOR_DOUBLE_CUTS else 1
    opponents = field.once(_opponents)
    tallies = {}
    for card in field.cards:
        low, high = cut if card.points >= even else 0, cut if card.points <= even else 0
        score = "an even" if low and high else "a plus" if low else "a minus"
        summary = f"With {score} score: the sum of the opponents' adjusted scores{less(low, high)}"
        tallies[card.player] = total(trim(opponents[card.player], low, high), summary)
    return tallies


def solkoff(field: Field, code: Code) -> Tallies:
    """34E2."""
    summary = "The sum of the opponents' adjusted scores."
    return {player: total(terms, summary) for player, terms in field.on(code.score).once(_opponents).items()}


def cumulative(field: Field, code: Code) -> Tallies:
    """34E3."""
    summary = "The sum of the scores after each round, less the points that came without play."
    return {
        card.player: total(running_scores(card) + _unearned(card), summary)
        for card in field.on(code.score).cards
    }


def opposition_cumulative(field: Field, code: Code) -> Tallies:
    """34E9."""
    theirs = cumulative(field, code)
    return {
        card.player: total(
            [
                Term(round_, opponent, theirs[opponent].value, f"{happened(line)}: opponent's cumulative")
                for round_, opponent, line in meetings(card, forfeits=False)
            ],
            "The sum of the cumulative values of the opponents played.",
        )
        for card in field.cards
    }


def _unearned(card: Scorecard) -> list[Term]:
    return [
        Term(round_, line.opponent, -line.points, f"{happened(line)}: its points are taken off")
        for round_, line in settled(card)
        if line.kind is not LineKind.GAME and line.points
    ]


def _opponents(field: Field) -> dict[int, list[Term]]:
    """An opponent's unplayed rounds count as draws, and one's own as opponents with no points."""
    adjusted = {}
    for card in field.cards:
        points = [
            line.points if line.kind is LineKind.GAME else field.rules.draw for _, line in settled(card)
        ]
        score = sum(points, ZERO)
        note = (
            "opponent's score" if score == card.points else "opponent's score, with unplayed rounds as draws"
        )
        adjusted[card.player] = score, note
    opponents: dict[int, list[Term]] = {}
    for card in field.cards:
        terms = opponents[card.player] = []
        for round_, line in settled(card):
            if line.kind is LineKind.GAME and line.opponent is not None:
                score, note = adjusted[line.opponent]
            else:
                score, note = ZERO, "counts as an opponent with no points"
            terms.append(Term(round_, line.opponent, score, f"{happened(line)}: {note}"))
    return opponents
