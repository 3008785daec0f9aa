"""Right-to-left names within a left-to-right line."""

import re

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_MARK = "\N{LEFT-TO-RIGHT MARK}"
# The last letter of such a name, told by the sign or the number that follows it.
_END = re.compile(rf"[{_RIGHT_TO_LEFT}](?= *[–+(:·;]| and | +[0-9]|, +[0-9])")


def in_reading_order(line: str) -> str:
    """The line with a left-to-right mark after each such name.

    Without it, `A – B` shows as `B – A` when both are in Arabic, and a number after a name jumps before it.
    """
    return _END.sub(f"\\g<0>{_MARK}", line)


def from_the_left(line: str) -> str:
    """The same for plain text, where a line that starts with such a name would be laid out from the right."""
    return _MARK + in_reading_order(line) if re.search(f"[{_RIGHT_TO_LEFT}]", line) else line
