"""Turn the bytes of a user's file into text."""

from math import inf

from ledger.errors import Refused

# Left to choose among all code pages, the library mistakes a short Western list for a rarer one.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WAY_OUT = "Save it as UTF-8, or name its encoding, such as --encoding cp1250."


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in the named encoding, or else in UTF-8, UTF-16 or Windows-1252, with no byte-order mark."""
    if encoding is not None:
        return _decode_as(data, encoding)
    from charset_normalizer import from_bytes

    # The library scores prose. Rare characters in names score badly, and would turn sound UTF-8 into cp1252.
    matches = from_bytes(data, cp_isolation=_USUAL_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _USUAL_ENCODINGS.index(match.encoding), default=None)
    # A byte-order mark on a file that only passes as cp1252 shows that the file is damaged.
    if match is None or str(match).startswith(("ï»¿", "ÿþ", "þÿ")):
        raise Refused(f"The file is not text in UTF-8, UTF-16 or Windows-1252. {_WAY_OUT}")
    return str(match)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise Refused(f"There is no encoding called {encoding!r}. Try utf-8, cp1250 or cp1251.") from None
    except ValueError:
        raise Refused(f"The file is not text in {encoding}. {_WAY_OUT}") from None
