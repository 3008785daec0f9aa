"""A ledger in one SQLite file.

The library would switch the file to WAL, where a copy of the file alone can lack acknowledged entries.
So connections are made here, with the rollback journal.
"""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from eventsourcing.persistence import InfrastructureFactory, IntegrityError, PersistenceError, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteFactory,
)
from eventsourcing.utils import Environment

from ledger.chain import Entry
from ledger.errors import StoreError
from ledger.store.stream import FORMAT, Raced, Stream

APPLICATION_ID = int.from_bytes(b"SwLg", "big")
LOCK_SECONDS = 30

# The triggers stop accidents. Only the chain shows an edit made on purpose.
_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE attachments (key TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "CREATE TRIGGER no_update BEFORE UPDATE ON stored_events BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON stored_events BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER no_gap BEFORE INSERT ON stored_events "
    "WHEN NEW.originator_version <> 1 + (SELECT coalesce(max(rowid), 0) FROM stored_events) "
    "BEGIN SELECT RAISE(ABORT, 'append only'); END",
)

_CAUSES = {
    "SQLITE_NOTADB": "is not a ledger. To start from a report or an exported log, use `swiss import`",
    "SQLITE_CORRUPT": "is damaged or cut off. `swiss recover` saves what is sound into a new file",
    "SQLITE_READONLY": "or its folder is write-protected, or has been moved. Work on a copy elsewhere",
    "SQLITE_CANTOPEN": "cannot be opened. Check that it and its folder are there, and may be written",
    "SQLITE_BUSY": f"has been kept busy by another program for {LOCK_SECONDS} seconds. Close that and try again",
    "SQLITE_FULL": "is on a full disk. Nothing was written: free some space and try again",
    "SQLITE_IOERR": "cannot be read or written. Check that its disk is there and not full, and try again",
}


class _Connection(SQLiteConnection):
    def commit(self) -> None:
        try:
            super().commit()
        except sqlite3.Error:  # Or the pooled connection would keep its transaction, and its lock.
            self.rollback()
            raise


class _Pool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        connection = sqlite3.connect(
            self.db_name, uri=True, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        connection.row_factory = sqlite3.Row
        return _Connection(connection, max_age=None)


class _Recorder(SQLiteApplicationRecorder):
    def construct_create_table_statements(self) -> list[str]:
        return [*super().construct_create_table_statements(), *_SCHEMA]

    def _insert_events(
        self, c: SQLiteCursor, stored_events: Sequence[StoredEvent], **more: Any
    ) -> Sequence[int] | None:
        c.executemany("INSERT OR IGNORE INTO attachments VALUES (?, ?)", more["attachments"].items())
        return super()._insert_events(c, stored_events)


class _Factory(SQLiteFactory):
    application_recorder_class = _Recorder

    def __init__(self, env: Environment) -> None:
        super().__init__(env)
        self.datastore.pool = _Pool(db_name=env["SQLITE_DBNAME"], pool_timeout=LOCK_SECONDS)


class FileStream(Stream):
    recorder: _Recorder

    def __init__(self, path: Path, *, shown_as: Path | None = None, new: bool = False) -> None:
        self.shown = str(shown_as or path)
        # Readers ask for `rw` too: only that can roll back after a crash, and it reads a protected file.
        uri = f"{path.resolve().as_uri()}?mode=rw"
        with self.translating():
            super().__init__({"SQLITE_DBNAME": uri, "CREATE_TABLE": "y" if new else "n"})

    def construct_factory(self, env: Environment) -> InfrastructureFactory[Any]:
        return _Factory(env)

    @classmethod
    def open(cls, path: Path) -> "FileStream":
        if not os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` raises on a name that is too long.)
            raise StoreError(f"There is no ledger at {path}. Check the name, or start one with `swiss new`.")
        stream = cls(path)
        if stream._one("PRAGMA application_id") != APPLICATION_ID:
            raise StoreError(f"{path} {_CAUSES['SQLITE_NOTADB']}.")
        if stream._one("PRAGMA user_version") > FORMAT:
            raise StoreError(f"{path} was written by a newer release of swiss-ledger. Upgrade to open it.")
        stream.stream_id = stream._one("SELECT originator_id FROM stored_events ORDER BY rowid LIMIT 1") or ""
        return stream

    @classmethod
    def create(cls, path: Path, entries: Sequence[Entry], attachments: Mapping[str, bytes]) -> "FileStream":
        """A new file, written under another name first, so that it appears whole or not at all."""
        partial = path.parent / f".{os.urandom(8).hex()}.partial"
        try:
            partial.touch(exist_ok=False)
            try:
                with cls(partial, shown_as=path, new=True) as stream:
                    stream.stream_id = entries[0].ledger
                    stream.append(entries, attachments)
                path.touch(exist_ok=False)
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
        except FileExistsError:
            raise StoreError(
                f"{path} exists, and a ledger is never overwritten. Name another with -f."
            ) from None
        except OSError as error:
            raise StoreError(
                f"{path} cannot be created: {error.strerror}. Name another place with -f."
            ) from None
        return cls.open(path)

    def attachment(self, key: str) -> bytes | None:
        content: bytes | None = self._one("SELECT CAST(content AS BLOB) FROM attachments WHERE key = ?", key)
        return content

    def _one(self, query: str, *values: str) -> Any:
        with self.translating(), self.recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute(query, values)
            row = cursor.fetchone()
        return row and row[0]

    @contextmanager
    def translating(self) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, sqlite3.IntegrityError):
            raise Raced from None
        except (PersistenceError, sqlite3.Error) as error:
            name = getattr(error.__cause__ or error, "sqlite_errorname", "")
            cause = _CAUSES.get(
                "_".join(name.split("_")[:2]), f"cannot be used ({error}). Try `swiss recover`"
            )
            raise StoreError(f"{self.shown} {cause}.") from None
