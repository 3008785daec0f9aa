"""Messages that wait in a visitor's session for the next page."""

from collections.abc import MutableMapping
from typing import Any, Literal, NamedTuple

NOTICE_BYTES = 2400  # They travel in the session's cookie, and a browser keeps 4,096 bytes of one.


class Notice(NamedTuple):
    tone: Literal["done", "notice"]
    text: str


def leave_notice(session: MutableMapping[str, Any], notice: Notice) -> None:
    """Add a notice, shortened to the room that is left."""
    waiting, text = session.get("notices", []), notice.text
    room = NOTICE_BYTES - len(ascii(waiting)) - 30
    while room > 0 and len(ascii(text)) > room:
        text = text[: len(text) * 3 // 4 - 1] + "…" if len(text) > 8 else ""
    if room > 0 and text:
        session["notices"] = [*waiting, [notice.tone, text]]


def take_notices(session: MutableMapping[str, Any]) -> list[Notice]:
    """What is waiting to be said. It is said once."""
    return [Notice(*each) for each in session.pop("notices", [])]
