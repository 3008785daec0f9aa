import pytest

from commands.importers.text import decode
from ledger.errors import Refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "Zoë", "Šimek, Žofia;12,50 €\r\nGrößer, Jörg;0 €\r\n"])
def test_the_usual_encodings_need_no_option(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_rare_characters_do_not_turn_utf8_into_a_code_page():
    text = "Name,Club\n" + "裂或傈弓" * 5 + ",Riverside\nZoë Lee,Harbour\n"
    assert decode(text.encode()) == text


def test_a_named_encoding_is_used_and_its_mark_dropped():
    assert decode("Дота".encode("cp1251"), "cp1251") == "Дота"
    assert decode("Zoë".encode("utf-8-sig"), "utf-8") == "Zoë"


@pytest.mark.parametrize("data", [b"\x81\x8d\x8f\x90", b"\xef\xbb\xbfJ\xfcrgen", b"\xff\xfeA\0B"])
def test_what_is_no_text_is_refused_with_the_option(data):
    with pytest.raises(Refused, match="--encoding"):
        decode(data)


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-8", "not text in utf-8"), ("klingon", "no encoding"), ("hex", "no encoding")],
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(Refused, match=cause):
        decode(b"J\xfcrgen", encoding)
