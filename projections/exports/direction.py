"""Right-to-left names within a left-to-right line."""

import re

_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# The last letter of such a name: another follows only after something that is no part of a name.
_END = re.compile(rf"[{_RIGHT_TO_LEFT}](?= *[–+(:·;]| and | +[0-9]|, +[0-9])")


def in_reading_order(line: str) -> str:
    """The line with a left-to-right mark after each such name.

    Without it, `A – B` shows as `B – A` when both are in Arabic, and a number after a name jumps before it.
    """
    return _END.sub("\\g<0>\N{LEFT-TO-RIGHT MARK}", line)
