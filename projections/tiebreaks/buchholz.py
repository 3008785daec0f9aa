"""FIDE's sums over the opponents' scores: C.07 art. 8 (Buchholz) and 9.1 (Sonneborn-Berger)."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from projections.scorecard import Scorecard
from projections.tiebreaks.codes import Code
from projections.tiebreaks.field import Field, meetings
from projections.tiebreaks.terms import ZERO, NoValue, Tallies, Tally, Term, figure, happened, less, mean
from projections.tiebreaks.unplayed import Strength, cuts, last_round_drawn, source, strengths

_FIRST_EDITION_FOR_SWISS_ONLY = 2026


def buchholz(field: Field, code: Code) -> Tallies:
    """Art. 8.1."""
    if field.rules.round_robin and (code.edition or field.rules.edition) >= _FIRST_EDITION_FOR_SWISS_ONLY:
        raise NoValue("No value: FIDE's rules of 2026 do not allow Buchholz in a round robin.")
    return opponents_scores(field.on(code.score), code)


def fore_buchholz(field: Field, code: Code) -> Tallies:
    """Art. 8.3."""
    return buchholz(field, replace(code, fore=True))


def average_of_opponents(field: Field, code: Code) -> Tallies:
    """Art. 8.2."""
    theirs = buchholz(field, code)
    name = "Fore Buchholz" if code.fore else "Buchholz"
    tallies = {}
    for card in field.cards:
        terms = [
            Term(round_, opponent, theirs[opponent].value, f"{happened(line)}: opponent's {name}")
            for round_, opponent, line in meetings(card, forfeits=field.rules.round_robin)
        ]
        summary = f"The mean {name} of the opponents played." if terms else "No value: no game was played."
        tallies[card.player] = Tally(mean(terms), terms, summary)
    return tallies


def sonneborn_berger(field: Field, code: Code) -> Tallies:
    """Art. 9.1."""
    scored = field.on(code.score)
    return opponents_scores(scored, code, times=scored)


def opponents_scores(field: Field, code: Code, times: Field | None = None) -> Tallies:
    """The sum of each entrant's strengths after the cuts, each multiplied by the round's points in `times`."""
    summary = "The sum of the opponents' scores"
    if times:
        summary += ", each times the points won in that round"
    if code.fore and field.once(last_round_drawn) is not field:
        field = field.once(last_round_drawn)
        summary += ", as if all games of the last round were drawn"
    summary += less(code.low, code.high)
    rounds = field.once(strengths, code.edition or field.rules.edition, code.forfeits)
    tallies = {}
    for card in field.cards:
        own = rounds[card.player]
        if times:
            lines = times.card[card.player].lines
            worth = [each.score * lines[each.round - 1].points for each in own]
        else:
            worth = [each.score for each in own]
        cut = cuts(own, worth, code.low, code.high) if code.low else {}
        value = sum(worth, ZERO)
        for index in cut:
            value -= worth[index]
        tallies[card.player] = Tally(value, _terms(field, card, own, worth, cut, times), summary)
    return tallies


def _terms(
    field: Field,
    card: Scorecard,
    rounds: Sequence[Strength],
    worth: Sequence[Decimal],
    cut: dict[int, str],
    times: Field | None,
) -> Iterator[Term]:
    for index, each in enumerate(rounds):
        note = source(field, card, each)
        if times:
            note += f"; {figure(each.score)} × {figure(times.card[card.player].lines[each.round - 1].points)}"
        if index in cut:
            note += f"; {cut[index]}"
        yield Term(each.round, each.line.opponent, worth[index], note, index not in cut)
