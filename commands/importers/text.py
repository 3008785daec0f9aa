"""Turn the bytes of a user's file into text."""

from ledger.errors import Refused

# Left to choose among all code pages, the library mistakes a short Western list for a rarer one.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WAY_OUT = "Save it as UTF-8, or name its encoding, such as --encoding cp1250."


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text in the named encoding, or else in UTF-8, UTF-16 or Windows-1252, with no byte-order mark."""
    if encoding is not None:
        return _decode_as(data, encoding)
    from charset_normalizer import from_bytes

    # The library scores prose, and rare letters in names score so badly that sound UTF-8 would lose to
    # cp1252. With a sample of one byte it goes by what decodes.
    match = from_bytes(data, cp_isolation=_USUAL_ENCODINGS, steps=1, chunk_size=1).best()
    if match is None:
        raise Refused(f"The file is not text in UTF-8, UTF-16 or Windows-1252. {_WAY_OUT}")
    return str(match)


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise Refused(f"There is no encoding called {encoding!r}. Try utf-8, cp1250 or cp1251.") from None
    except ValueError:
        raise Refused(f"The file is not text in {encoding}. {_WAY_OUT}") from None
