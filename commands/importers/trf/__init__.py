"""Reading FIDE's tournament report file (TRF), and turning one into a ledger's events."""

from typing import TYPE_CHECKING

__all__ = ["import_trf"]

if TYPE_CHECKING:
    from commands.importers.trf.recording import import_trf
else:

    def __getattr__(name):
        """Load the ledger only for an import: the pairing engine reads reports without it."""
        if name not in __all__:
            raise AttributeError(name)
        from commands.importers.trf.recording import import_trf

        return import_trf
