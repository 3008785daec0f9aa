"""The fast engine: a bracket is solved on its own where that is provably enough, else with everyone below."""

from ledger.pairing.cards import Pairing, Request
from ledger.pairing.dutch.colours import seat
from ledger.pairing.dutch.contenders import Contenders
from ledger.pairing.dutch.criteria import CRITERIA, applies
from ledger.pairing.dutch.deadlock import deadlock
from ledger.pairing.dutch.field import Bracket, Field, Pairs
from ledger.pairing.dutch.masks import Graph, by_priority, first, members, separate, union
from ledger.pairing.dutch.matching import Mates, maximise, surviving
from ledger.pairing.dutch.order import first_candidate

# Criteria that tell players apart in the same way are minimised in one go.
FLOAT_COUNTS = ("C6", "C7", "C8")
STAGES = (("C9",), ("C10", "C11", "C12", "C13"), ("C14", "C15", "C16", "C17", "C18", "C19", "C20", "C21"))


def pair(request: Request) -> Pairing:
    """The round that the rules give, in board order. Raises NoLegalRound where there is none."""
    field = Field(request)
    pairs = best_round(field, field.graph)
    if pairs is None:
        raise deadlock(field)
    return seat(field, pairs)


def equivalent(request: Request, pairing: Pairing) -> bool:
    """Whether these are the rules' boards, colours and bye, in any order."""
    field = Field(request)
    pairs = best_round(field, field.graph)
    return pairs is not None and alike(seat(field, pairs), pairing)


def alike(one: Pairing, other: Pairing) -> bool:
    return sorted(one.boards) == sorted(other.boards) and one.byes == other.byes


def best_round(field: Field, graph: Graph) -> Pairs | None:
    """The rules' pairs where only those of `graph` are allowed. None if no round is complete."""
    graph = graph.copy()
    completion: Mates = {}
    spare = maximise(graph, (1 << field.bye) - 1, completion).spare
    if field.bye - len(completion) > 1:
        return None
    if spare:
        if not spare & graph[field.bye]:
            return None
        field.reserve_bye(graph, (spare & graph[field.bye]).bit_length() - 1)
    brackets = field.brackets(graph, Pairer(graph, completion).settle)
    return field.with_bye(pair for _, pairs in brackets for pair in pairs)


class Pairer:
    """Settles the brackets of one round, from the top."""

    def __init__(self, graph: Graph, completion: Mates) -> None:
        self.graph = graph
        self.completion = completion  # Some matching of the lower players, to start each search from.
        self.covered = union(completion)  # Holds everyone who is in it.

    def settle(self, bracket: Bracket) -> Pairs:
        separate(self.graph, bracket.moved, bracket.moved)
        pairs = None if bracket.has_bye else self.alone(bracket)
        return self.with_everyone(bracket) if pairs is None else pairs

    def alone(self, bracket: Bracket) -> Pairs | None:
        """Assume the best that C6 to C8 could be: one resident floats at most, he is paired in the next
        bracket, and that bracket floats one at most. If the candidate found on this assumption bears it
        out, no other can beat it. Otherwise return None."""
        graph, players = self.graph, bracket.players
        exit_ = 0
        if players.bit_count() % 2:
            # One vertex stands for everyone below.
            stand_in = bracket.field.bye
            exit_ = 1 << stand_in
            graph = graph.copy()
            graph[stand_in] = 0
            for player in members(players):
                graph[player] &= players
                if bracket.residents >> player & 1 and self.graph[player] & bracket.following:
                    graph[player] |= exit_
                    graph[stand_in] |= 1 << player
        mates: Mates = {}
        if maximise(graph, players | exit_, mates).spare:
            return None
        best = Contenders(graph.copy(), players | exit_, mates, [])
        pairs = choose(best, bracket._replace(following=exit_, lower=exit_))
        return pairs if self._completes(bracket, best.among & players) else None

    def _completes(self, bracket: Bracket, floater: int) -> bool:
        rest = bracket.lower
        if floater:
            a = first(floater)
            b = first(self.graph[a] & bracket.following)
            mates = {a: b, b: a}  # A matched player stays matched as the matching grows.
            maximise(self.graph, floater | bracket.following, mates)
            left = [player for player in members(bracket.following) if player not in mates]
            if len(left) > 1:
                return False
            rest = rest & ~bracket.following | union(left)
        return self._complete(rest)

    def _complete(self, players: int) -> bool:
        """C4."""
        for gone in members(self.covered & ~players):
            if gone in self.completion:
                del self.completion[self.completion.pop(gone)]
        self.covered = players
        return not maximise(self.graph, players, self.completion).spare

    def with_everyone(self, bracket: Bracket) -> Pairs:
        everyone = bracket.players | bracket.lower
        mates = surviving(self.graph, everyone, self.completion)
        maximise(self.graph, everyone, mates)
        best = Contenders(self.graph.copy(), everyone, mates, [])
        best.minimise(by_priority([CRITERIA[rule](bracket) for rule in FLOAT_COUNTS], everyone.bit_count()))
        return choose(best, bracket)


def choose(best: Contenders, bracket: Bracket) -> Pairs:
    """From the candidates that are best by C6 to C8, the one that the rules take."""
    size = bracket.players.bit_count()
    downfloaters = size - 2 * best.pairs_within(bracket.players)
    for rules in STAGES:
        best.minimise(
            by_priority([CRITERIA[rule](bracket) for rule in rules if applies(rule, downfloaters)], size)
        )
    return first_candidate(best, bracket)
