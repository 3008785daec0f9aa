"""FIDE's tournament report file (TRF): its model, and writing one from a ledger."""

from typing import TYPE_CHECKING

__all__ = ["export_trf"]

if TYPE_CHECKING:
    from projections.exports.trf.export import export_trf
else:

    def __getattr__(name):
        """Load the ledger only for an export: the pairing engine uses the model without it."""
        if name not in __all__:
            raise AttributeError(name)
        from projections.exports.trf.export import export_trf

        return export_trf
