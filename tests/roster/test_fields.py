import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.importers.roster.fields import read_born, read_fide_id, read_rating, read_sex, read_title
from ledger.errors import Refused

RATINGS = ["1500", " 1500 ", "1500.0", "1,500", "1.500", "1 500", "1'500", "1.500,00", "1.5E+03", "１５００"]


@pytest.mark.parametrize("text", [*RATINGS, "1499.6", "1500P", "1500/12", "1500 F", "1500-45", "1500*"])
def test_a_rating_as_people_write_it(text):
    assert read_rating(text) == 1500


@pytest.mark.parametrize("text", ["", "0", "0000", "-", "–", "N/A", "UR", "Unrated", "unr.", "NaN"])
def test_no_rating(text):
    assert read_rating(text) is None


@pytest.mark.parametrize("text", ["about 1500", "-1500", "10000", "1200-1400", "3.5", "inf", "1e999", "15OO"])
def test_what_is_no_rating_is_refused(text):
    with pytest.raises(Refused, match="is not a rating"):
        read_rating(text)


@pytest.mark.parametrize(
    "text",
    [
        *("2009-03-21", "2009/3/21", "20090321", "21.03.2009", "3/21/2009", "21-Mar-2009", "2009年3月21日"),
        *("March 21st, 2009", "21. März 2009", "21 de marzo de 2009", "2009-03-21T00:00:00Z"),
        "3/21/2009 12:00:00 AM",
    ],
)
def test_a_birth_date_as_people_write_it(text):
    assert read_born(text) == "2009-03-21"


@pytest.mark.parametrize(("text", "born"), [("2009", "2009"), ("2009/00/00", "2009"), ("0000-00-00", None)])
def test_a_year_alone(text, born):
    assert read_born(text) == born


@pytest.mark.parametrize("text", ["31/02/2009", "21/03/09", "1850", "20090", "soon", "21 Foo 2009", "12"])
def test_what_is_no_birth_date_is_refused(text):
    with pytest.raises(Refused, match="YYYY-MM-DD"):
        read_born(text)


def test_day_and_month_are_never_guessed():
    with pytest.raises(Refused, match="may be 2009-02-01 or 2009-01-02"):
        read_born("01/02/2009")
    assert read_born("02/02/2009") == "2009-02-02"
    with pytest.raises(Refused, match="no date with the month first"):
        read_born("21/03/2009", "mdy")


@settings(derandomize=True, deadline=None)
@given(st.dates(date(1910, 1, 1), date(2099, 12, 31)))
def test_a_date_reads_back_in_every_form(day):
    for form, order in [("%d/%m/%Y", "dmy"), ("%m-%d-%Y", "mdy"), ("%d %B %Y", None), ("%b %d, %Y", "dmy")]:
        assert read_born(day.strftime(form), order) == day.isoformat()


def test_titles():
    assert [*map(read_title, ["gm", "W.F.M.", "m", "wg", "MI", "-"])] == [
        "GM",
        "WFM",
        "IM",
        "WGM",
        "IM",
        None,
    ]
    with pytest.raises(Refused, match="GM, IM"):
        read_title("Dr")


def test_sexes():
    assert [*map(read_sex, ["M", "männlich", "Boy", "w", "Female", "Ж", ""])] == [*"mmmfff", None]
    with pytest.raises(Refused, match="m or f"):
        read_sex("7")


def test_a_fide_id_that_a_spreadsheet_rounded_is_refused():
    assert [*map(read_fide_id, ["990000137.0", "990,000,137", "0"])] == ["990000137", "990000137", None]
    with pytest.raises(Refused, match="not a FIDE id"):
        read_fide_id("9.9E+08")


def test_reading_a_typed_value_loads_no_heavy_library():
    code = "import sys, commands.importers.roster.fields; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"openpyxl", "charset_normalizer"} & set(loaded.split())
