"""All play all, by FIDE's Berger tables (C.05, Annex 1). Each further cycle reverses the colours."""

from ledger.pairing import seating
from ledger.pairing.cards import NoLegalRound, Pair, Pairing, Reason, Request

RULE = "Berger table"


def berger(size: int, round_: int) -> list[tuple[int, int]]:
    """(White, Black) for each board, by table number from 1. `size` is even."""
    cycle, index = divmod(round_ - 1, size - 1)
    pivot = index * (size // 2) % (size - 1)
    boards = [(size, pivot + 1) if index % 2 else (pivot + 1, size)]
    boards += [((pivot + k) % (size - 1) + 1, (pivot - k) % (size - 1) + 1) for k in range(1, size // 2)]
    return [(black, white) for white, black in boards] if cycle % 2 else boards


def pair(request: Request) -> Pairing:
    cards = {card.id: card for card in request.cards}
    present = [card.id for card in request.cards if card.present]
    boards = tuple(board for board in _schedule(request) if all(cards[each].present for each in board[:2]))
    began = (request.round - 1) // _cycle(request) * _cycle(request)
    for board in boards:
        if any(turn.opponent == board.black for turn in cards[board.white].turns[began:]):
            text = (
                "The Berger table pairs {0} with {1}, who have already met in this cycle: "
                "the entrants, their numbers or an earlier round no longer fit the table."
            )
            raise NoLegalRound(Reason(RULE, text, board[:2]))
    playing = set(seating.seated(Pairing(boards)))
    return Pairing(boards, tuple(each for each in present if each not in playing))


def equivalent(request: Request, pairing: Pairing) -> bool:
    try:
        return seating.same(pairing, pair(request))
    except NoLegalRound:
        return False


def explain(request: Request, pairing: Pairing, player: int) -> list[Reason]:
    board = _board_of(request, player)
    if board is None:
        return [
            Reason(RULE, "The field is odd, and the Berger table leaves {0} free in this round.", (player,))
        ]
    numbers = {card.id: number for number, card in enumerate(request.cards, 1)}
    text = (
        f"In round {request.round} the Berger table for {_cycle(request) + 1} gives number "
        f"{numbers[board.white]}, {{0}}, White against number {numbers[board.black]}, {{1}}."
    )
    found = [Reason(RULE, text, board[:2])]
    if (request.round - 1) // _cycle(request) % 2:
        found.append(Reason("colours", "This cycle reverses the colours of the one before."))
    for card in request.cards:
        if card.id in board[:2] and not card.present and player in pairing.byes:
            found.append(Reason("bye", "{0} is not present, so {1} has a bye.", (card.id, player)))
    if board in pairing.boards and seating.kept_apart(request, board.white, board.black):
        found.append(Reason("kept apart", "A round robin cannot keep {0} and {1} apart.", board[:2]))
    return found


def against(request: Request, player: int, other: int) -> Reason:
    coming = range(request.round, request.round + _cycle(request))
    due = next(r for r in coming if (b := _board_of(request._replace(round=r), player)) and other in b[:2])
    if due == request.round:
        return Reason("", "Nothing speaks against it: the rules pair {0} with {1}.", (player, other))
    if (due - 1) // _cycle(request) > (request.round - 1) // _cycle(request):
        due -= _cycle(request)
    text = f"The Berger table has {{0}} meet {{1}} in round {due}, not in round {request.round}."
    return Reason(RULE, text, (player, other))


def breaches(request: Request, pairing: Pairing) -> list[Reason]:
    schedule, found = _schedule(request), seating.seating_breaches(request, pairing)
    present = {card.id for card in request.cards if card.present}
    for board in pairing.boards:
        if Pair(board.black, board.white) in schedule:
            found.append(Reason("colours", "The Berger table gives {1} White against {0}.", board[:2]))
        elif board not in schedule and board.white != board.black:
            found.append(against(request, board.white, board.black))
    for board in schedule:
        if present.issuperset(board[:2]) and not set(pairing.byes).isdisjoint(board[:2]):
            found.append(Reason(RULE, "The Berger table has {0} meet {1}: neither is free.", board[:2]))
    return found


def _cycle(request: Request) -> int:
    """The number of rounds in which all meet once."""
    return len(request.cards) - 1 + len(request.cards) % 2


def _schedule(request: Request) -> list[Pair]:
    """The round's boards, absent entrants included. The last number of an odd field is nobody."""
    ids = [card.id for card in request.cards]
    boards = berger(_cycle(request) + 1, request.round)
    return [Pair(ids[white - 1], ids[black - 1]) for white, black in boards if max(white, black) <= len(ids)]


def _board_of(request: Request, player: int) -> Pair | None:
    return next((board for board in _schedule(request) if player in board[:2]), None)
