"""From where a user says a ledger is, to its stream."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from ledger.chain import Entry
from ledger.store.file import FileStream
from ledger.store.stream import Stream

Place = str | Path


def open_stream(place: Place) -> Stream:
    return FileStream.open(Path(place))


def create_stream(place: Place, entries: Sequence[Entry], attachments: Mapping[str, bytes]) -> Stream:
    """A new ledger holding these entries. It never replaces one that exists."""
    return FileStream.create(Path(place), entries, attachments)
