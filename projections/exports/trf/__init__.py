"""FIDE's tournament report file (TRF): its model, and writing one from a ledger."""
