"""Baku acceleration (FIDE C.04.7)."""


def group_size(players: int) -> int:
    """How many of the first round's players are in group A: half, rounded up to an even number."""
    return 2 * ((players + 3) // 4)


def virtual_points(round_: int, rounds: int, win: int) -> int:
    """Group A's extra points as `round_` is paired: a win, later half a win, then nothing."""
    accelerated = (rounds + 1) // 2
    if round_ > accelerated:
        return 0
    return win if round_ <= (accelerated + 1) // 2 else win // 2
