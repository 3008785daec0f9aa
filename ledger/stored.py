"""The base of everything that is written into the log."""

from msgspec import Struct


class Stored(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of the file format. A field at its default is not written, so no default may ever change."""
