"""Files that no output may replace."""

from pathlib import Path

from ledger.errors import Refused

LEDGER_SIGNATURE = b"SQLite format 3"
_PRECIOUS = {
    LEDGER_SIGNATURE: "a ledger",
    b"-----BEGIN PRIVATE KEY": "a private key",
    b"-----BEGIN ENCRYPTED PRIVATE KEY": "a private key",
}


def check_replaceable(path: Path) -> None:
    if not path.is_file():
        return
    with path.open("rb") as existing:
        start = existing.read(64)
    for signature, what in _PRECIOUS.items():
        if start.startswith(signature):
            raise Refused(f"{path} is {what}, and is never overwritten. Name another file to write.")
