"""The ledgers that one console serves, each under the name that stands in its addresses."""

import re
import threading
from abc import ABC, abstractmethod
from pathlib import Path

from commands.web.records import FileRecords, Records
from ledger.draft import Stamp
from ledger.errors import NotFound, Refused, StoreError
from ledger.store.ledger import Decide, Ledger, Receipt
from ledger.store.places import Place
from ledger.text import folded

SUFFIX = ".ledger"
ACCOUNTS_FILE = ".swiss-accounts"
NAME_LENGTH = 60


class Shelf(ABC):
    """Keeps each ledger open once it is asked for, so that a request only catches up."""

    def __init__(self, records: Records, only: str | None) -> None:
        self.records = records
        self.only = only  # The one ledger served, if one was named.
        self._open: dict[str, Ledger] = {}
        self._lock = threading.Lock()

    @abstractmethod
    def stored(self) -> list[str]: ...

    @abstractmethod
    def place(self, name: str) -> Place: ...

    def names(self) -> list[str]:
        return [self.only] if self.only else sorted(self.stored())

    def open(self, name: str) -> Ledger:
        with self._lock:
            if name not in self._open:
                if name not in self.names():  # So a name from an address never becomes a path of its own.
                    raise NotFound(f"There is no tournament named {name!r} here. The front page lists them.")
                self._open[name] = Ledger.open(self.place(name))
            return self._open[name]

    def create(self, title: str, decide: Decide, stamp: Stamp) -> tuple[str, Receipt]:
        """Start a ledger named after `title`. Sent twice, the command finds the ledger that it made."""
        if self.only:
            raise Refused(
                "This console serves one tournament. Run `swiss serve` in a folder to start others."
            )
        stem = name = re.sub(r"[^a-z0-9]+", "-", folded(title))[:NAME_LENGTH].strip("-") or "tournament"
        with _CREATING:
            taken, number = set(self.stored()), 1
            while name in taken:
                if receipt := self._made_by(name, stamp.command):
                    return name, receipt
                name = f"{stem}-{(number := number + 1)}"
            self._open[name], receipt = Ledger.create(self.place(name), decide, stamp)
        return name, receipt

    def _made_by(self, name: str, command: str) -> Receipt | None:
        try:
            log = self.open(name).log()
        except StoreError:
            return None
        first = next(log.commands())
        return Receipt(log.until(len(first)), first) if first[0].cmd == command else None

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()


_CREATING = threading.Lock()


class Folder(Shelf):
    """A folder's ledger files, or just one of them."""

    def __init__(self, folder: Path, file: Path | None = None) -> None:
        super().__init__(FileRecords(folder / ACCOUNTS_FILE), file.stem if file else None)
        self.folder, self.file = folder, file

    def stored(self) -> list[str]:
        return [path.stem for path in self.folder.glob(f"*{SUFFIX}")]

    def place(self, name: str) -> Place:
        return self.file or self.folder / f"{name}{SUFFIX}"
