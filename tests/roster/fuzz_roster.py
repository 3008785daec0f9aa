"""Fuzz the player-list reader: any bytes give sound rows or a refusal.

    pip install atheris
    python tests/roster/fuzz_roster.py CORPUS_FOLDER -max_total_time=600

An input that starts with `<row` is put into a workbook as its sheet, since random bytes never pass for a zip.
"""

import re
import sys
import zlib

import atheris

with atheris.instrument_imports(include=["commands"]):
    import commands.importers.roster.workbook  # noqa: F401
    from commands.importers.roster import read_roster

from ledger import limits
from ledger.errors import Refused
from tests.roster.files import workbook_with_rows

OPTIONS = [
    {},
    {"encoding": "utf-8"},
    {"encoding": "latin-1", "dates": "dmy"},
    {"encoding": "latin-1", "columns": ["name", "rating"]},
    {"encoding": "utf-8", "columns": ["-", "last", "first", "born"], "dates": "mdy"},
]
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def read_or_refuse(data):
    options = OPTIONS[zlib.crc32(data) % len(OPTIONS)]
    try:
        roster = read_roster(workbook_with_rows(data) if data.startswith(b"<row") else data, **options)
    except Refused as refusal:
        said = str(refusal)
    else:
        said = " ".join([*roster.adjustments, *roster.ignored, *roster.columns.values()])
        assert roster.rows
        for row in roster.rows:
            assert row.name == row.name.strip()
            assert 0 < len(row.name) <= limits.NAME_LENGTH
            assert row.rating is None or 0 < row.rating <= limits.RATING
            assert re.fullmatch(r"[0-9]{4}(-[0-9]{2}-[0-9]{2})?", row.born or "2000")
            assert re.fullmatch("[0-9]{1,11}", row.fide_id or "1")
            said += f"{row.name} {row.club} {row.category} {row.national_id}"
    assert not CONTROL.search(said)
    said.encode()


if __name__ == "__main__":
    atheris.Setup(sys.argv, read_or_refuse)
    atheris.Fuzz()
