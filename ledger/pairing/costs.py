"""A system's criteria folded into one integer for each possible board or bye.

Each criterion's weight exceeds all that the later ones can add up to in a round, so the cheapest
perfect matching is the best round. The vertices are the ranks, then one vertex for each bye.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import add

from ledger.pairing.criteria import SCORE_GAPS, Criterion
from ledger.pairing.field import Couple, Kind, Seat, by_id, couple
from ledger.pairing.rules import Rules

CACHED_COSTS = 4_000_000  # Bounds the memory, whatever the size of the field.

Weighted = list[tuple[int, Criterion]]


class Costs:
    """The cost table of a round with a given number of byes, in which `forced` must meet."""

    def __init__(self, rules: Rules, byes: int, forced: Couple | None = None) -> None:
        self.rules, self.field, self.forced = rules, rules.field, forced
        self.size = len(self.field) + byes
        self.weighted: Weighted = []
        weight = 2  # Even costs keep every dual value of the search whole.
        for criterion in reversed(rules.criteria):
            self.weighted.append((weight, criterion))
            weight *= criterion.most * (self.size // 2) + 1
        self.barred = weight  # Dearer than any whole round that breaks no absolute rule.
        self._seats = by_id(self.field)
        self._apart: dict[int, list[int]] = {}
        for seat in self.field:
            for index in seat.apart:
                self._apart.setdefault(index, []).append(seat.rank)
        self._kinds = {seat.kind: seat for seat in self.field}
        self._kind_row = lru_cache(CACHED_COSTS // self.size)(self._row_by_kind)
        self._by_distance = cache(self._distance_table)
        self.row: Callable[[int], list[int]] = lru_cache(CACHED_COSTS // self.size)(self._row)

    def cost(self, one: int, other: int) -> int:
        """The definition of the table, which `row` computes faster."""
        high, low = sorted((one, other))
        if high == low or high >= len(self.field):
            return self.barred
        seat = self.field[high]
        if low >= len(self.field):
            return self._bye(seat)
        rival = self.field[low]
        free = not self.forced or (seat in self.forced) == (rival in self.forced)
        return (
            _board(self.weighted, seat, rival) if free and self.rules.may_meet(seat, rival) else self.barred
        )

    def groups(self) -> list[range]:
        return list(dict.fromkeys(seat.group for seat in self.field))

    def shares(self) -> list[int]:
        """A guess at each seat's part of the cost of its board."""
        return [sum(weight // 2 * each.share(seat) for weight, each in self.weighted) for seat in self.field]

    def cheapest_float(self) -> int:
        """No board across score groups costs less."""
        above = ((self.field[group.start - 1], self.field[group.start]) for group in self.groups()[1:])
        plain = [(weight, each) for weight, each in self.weighted if each.rule == SCORE_GAPS]
        return min((_board(plain, *pair) for pair in above), default=self.barred)

    def _row(self, vertex: int) -> list[int]:
        if vertex >= len(self.field) or (self.forced and self.field[vertex] in self.forced):
            return [self.cost(vertex, other) for other in range(self.size)]
        seat, field = self.field[vertex], self.field
        row = list(map(add, self._kind_row(seat.kind), self._row_by_distance(seat)))
        for weight, criterion in self.weighted:
            if callable(criterion.reads):
                board = criterion.board
                for rank in criterion.reads(seat):
                    row[rank] += weight * (
                        board(seat, field[rank]) if vertex < rank else board(field[rank], seat)
                    )
        for rank in self._barred_to(seat):
            row[rank] = self.barred
        return row + [self._bye(seat)] * (self.size - len(field))

    def _bye(self, seat: Seat) -> int:
        if not self.rules.may_rest(seat) or seat in (self.forced or ()):
            return self.barred
        return sum(weight * criterion.bye(seat) for weight, criterion in self.weighted)

    def _barred_to(self, seat: Seat) -> list[int]:
        ranks = [seat.rank, *(each.rank for each in self.forced or ())]
        for index in seat.apart:
            ranks += self._apart[index]
        if not self.rules.rematches:
            ranks += (self._seats[other].rank for other in seat.met if other in self._seats)
        return ranks

    def _reading(self, reads: str) -> Weighted:
        return [(weight, criterion) for weight, criterion in self.weighted if criterion.reads == reads]

    def _row_by_kind(self, kind: Kind) -> list[int]:
        weighted, seat = self._reading("kinds"), self._kinds[kind]
        costs = {each: _board(weighted, *couple(seat, other)) for each, other in self._kinds.items()}
        return [costs[other.kind] for other in self.field]

    def _row_by_distance(self, seat: Seat) -> list[int]:
        inside, across = self._by_distance(True), self._by_distance(False)
        above, below = seat.rank - seat.group.start, seat.group.stop - seat.rank
        return (
            across[seat.rank : above : -1]
            + inside[above:0:-1]
            + inside[:below]
            + across[below : len(self.field) - seat.rank]
        )

    def _distance_table(self, inside: bool) -> list[int]:
        """Costs by distance, from one sample board for each distance that occurs."""
        weighted, field = self._reading("distance"), self.field
        if inside:
            group = max(self.groups(), key=len)
            return [_board(weighted, field[group.start], field[rank]) for rank in group]
        edge = field[0].group.stop  # Every sample reaches across the lower edge of the top group.
        if edge == len(field):
            return []
        samples = ((max(edge - distance, 0), distance) for distance in range(1, len(field)))
        return [0] + [_board(weighted, field[high], field[high + distance]) for high, distance in samples]


def _board(weighted: Weighted, high: Seat, low: Seat) -> int:
    return sum(weight * criterion.board(high, low) for weight, criterion in weighted)
