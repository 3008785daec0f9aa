"""The fast path: Edmonds' primal-dual search, started from prices that are nearly right.

A general matcher starts from nothing and finds a large round one board at a time. Here most boards
are right from the start, so only the few entrants left over need a search, and most searches stay
inside one score group. The answer counts only once `certificate` has checked its prices.
"""

from heapq import heappop, heappush
from itertools import count
from operator import sub

from ledger.pairing.certificate import Solution
from ledger.pairing.costs import Costs
from ledger.pairing.priced_matching import FREE, INNER, OUTER, UNMATCHED, Blossom, Edge, PricedMatching


def solve(costs: Costs) -> Solution:
    matching, everybody = PricedMatching(costs.size), range(costs.size)
    # While no price is above half of any float's cost, the score groups cannot affect each other.
    ceiling = costs.cheapest_float() // 2
    matching.prices[: len(costs.field)] = costs.shares()
    for group in costs.groups():
        _start(matching, costs, group, ceiling)
        _complete(matching, costs, group, ceiling)
    for bye in everybody[len(costs.field) :]:
        matching.prices[bye] = min(map(sub, costs.row(bye), matching.prices[:bye]))
    _complete(matching, costs, everybody, None)
    return matching.solution()


def _start(matching: PricedMatching, costs: Costs, group: range, ceiling: int) -> None:
    """Correct the guessed prices, and take the boards that cost just their two prices."""
    prices, mates, wanted = matching.prices, matching.mates, []
    window = slice(group.start, group.stop)
    for vertex in group:
        row = costs.row(vertex)
        margins = list(map(sub, row[window], prices[window]))
        least = min(margins)
        prices[vertex] = min(least, ceiling)
        other = group[margins.index(least)]
        wanted.append((vertex, other, row[other]))
    for vertex, other, cost in wanted:
        idle = vertex != other and mates[vertex] == mates[other] == UNMATCHED
        if idle and cost == prices[vertex] + prices[other]:
            mates[vertex], mates[other] = other, vertex


def _complete(matching: PricedMatching, costs: Costs, window: range, ceiling: int | None) -> None:
    for vertex in window:
        if matching.mates[vertex] == UNMATCHED:
            Tree(matching, costs, window, ceiling).grow(matching.top[vertex])


class Tree:
    """One search for an augmenting path, among the vertices of `window`.

    As the clock runs, outer prices rise and inner ones fall. A price is stored as it would have
    been at time 0, so that running the clock touches nothing.
    """

    def __init__(self, matching: PricedMatching, costs: Costs, window: range, ceiling: int | None) -> None:
        self.matching, self.costs, self.window, self.ceiling = matching, costs, window, ceiling
        self.now = 0
        self.never = costs.barred << 64  # Beyond any price, and so beyond any time.
        self.deadline = self.never
        self.outer: list[int] = []
        # By position in the window: the least cost less price from an outer vertex; the price if free.
        self.reach = [self.never] * len(window)
        self.free_prices = matching.prices[window.start : window.stop]
        # When an outer vertex may reach another, or an inner blossom's rebate runs out.
        self.agenda: list[tuple[int, int, int | Blossom]] = []
        self.tickets = count()

    def grow(self, root: Blossom) -> None:
        """Match the root, unless a price reaches the ceiling first."""
        self._make_outer(root)
        while True:
            times = list(map(sub, self.reach, self.free_prices))
            soonest = min(times)
            if self._work_through_agenda(min(soonest, self.deadline)):
                continue
            self.now = min(soonest, self.deadline)
            if self.now == self.deadline or self._take_in(self.window[times.index(soonest)]):
                break
        for blossom in dict.fromkeys(self.matching.top[self.window.start : self.window.stop]):
            if blossom.label != FREE:
                self.matching.relabel(blossom, FREE, self.now)

    def _take_in(self, vertex: int) -> bool:
        """Follow the edge that has reached a free vertex. True if that matches the root."""
        matching = self.matching
        edge = self._nearest(vertex, self.outer)[1], vertex
        blossom = matching.top[vertex]
        mate = matching.mates[blossom.base]
        if mate == UNMATCHED:
            matching.augment(edge)
            return True
        self._make_inner(blossom, edge)
        self._make_outer(matching.top[mate])
        return False

    def _work_through_agenda(self, until: int) -> bool:
        """Shrink or expand the first blossom that is due before `until`. False if none is."""
        top, prices = self.matching.top, self.matching.prices
        rivals: dict[Blossom, list[int]] = {}
        while self.agenda and self.agenda[0][0] < until:
            time, _, item = heappop(self.agenda)
            if isinstance(item, Blossom):
                if item.label == INNER and item.rebate == 2 * time:
                    self.now = time
                    self._expand(item)
                    return True
                continue
            own = top[item]
            if own not in rivals:
                rivals[own] = [vertex for vertex in self.outer if top[vertex] is not own]
            if rivals[own]:
                margin, rival = self._nearest(item, rivals[own])
                due = (margin - prices[item]) // 2
                self._plan(due, item)
                if due == time:
                    self.now = time
                    self._shrink((rival, item))
                    return True
        return False

    def _nearest(self, vertex: int, among: list[int]) -> tuple[int, int]:
        row, prices = self.costs.row(vertex), self.matching.prices
        margins = [row[other] - prices[other] for other in among]
        least = min(margins)
        return least, among[margins.index(least)]

    def _shrink(self, edge: Edge) -> None:
        cycle, links = self.matching.cycle(edge)
        for blossom in cycle:
            if blossom.label == INNER:
                self._make_outer(blossom)
        self.matching.shrink(cycle, links, self.now)

    def _expand(self, blossom: Blossom) -> None:
        path = self.matching.expand(blossom, self.now)
        for vertex in blossom.members:
            self.free_prices[vertex - self.window.start] = self.matching.prices[vertex]
        for index, (child, edge) in enumerate(path):
            if index % 2:
                self._make_outer(child)
            else:
                self._make_inner(child, edge)

    def _make_inner(self, blossom: Blossom, entry: Edge) -> None:
        self._enter(blossom, INNER)
        blossom.entry = entry
        if blossom.children:
            self._plan(blossom.rebate // 2, blossom)

    def _make_outer(self, blossom: Blossom) -> None:
        self._enter(blossom, OUTER)
        prices, start, stop = self.matching.prices, self.window.start, self.window.stop
        if self.outer:
            for vertex in blossom.members:
                self._plan((self.reach[vertex - start] - prices[vertex]) // 2, vertex)
        self.outer += blossom.members
        for vertex in blossom.members:
            price, row = prices[vertex], self.costs.row(vertex)[start:stop]
            self.reach = [
                old if old <= (new := cost - price) else new
                for old, cost in zip(self.reach, row, strict=True)
            ]
            if self.ceiling is not None:
                self.deadline = min(self.deadline, self.ceiling - price)

    def _enter(self, blossom: Blossom, label: int) -> None:
        self.matching.relabel(blossom, label, self.now)
        for vertex in blossom.members:
            self.free_prices[vertex - self.window.start] = -2 * self.never

    def _plan(self, time: int, item: int | Blossom) -> None:
        heappush(self.agenda, (time, next(self.tickets), item))
