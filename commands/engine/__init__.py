"""A pairing engine that speaks the protocol of JaVaFo and bbpPairings, and needs no ledger."""
