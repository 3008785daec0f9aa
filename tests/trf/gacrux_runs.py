"""gacrux's standings for a report."""

import sys
import tempfile
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

from gacrux.tiebreakchecker import tiebreakchecker


def gacrux_table(text, chain, *options):
    """By start number: the points, then each tie-break's value."""
    with tempfile.TemporaryDirectory() as folder:
        given, answer = Path(folder, "in.trf"), Path(folder, "out.txt")
        given.write_bytes(text.encode())
        files = ["-i", str(given), "-o", str(answer), "-b", "utf-8"]
        with patch.object(sys, "argv", ["gacrux", *files, *options, "-s", "-dT", "-t", "PTS", *chain]):
            tiebreakchecker().common_main()
        heading, *rows = answer.read_text().splitlines()
    assert heading.startswith("StartNo"), (heading, rows)
    return {int(number): tuple(map(Decimal, values)) for number, _, *values in map(str.split, rows)}
