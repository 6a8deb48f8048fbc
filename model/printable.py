"""Makes a user's text safe to show."""

import re

# Control characters, marks that reorder a line, and code points that XML or UTF-8 cannot carry.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """The text with each character that could steer a terminal spelled out, as `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_line(text: str) -> str:
    """Line breaks are spelled out too."""
    return printable(text).replace("\n", "\\n")
