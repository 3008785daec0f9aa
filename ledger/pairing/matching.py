"""The matching core: the best round under a system's rules, as a cheapest perfect matching."""

from itertools import combinations

from ledger.pairing import primal_dual
from ledger.pairing.certificate import proves_optimal
from ledger.pairing.costs import Costs
from ledger.pairing.field import Couple
from ledger.pairing.rules import Draft, Rules

# networkx takes cubic time: a blink for this many vertices, and many minutes for a thousand.
WHOLE_FIELD_UP_TO = 32


def best_draft(rules: Rules, forced: Couple | None = None) -> Draft | None:
    """The best round, or the best in which `forced` meet. None if the absolute rules admit none."""
    field = rules.field
    byes = len(field) % 2
    while True:
        costs = Costs(rules, byes, forced)
        edges = cheapest_matching(costs)
        broken = sum(costs.cost(*edge) == costs.barred for edge in edges)
        if not broken:
            couples = tuple((field[high], field[low]) for high, low in edges if low < len(field))
            return Draft(couples, tuple(field[high] for high, low in edges if low >= len(field)))
        # No matching has fewer barred edges, so each one stands for two who cannot be paired.
        byes += 2 * broken
        if not rules.extra_byes or byes >= len(field):
            return None


def cheapest_matching(costs: Costs) -> list[tuple[int, int]]:
    if costs.size > WHOLE_FIELD_UP_TO:
        solution = primal_dual.solve(costs)
        if proves_optimal(solution, costs.row):
            return [(vertex, mate) for vertex, mate in enumerate(solution.mates) if vertex < mate]
    return whole_field_matching(costs)


def whole_field_matching(costs: Costs) -> list[tuple[int, int]]:
    """The reference: every possible board, given to networkx. It is exact with integer weights."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    for edge in combinations(range(costs.size), 2):
        graph.add_edge(*edge, weight=costs.barred + 1 - costs.cost(*edge))
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(edge), max(edge)) for edge in matching)
