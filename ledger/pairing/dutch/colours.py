"""Colour allocation (article 5) and board order (C.04.2 3.6)."""

from ledger.pairing.cards import Colour, Pair, Pairing
from ledger.pairing.dutch.field import Field, Pairs
from ledger.pairing.dutch.players import Player, Strength


def allocate(higher: Player, lower: Player, initial: Colour) -> tuple[Colour, str]:
    """The colour of the higher-ranked player, and the article that decides it."""
    if higher.wants is None:
        if lower.wants is None:
            return (initial if higher.position % 2 else initial.other), "5.2.5"
        return lower.wants.other, "5.2.1"
    if higher.wants is not lower.wants:
        return higher.wants, "5.2.1"
    if _claim(higher) != _claim(lower):
        return (higher.wants if _claim(higher) > _claim(lower) else higher.wants.other), "5.2.2"
    for own, opposite in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if own is not opposite:
            return opposite, "5.2.3"
    return higher.wants, "5.2.4"


def _claim(player: Player) -> tuple[Strength, int]:
    return player.strength, abs(player.difference)


def seat(field: Field, pairs: Pairs) -> Pairing:
    """The pairs as boards, with colours and in order."""
    players = field.players
    games = [(players[a], players[b]) for a, b in pairs if b != field.bye]
    games.sort(key=lambda game: (-game[0].score, -game[1].score, game[0].card.number))
    boards = []
    for higher, lower in games:
        colour, _ = allocate(higher, lower, field.request.initial_colour)
        boards.append(Pair(higher.id, lower.id) if colour is Colour.WHITE else Pair(lower.id, higher.id))
    return Pairing(tuple(boards), tuple(players[a].id for a, b in pairs if b == field.bye))
