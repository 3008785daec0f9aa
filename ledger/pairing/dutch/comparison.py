"""The first rule that tells the rules' round from the best round in which something is forced."""

from ledger.pairing.cards import Reason, Request
from ledger.pairing.dutch.criteria import CRITERIA, applies
from ledger.pairing.dutch.deadlock import deadlock
from ledger.pairing.dutch.engine import best_round
from ledger.pairing.dutch.field import Bracket, Field, Pairs
from ledger.pairing.dutch.masks import Charge, cost, first, separate
from ledger.pairing.dutch.wording import Sentence, about, listed, obstacles

HARMS = {
    "C6": "more players would float down",
    "C7": "a player with a higher score would float down",
    "C8": "the downfloaters would make the next bracket float more players, or higher scores",
    "C9": "the bye would go to a player with more unplayed games",
    "C10": "more players would get a colour difference beyond 2",
    "C11": "more players would get one colour three times running",
    "C12": "more players would be denied their colour preference",
    "C13": "more players would be denied a strong colour preference",
    "C14": "more residents would float down who did so in the previous round",
    "C15": "more residents would float up who did so in the previous round",
    "C16": "more residents would float down who did so two rounds ago",
    "C17": "more residents would float up who did so two rounds ago",
    "C18": "moved-down players who floated down in the previous round would float further",
    "C19": "a resident who floated up in the previous round would face a larger score difference",
    "C20": "moved-down players who floated down two rounds ago would float further",
    "C21": "a resident who floated up two rounds ago would face a larger score difference",
}
UNCOUNTED = {
    "C7",
    "C8",
    "C18",
    "C19",
    "C20",
    "C21",
}  # Their totals are weights, which mean nothing to a reader.
MOST_SHOWN = 3


def against(request: Request, player: int, other: int) -> Reason:
    """The first rule that pairing these two would have broken or worsened."""
    field = Field(request)
    for id_ in (player, other):
        if id_ not in field.ranks:
            return Reason("", "{0} was not to be paired in this round.", (id_,))
    if player == other:
        return Reason("", "{0} needs an opponent other than {0}.", (player,))
    a, b = field.ranks[player], field.ranks[other]
    if barred := obstacles(field, a, b):
        return barred[0]
    pairs = best_round(field, field.graph)
    return deadlock(field).reason if pairs is None else RuledRound(field, pairs).why_not_pair(a, b)


class RuledRound:
    """The rules' pairs, and the brackets in which they were made."""

    def __init__(self, field: Field, pairs: Pairs) -> None:
        self.field = field
        self.pairs = pairs
        self.opponent = dict(pairs) | {b: a for a, b in pairs}
        graph = field.graph.copy()
        if field.bye in self.opponent:
            field.reserve_bye(graph, self.opponent[field.bye])
        self.brackets = [bracket for bracket, _ in field.brackets(graph, lambda b: made_in(b, pairs))]

    def why_not_pair(self, a: int, b: int) -> Reason:
        field = self.field
        if self.opponent[a] == b:
            return about(field, "", "The rules do pair {0} with {1}.", a, b)
        if barred := obstacles(field, a, b):
            return barred[0]
        say = Sentence(field)
        both = 1 << a | 1 << b
        reason = self.why_not(say, f"{say.name(a)} had met {say.name(b)}", both, field.everyone & ~both)
        if reason.rule != "C4":
            return reason
        seated = field.players[a].id, field.players[b].id
        cards = tuple(
            card._replace(present=False) if card.id in seated else card for card in field.request.cards
        )
        stranded = deadlock(Field(field.request._replace(cards=cards))).reason
        names = (say.name(field.ranks[id_]) for id_ in stranded.players)
        return say.reason("C4", f"{reason.text} {stranded.text.format(*names)}")

    def why_not(self, say: Sentence, supposition: str, players: int, denied: int) -> Reason:
        """What the best round would lose if none of `players` could meet any of `denied`."""
        field = self.field
        graph = field.graph.copy()
        separate(graph, players, denied)
        forced = best_round(field, graph)
        rule, harm = (
            ("C4", "the round could not have been completed") if forced is None else self._harm(say, forced)
        )
        return say.reason(rule, f"If {supposition}, {harm}.")

    def _harm(self, say: Sentence, forced: Pairs) -> tuple[str, str]:
        field = self.field
        for a, b in forced:
            if b == field.bye and field.players[a].score > field.players[self.opponent[b]].score:
                return (
                    "C5",
                    f"the bye would go to {say.name(a)}, on a higher score than {say.name(self.opponent[b])}",
                )
        bracket = next(b for b in self.brackets if set(made_in(b, self.pairs)) != set(made_in(b, forced)))
        made = made_in(bracket, self.pairs)
        downfloaters = bracket.players.bit_count() - 2 * len(made)
        where = f"in bracket {self.brackets.index(bracket) + 1} from the top"
        for rule, criterion in CRITERIA.items():
            charges = criterion(bracket) if applies(rule, downfloaters) else []
            ours, theirs = _charged(charges, bracket, self.pairs), _charged(charges, bracket, forced)
            before, after = sum(ours.values()), sum(theirs.values())
            if after > before:
                figures = "" if rule in UNCOUNTED else f"{after} instead of {before}: "
                new = _shown(bracket, theirs) - _shown(bracket, ours)
                return rule, f"then {where} {HARMS[rule]} ({figures}{_named(say, sorted(new))})"
        rule, step = _later_step(bracket, made, made_in(bracket, forced))
        return rule, f"the pairing {where} would be as good by every criterion, but it takes {step}"


def made_in(bracket: Bracket, pairs: Pairs) -> Pairs:
    return [(a, b) for a, b in pairs if bracket.residents >> b & 1]


def _charged(charges: list[Charge], bracket: Bracket, pairs: Pairs) -> dict[tuple[int, int], int]:
    """The cost of each pair that has one, of those not made in a higher bracket."""
    top = first(bracket.residents)
    return {(a, b): amount for a, b in pairs if b >= top and (amount := cost(charges, a, b))}


def _shown(bracket: Bracket, charged: dict[tuple[int, int], int]) -> set[tuple[int, ...]]:
    """Whom a reader blames: both players of a pair in the bracket, or a downfloater alone."""
    return {(a, b) if bracket.residents >> b & 1 else (a,) for a, b in charged}


def _named(say: Sentence, culprits: list[tuple[int, ...]]) -> str:
    names = [" against ".join(map(say.name, culprit)) for culprit in culprits[:MOST_SHOWN]]
    return listed([*names, "others"] if len(culprits) > MOST_SHOWN else names)


def _later_step(bracket: Bracket, ours: Pairs, theirs: Pairs) -> tuple[str, str]:
    """Where article 4 reaches our candidate before theirs."""
    moved = [{a: b for a, b in pairs if bracket.moved >> a & 1} for pairs in (ours, theirs)]
    if moved[0].keys() != moved[1].keys():
        return "4.4", "a later choice of moved-down players"
    if moved[0] == moved[1] and dict(ours).keys() != dict(theirs).keys():
        return "4.3", "a later exchange between the two halves"
    return "4.2", "a later transposition"
