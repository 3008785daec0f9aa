"""Lines with no headings."""

import pytest

from tests.roster.files import read, refusal, values


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee, 1500\nBo Li,2010\nCy",
        "Ann Lee\t1500\nBo Li\t2010\nCy\tunrated",
        "Ann Lee 1500\nBo Li (2010)\nCy",
        "1. Ann Lee – 1500\n2) Bo Li: 2010\n3. Cy",
        "1 Ann Lee 1500\n2 Bo Li 2010\n3 Cy 0",
        "• Ann Lee, 1500\n• Bo Li, 2010\n• Cy",
        "1;Ann Lee;1500;ann@example.org\n2;Bo Li;2010;bo@example.org\n3;Cy;;",
        "Spring Open 2026\nPlaying so far:\n\nAnn Lee, 1500\nBo Li, 2010\nCy",
        "Ann Lee 1500\nBo Li 2010\nCy (unr)",
        "Name Rating\nAnn Lee 1500\nBo Li 2010\nCy",
    ],
)
def test_names_and_ratings(text):
    assert values(text, "name", "rating") == [("Ann Lee", 1500), ("Bo Li", 2010), ("Cy", None)]


@pytest.mark.parametrize(
    "names",
    [
        ["Lee, Ann", "van der Berg, Bo", "García López, Ana"],
        ["Ann Lee", "John Smith, Jr."],
        ["Anna List", "Team", "Bo"],
        ["Re: Zero", "1. FC Rook", "404 Aim Not Found", "1337"],
        ["Player 99", "Player 100", "Player 101"],
        ["TSM | ann", "C9 | bo"],
    ],
)
def test_names_stay_whole(names):
    assert values("\n".join(names), "name", "rating") == [(name, None) for name in names]


def test_a_joined_name_is_listed():
    roster = read("Ann Lee, 1500\nLi, Bo, 1600")
    assert [(row.name, row.rating) for row in roster.rows] == [("Ann Lee", 1500), ("Li, Bo", 1600)]
    assert roster.adjustments == ("Row 2: the first comma was read as part of the name (Last, First).",)
    assert roster.columns == {"name": "column 1", "rating": "column 2"}


def test_columns_with_one_meaning_are_read():
    text = "GM Ann Lee,2500,f,2001\nBo Li,1600,m,2012"
    expected = [("Ann Lee", "GM", 2500, "f", "2001"), ("Bo Li", None, 1600, "m", "2012")]
    assert values(text, "name", "title", "rating", "sex", "born") == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,1987,2004\nBo,2011,1968", "columns 2 and 3 could each be the rating or the birth year"),
        ("Ann,2015\nBo,2016", "column 2 could be the rating or the birth year"),
        ("Ann,1500,1400\nBo,1600,1700", "--columns name,rating,local_rating"),
        ("Ann Lee, Riverside, 1500\nBo Li, Harbour, 1600", "--columns name,club,rating"),
        ("Ann, Riverside\nBo, Riverside\nCy, Harbour\nDi, Harbour", "--columns name,club"),
        ("Ann, 1500\nBo, 1600\nCy Young, Harbour, 1700", "Row 3: 'Cy Young, Harbour' may be Last, First"),
        ("Ann Lee   1500  Riverside\nBo Li     1600  Harbour", "only spaces between them"),
        ("Wer,Stark\nAnn,1500\nBo,1600", "Row 1: 'Stark' is not a rating"),
        ("Ann,990000137\nBo,990000174", "could be an id"),
        ("1500\n1600", "no column of names"),
    ],
)
def test_two_meanings_are_refused(text, cause):
    assert cause in refusal(text)


def test_ratings_before_the_names():
    assert values("1850 Ann Lee\n1720 Bo Li", "name", "rating") == [("Ann Lee", 1850), ("Bo Li", 1720)]


def test_a_few_numbers_stay_in_the_names_with_a_way_out():
    text = "Ann Lee 1850\nBo Li 1720\nCy\nDi\nEd 1500 bye R1"
    assert [remark.split(": ")[0] for remark in read(text).adjustments] == ["Rows 1-2", "Row 5"]
    assert "--columns name,rating" in read(text).adjustments[0]
    assert values(text, "rating", columns=["name", "rating"]) == [1850, 1720, None, None, None]


def test_named_columns_are_the_way_out():
    assert values("Ann 2015\nBo 2016", "name", "born", columns=["name", "born"])[0] == ("Ann", "2015")
    assert values("García López,Ana", "name", columns=["last", "first"]) == ["García López, Ana"]
    assert values("Apollo 440\nRoom 101", "name", columns=["name"]) == ["Apollo 440", "Room 101"]
