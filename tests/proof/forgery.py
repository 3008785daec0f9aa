"""What somebody who holds a log could do to it, with nothing but the standard library."""

import json
from hashlib import sha256


def lines_of(event):
    return [entry.line for entry in event.log().entries]


def bodies(lines):
    return [json.loads(line)["entry"] for line in lines]


def rehashed(entries):
    """Lines with a sound chain, whatever the entries hold."""
    lines, head = [], "0" * 64
    for seq, entry in enumerate(entries, 1):
        body = json.dumps(entry | {"seq": seq, "prev": head}, separators=(",", ":"), ensure_ascii=False)
        body = body.encode(errors="backslashreplace")
        head = sha256(body).hexdigest()
        lines.append(b'{"hash":"%s","entry":%s}' % (head.encode(), body))
    return lines


def position(entries, tag, nth=0):
    return [entry["seq"] for entry in entries if entry["event"]["type"] == f"{tag}.v1"][nth]
