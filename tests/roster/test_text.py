from random import Random

import pytest

from commands.importers.text import decode
from ledger.errors import Refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "Zoë", "Šimek, Žofia;12,50 €\r\nGrößer, Jörg;0 €\r\n"])
def test_the_usual_encodings_need_no_option(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("first", [0xC0, 0x410, 0x621, 0x4E00, 0x7000, 0xAC00, 0x1F600])
def test_rare_characters_do_not_turn_utf8_into_a_code_page(first):
    lot = Random(first)
    for _ in range(30):
        name = "".join(chr(first + lot.randrange(64)) for _ in range(lot.randint(1, 20)))
        text = f"{lot.choice(['', 'Name,Club'])}\n{name},Riverside\n".lstrip()
        assert decode(text.encode()) == text


def test_a_named_encoding_is_used_and_its_mark_dropped():
    assert decode("Дота".encode("cp1251"), "cp1251") == "Дота"
    assert decode("Zoë".encode("utf-8-sig"), "utf-8") == "Zoë"


def test_what_is_no_text_is_refused_with_the_option():
    with pytest.raises(Refused, match="--encoding"):
        decode(b"\x81\x8d\x8f\x90")


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [("utf-8", "not text in utf-8"), ("klingon", "no encoding"), ("hex", "no encoding")],
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(Refused, match=cause):
        decode(b"J\xfcrgen", encoding)
