"""The proof that a perfect matching is the cheapest, checked without trusting the search.

Give each vertex a price, and some odd sets of vertices a rebate of 0 or more. Suppose that no edge
costs less than its two prices, less the rebates of the sets that hold both ends. A matching has at
most (size - 1) / 2 edges inside a set, so no perfect matching costs less than all the prices, less
(size - 1) / 2 rebates for each set. A matching that costs exactly that is the cheapest.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import sub
from typing import NamedTuple


class Solution(NamedTuple):
    mates: Sequence[int]
    prices: Sequence[int]
    order: Sequence[int]  # All the vertices, arranged so that each odd set is an unbroken run.
    odd_sets: Sequence[tuple[range, int]]  # A run of positions in `order`, and its rebate.


def proves_optimal(solution: Solution, row: Callable[[int], list[int]]) -> bool:
    """Whether `solution.mates` is a cheapest perfect matching, given each vertex's edge costs."""
    mates, prices, order, odd_sets = solution
    vertices = list(range(len(mates)))
    if not sorted(order) == sorted(mates) == vertices:
        return False
    if any(mates[vertex] == vertex or mates[mates[vertex]] != vertex for vertex in vertices):
        return False
    if any(rebate < 0 or len(run) % 2 == 0 for run, rebate in odd_sets):
        return False
    ordered_prices = [prices[vertex] for vertex in order]
    twice_the_cost = 0
    # For the vertex in hand: the rebates of the sets that hold it, under the position where each ends.
    ending = [0] * (len(order) + 1)
    starting: dict[int, list[tuple[int, int]]] = {}
    for run, rebate in odd_sets:
        starting.setdefault(run.start, []).append((run.stop, rebate))
    for position, vertex in enumerate(order):
        for stop, rebate in starting.get(position, ()):
            ending[stop] += rebate
        costs, later = row(vertex), position + 1
        twice_the_cost += costs[mates[vertex]]
        # Walk backwards, so that a running sum gives the rebates shared with each later vertex.
        least = map(sub, ordered_prices[:position:-1], accumulate(ending[:later:-1]))
        margins = map(sub, map(costs.__getitem__, order[:position:-1]), least)
        if min(margins, default=prices[vertex]) < prices[vertex]:
            return False
    return twice_the_cost == 2 * sum(prices) - sum((len(run) - 1) * rebate for run, rebate in odd_sets)
