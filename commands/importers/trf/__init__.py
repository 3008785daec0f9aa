"""Reading FIDE's tournament report file (TRF)."""
