"""The FIDE Dutch system (C.04.3), in the edition in force from 1 February 2026."""

from ledger.pairing.cards import Pairing, Request
from ledger.pairing.dutch.reference import pair

__all__ = ["equivalent", "pair"]


def equivalent(request: Request, pairing: Pairing) -> bool:
    """Whether these are the rules' boards, colours and bye, in any order."""
    ruled = pair(request)
    return sorted(ruled.boards) == sorted(pairing.boards) and ruled.byes == pairing.byes
