"""Lots, drawn by hashing so that every Python version and every re-pairing draws the same."""

from hashlib import sha256


def draw(lot: str, *keys: int | str) -> int:
    """A 64-bit number that depends only on the lot's name and the keys."""
    text = ":".join([lot, *map(str, keys)])
    return int.from_bytes(sha256(text.encode()).digest()[:8], "big")
