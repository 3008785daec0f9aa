"""Reading FIDE's tournament report file (TRF), and turning one into a ledger's events."""
