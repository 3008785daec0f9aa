"""QR codes, drawn in the page."""

import segno
from markupsafe import Markup


def qr_code(address: str) -> Markup:
    """Black on white in either theme, as not every phone reads the reverse."""
    # Every mask is valid. Trying all eight for the best would take most of the time of a page of codes.
    code = segno.make_qr(address, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, border=3, dark="#000", light="#fff", svgclass="qr"))
