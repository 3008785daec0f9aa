import struct
import tracemalloc

import pytest

from ledger import limits
from tests.roster.files import empty_parts, read, refusal, workbook_with_rows, zipped


def test_a_list_at_the_limits_is_read():
    rows = ["Name,Rating", "x" * limits.NAME_LENGTH, *(f"P{n},1500" for n in range(limits.PLAYERS - 1))]
    assert len(read("\n".join(rows) + "\n,," * 50_000).rows) == limits.PLAYERS


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (limits.ROSTER_BYTES + 1), "larger than 10 MB"),
        (lambda: "Ann\n" * (limits.ROSTER_ROWS + 1), "more than 20,000 rows"),
        (lambda: "Name\n" + "Ann\n" * (limits.PLAYERS + 1), "more than 9,999 players"),
        (lambda: "Name,Elo\n" + "x," * limits.ROSTER_COLUMNS + "x", "Row 2 has more than 200 columns"),
        (lambda: "Name\n" + "x" * (limits.NAME_LENGTH + 1), "Row 2: the name is longer than 200"),
        (lambda: "Name,Elo\n" + ("x," * 99 + "x\n") * 5_001, "more than 500,000 cells"),
        (lambda: "x" * 200_000, "far too long"),
        (lambda: workbook_with_rows(b'<row r="999999999"><c><v>1</v></c></row>'), "more than 20,000 rows"),
        (
            lambda: workbook_with_rows(b"<row>" + b"<c><v>1</v></c>" * 300 + b"</row>"),
            "more than 200 columns",
        ),
        (lambda: workbook_with_rows(b"<row>" + b"<c/>" * 2_000_000 + b"</row>"), "too many cells"),
        (lambda: workbook_with_rows(b" " * limits.UNPACKED_WORKBOOK_BYTES), "unpacks to more than 50 MB"),
    ],
)
def test_input_past_a_limit_is_refused(make, cause):
    assert cause in refusal(make())


def test_a_workbook_that_understates_its_size_is_not_unpacked():
    data = bytearray(zipped(empty_parts() | {"xl/sharedStrings.xml": b" " * (60 * limits.MEGABYTE)}))
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    read(workbook_with_rows(b'<row><c t="str"><v>Ann</v></c></row>'))  # Imports do not count below.
    tracemalloc.start()
    message = refusal(bytes(data))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "damaged" in message
    assert peak < 5 * limits.MEGABYTE
