"""Reading FIDE's tournament report file (TRF), and turning one into a ledger's events."""

from typing import TYPE_CHECKING

__all__ = ["record_report"]

if TYPE_CHECKING:
    from commands.importers.trf.recording import record_report
else:

    def __getattr__(name):
        """Load the ledger only for an import: the pairing engine reads reports without it."""
        if name not in __all__:
            raise AttributeError(name)
        from commands.importers.trf.recording import record_report

        return record_report
