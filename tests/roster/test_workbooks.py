from datetime import date

import pytest

from tests.roster.files import read, refusal, saved, values, workbook, workbook_with_rows, zipped

PLAYERS = [["Name", "Rating"], ["Ann", 1500]]


def text_cell(text):
    return b'<c t="inlineStr"><is><t>%s</t></is></c>' % text


def with_rating_cell(cell):
    return workbook_with_rows(
        b"<row>%s%s</row><row>%s%s</row>" % (text_cell(b"Name"), text_cell(b"Elo"), text_cell(b"Ann"), cell)
    )


def test_cells_are_read_as_the_user_sees_them():
    book = workbook(
        List=[
            [],
            [None, "Spring Rapid"],
            [None, "Team", "Rating", "Born", "Member no", "FIDE ID"],
            [None, 1337, 1500.0, date(2009, 2, 1), 123, 990000137],
        ]
    )
    book["List"]["E4"].number_format = "000000"
    found = values(saved(book), "row", "name", "rating", "born", "national_id", "fide_id")
    assert found == [(4, "1337", 1500, "2009-02-01", "000123", "990000137")]


def test_the_sheet_with_the_players_is_read_and_the_others_are_named():
    book = workbook(Old=[["Name", "Elo"], ["Gone", 1]], Notes=[["Bring clocks"]], A=PLAYERS, B=PLAYERS, C=[])
    book["Old"].sheet_state = "hidden"
    book.active = 1
    assert values(saved(book), "name") == ["Ann"]
    assert read(saved(book)).adjustments == (
        "Sheet 'Notes' was not read, only sheet 'A'.",
        "Sheet 'B' was not read, only sheet 'A'.",
    )


@pytest.mark.parametrize(
    ("cell", "rating"), [(b"<c><f>A9</f><v>1500</v></c>", 1500), (b'<c t="str"><f>A9</f><v/></c>', None)]
)
def test_a_formula_gives_its_saved_result(cell, rating):
    assert values(with_rating_cell(cell), "rating") == [rating]


@pytest.mark.parametrize("cell", [b"<c><f>A9</f><v/></c>", b'<c t="e"><v>#N/A</v></c>'])
def test_a_formula_with_no_result_is_not_an_unrated_player(cell):
    assert "Row 2: the rating is a formula with no result" in refusal(with_rating_cell(cell))


def test_a_damaged_workbook_is_refused():
    assert "damaged" in refusal(saved(workbook(List=PLAYERS))[:-200])
    assert "damaged" in refusal(workbook_with_rows(b"<row><c>"))
    entity = b'<!DOCTYPE worksheet [<!ENTITY a "Ann">]>'
    assert "damaged" in refusal(workbook_with_rows(b"<row>%s</row>" % text_cell(b"&a;"), entity))


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
        (b"%PDF-1.7", "PDF"),
        (b"<html><table>", "web page"),
        (b'[{"name": "Ann"}]', "JSON"),
        (b"012 Spring Rapid\n001    1      Lee, Ann", "swiss import"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), ".ods"),
        ("Name\nAnn".encode("utf-16-le"), "--encoding utf-16-le"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_named_with_the_way_out(data, what):
    assert what in refusal(data)
    assert "CSV" in refusal(data)
