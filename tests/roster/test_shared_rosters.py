import json

import pytest

from commands.importers.roster import read_roster
from ledger.errors import Refused


def test_every_sample_list_gives_its_expected_entrants(shared):
    expected = json.loads((shared / "rosters/expected.json").read_text(encoding="utf-8"))
    readable = {name: rows for name, rows in expected.items() if isinstance(rows, list)}
    assert len(readable) >= 9
    for name, entrants in readable.items():
        rows = read_roster((shared / "rosters" / name).read_bytes()).rows
        assert [{field: getattr(row, field) for field in entrants[0]} for row in rows] == entrants, name


def test_the_ambiguous_sample_is_refused_with_both_columns_and_meanings(shared):
    with pytest.raises(Refused, match="columns 2 and 3 could each be the rating or the birth year"):
        read_roster((shared / "rosters/ambiguous.csv").read_bytes())
