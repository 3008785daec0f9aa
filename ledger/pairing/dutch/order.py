"""Among a bracket's best candidates, the one that article 4 generates first."""

from itertools import pairwise

from ledger.pairing.dutch.contenders import Contenders
from ledger.pairing.dutch.field import Bracket, Pairs
from ledger.pairing.dutch.masks import Charge, members


def first_candidate(best: Contenders, bracket: Bracket) -> Pairs:
    pairs = [(player, best.take_first(player)) for player in _paired_moved_down(best, bracket)]
    remainder = bracket.residents & best.among
    ranks = members(remainder)
    size = best.pairs_within(remainder)

    def split_at(s1: list[int]) -> bool:
        upper = sum([1 << player for player in s1])
        return best.avoid(
            [Charge(upper, upper | bracket.lower), Charge(remainder ^ upper, remainder ^ upper)]
        )

    s1 = ranks[:size]
    if not split_at(s1):
        s1 = _first_exchange(best, ranks, size, bracket.lower)
        split_at(s1)
    return pairs + [(player, best.take_first(player)) for player in s1]  # 4.2


def _paired_moved_down(best: Contenders, bracket: Bracket) -> list[int]:
    """4.4: the first set of moved-down players that can be paired. The others stay in Limbo."""
    moved = members(bracket.moved)
    if all(bracket.residents >> best.mates[player] & 1 for player in moved):
        return moved
    return [player for player in moved if best.avoid([Charge(1 << player, bracket.lower)])]


def _first_exchange(best: Contenders, ranks: list[int], size: int, lower: int) -> list[int]:
    """4.3: S1 after the first exchange that gives a best candidate.

    Each player who changes sides has a price, which rises with his distance from the middle. One price
    for each player would make the matching slow, so runs of players share the price of the cheapest among
    them. That can only understate an exchange. If the cheapest exchange moves only players whose price was
    true, it is the first; otherwise the runs are cut finer.
    """
    count = len(ranks)
    index = {player: at for at, player in enumerate(ranks)}
    steps = [0, *(1 << power for power in range(count.bit_length()))]
    cuts = {0, count} | {cut for step in steps for cut in (size - step, size + step) if 0 < cut < count}
    while True:
        runs = list(pairwise(sorted(cuts)))
        mates = best.cheapest([_exchange_charge(ranks, size, lower, *run) for run in runs]).mates
        heads = {at for at, player in enumerate(ranks) if index.get(mates[player], -1) > at}
        finer = set()
        for start, end in runs:
            nearest = start if start >= size else end - 1
            for at in range(start, end):
                if (at in heads) != (at < size) and at != nearest:
                    finer |= {at + (at < size), (at + nearest + 1) // 2}
        if not finer:
            return [ranks[at] for at in sorted(heads)]
        cuts |= finer


def _exchange_charge(ranks: list[int], size: int, lower: int, start: int, end: int) -> Charge:
    """A player leaves S1 by floating or by meeting a better rank, and enters it by meeting a worse one."""
    count = len(ranks)
    run = sum([1 << player for player in ranks[start:end]])
    digit = count << count
    moving = count * count  # The number of players exchanged comes before their distances.
    if start >= size:
        worse = sum([1 << player for player in ranks[start:]])
        return Charge(run, worse, (moving + start - size) * digit**2 + 2**count - 2 ** (count - 1 - start))
    better = sum([1 << player for player in ranks[:end]])
    return Charge(run, better | lower, ((moving + size - end) * digit + 2**size - 2 ** (end - 1)) * digit)
