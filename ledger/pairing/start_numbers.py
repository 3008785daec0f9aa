"""Start numbers drawn by lot. Each function lists the ids from start number 1 on."""

from collections.abc import Iterable, Sequence

from ledger.pairing.lots import draw

# Quarters A (strongest) to D, in the order in which the Norwegian draw takes from them.
QUARTER_ORDER = "ACDBCABD"


def by_lot(ids: Iterable[int], lot: str) -> list[int]:
    return sorted(ids, key=lambda entrant: (draw(lot, "start number", entrant), entrant))


def by_seeded_lot(ids_strongest_first: Sequence[int], lot: str) -> list[int]:
    """The Norwegian seeded draw. The weakest, beyond a multiple of four, draw the last numbers."""
    size = len(ids_strongest_first) // 4
    quarters = {
        name: iter(by_lot(ids_strongest_first[index * size : (index + 1) * size], lot))
        for index, name in enumerate("ABCD")
    }
    drawn = [next(quarters[QUARTER_ORDER[number % len(QUARTER_ORDER)]]) for number in range(4 * size)]
    return drawn + by_lot(ids_strongest_first[4 * size :], lot)
