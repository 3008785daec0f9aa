"""Saving what is sound of a damaged ledger."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ledger.chain import START, BrokenChain, Entry, unseal
from ledger.errors import Refused, StoreError
from ledger.log import Log
from ledger.private import key_of, keys_in
from ledger.store.copies import Copy, copy_log
from ledger.store.ledger import Ledger
from ledger.store.places import Place, is_url, open_stream
from ledger.store.salvage import salvage


class Recovery(NamedTuple):
    copy: Copy
    log: Log  # As saved.
    damaged: bool  # If so, any number of entries may be lost after the last that was found.
    stranded: list[Entry]  # Readable, but past a gap or in a command that is not whole. To be entered again.
    private_missing: list[int]  # The saved entries whose private data is not in the copy.


def recover(place: Place, to: Place) -> Recovery:
    """Save the whole commands that a ledger begins with, as far as they are sound, into a new ledger."""
    from projections.verification import verify

    readable = _readable_entries(place)  # First, as opening a file also rolls back an interrupted write.
    found, attachments = _remains(place)
    chain = _chain(found)
    problems = verify([entry.line for entry in chain], re_pair=False).problems
    sound = chain[: problems[0].seq - 1] if problems else chain
    kept = sound[: max((entry.seq for entry in sound if entry.last), default=0)]
    if not kept:
        raise Refused(
            "Nothing can be recovered: this is not a ledger, or even its first command is not whole. "
            "Use a backup or a mirror's copy or, if it began with `swiss import`, import that file again."
        )
    log = Log(kept, attachments.get)
    stranded = [entry for entry in found if entry.seq > log.seq and entry.ledger == kept[0].ledger]
    missing = [entry.seq for entry in kept if any(key not in attachments for key in keys_in(entry))]
    return Recovery(copy_log(log, to), log, readable != log.seq or bool(stranded), stranded, missing)


def _readable_entries(place: Place) -> int | None:
    with suppress(StoreError), closing(Ledger.open(place)) as ledger:
        return ledger.log().seq
    return None


def _remains(place: Place) -> tuple[list[Entry], dict[str, bytes]]:
    """The entries that match their hashes, by position, and the attachments under their true keys."""
    if not is_url(place):
        lines, attachments = salvage(Path(place))
        return _intact(lines), {key_of(content): content for content in attachments}
    with open_stream(place) as stream:
        entries = _intact([row.line for row in stream.rows()])
        named = (stream.attachment(key) for entry in entries for key in keys_in(entry))
        return entries, {key_of(content): content for content in named if content}


def _intact(lines: list[bytes]) -> list[Entry]:
    entries = []
    for seq, line in enumerate(dict.fromkeys(lines), 1):
        with suppress(BrokenChain):
            entries.append(unseal(line, seq))
    return sorted(entries, key=lambda entry: entry.seq)


def _chain(entries: list[Entry]) -> list[Entry]:
    following, chain = {entry.prev: entry for entry in entries}, list[Entry]()
    while entry := following.get(chain[-1].hash if chain else START):
        chain.append(entry)
    return chain
