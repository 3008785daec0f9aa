from ledger.pairing.cards import NoLegalRound, Reason
from ledger.pairing.dutch.field import Field


def deadlock(field: Field) -> NoLegalRound:
    return NoLegalRound(Reason("C4", "The players cannot all be paired."))
