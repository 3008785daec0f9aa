"""The round calculator."""

from typing import NamedTuple


class Advice(NamedTuple):
    minimum: int
    recommended_from: int
    recommended_to: int | None  # None for "or more".
    all_play_all: int  # The rounds that a round robin takes.


def default_rounds(entrants: int) -> int:
    """⌈log₂ n⌉, which leaves at most one entrant with a perfect score. At least 1."""
    return max(entrants - 1, 1).bit_length()


def advice(entrants: int) -> Advice:
    all_play_all = max(entrants - 1 + entrants % 2, 1)
    if entrants < 4:
        return Advice(default_rounds(entrants), all_play_all, all_play_all, all_play_all)
    if entrants <= 8:
        # Four entrants have all met after three rounds.
        return Advice(3, 3, min(4, all_play_all), all_play_all)
    minimum = default_rounds(entrants)
    return Advice(minimum, minimum + 1, minimum + 1 if entrants <= 128 else None, all_play_all)
