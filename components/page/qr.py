"""A link as a QR code."""

import io

import segno

from core.checks import InputError
from core.language import tr

# A denser code cannot be scanned from across a room.
LONGEST_LINK = 1200


def qr_svg(link: str) -> str:
    size = len(link.encode())
    if not 0 < size <= LONGEST_LINK:
        raise InputError(
            tr(
                "A QR code holds a link of 1 to {most:,} characters, and this one has {size:,}. "
                "Copy the link instead.",
                most=LONGEST_LINK,
                size=size,
            )
        )
    picture = io.BytesIO()
    code = segno.make_qr(link, error="l")
    code.save(picture, kind="svg", dark="#000", light="#fff", omitsize=True, xmldecl=False)
    return picture.getvalue().decode()
