"""Keeping a tournament safe: backups, a mirror, and what can be saved of a damaged ledger."""

import os
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from commands.desk import Desk
from ledger.chain import START, BrokenChain, Entry, unseal
from ledger.errors import Refused, StoreError
from ledger.log import Log
from ledger.private import key_of, keys_in
from ledger.store.copies import Copy, copy_log
from ledger.store.file import FileStream
from ledger.store.ledger import Ledger
from ledger.store.mirror import Mirror
from ledger.store.places import Place, is_url, open_stream
from ledger.store.salvage import salvage


class Mirroring(NamedTuple):
    folder: Path | None  # None where the ledger is not mirrored.
    copy: Copy | None


class Recovery(NamedTuple):
    copy: Copy
    log: Log  # As saved.
    damaged: bool  # If so, any number of entries may be lost after the last that was found.
    stranded: list[Entry]  # Readable, but past a gap or in a command that is not whole. To be entered again.
    private_missing: list[int]  # The saved entries whose private data is not in the copy.


def back_up(desk: Desk, to: Place) -> Copy:
    """Copy the ledger as it is now, while others write to it. In a folder, the copy is named for you."""
    log, stream = desk.log(), desk.ledger.stream
    if not is_url(to) and (str(to).endswith(("/", os.sep)) or Path(to).is_dir()):
        name = stream.path.stem if isinstance(stream, FileStream) else stream.stream_id
        to = Path(to, f"{name}-{log.seq:06}-{log.head[:8]}.ledger")
    return copy_log(log, to)


def mirror(desk: Desk, folder: str | Path | None = None) -> Mirroring:
    """Mirror to a folder from now on or, with none named, to the one set before. A copy is made at once."""
    setting, path = _mirror_of(desk)
    if folder is None:
        known = setting.folder
        return Mirroring(known, known and setting.copy(known, desk.log()))
    if is_url(folder):
        raise Refused("A mirror is a folder. To copy into a database, use `swiss backup`.")
    if Path(folder).resolve() == path.parent:
        raise Refused("That is the ledger's own folder. Name one on another disk, such as a USB stick.")
    return Mirroring(Path(folder).absolute(), setting.start(Path(folder), desk.log()))


def stop_mirror(desk: Desk) -> None:
    """Make no more copies. Those that were made stay."""
    _mirror_of(desk)[0].stop()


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


def _mirror_of(desk: Desk) -> tuple[Mirror, Path]:
    if not isinstance(stream := desk.ledger.stream, FileStream):
        raise Refused("Only a ledger file is mirrored. For one in a database, run `swiss backup` on a timer.")
    return Mirror(stream.path), stream.path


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
