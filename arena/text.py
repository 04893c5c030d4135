"""Making text safe and pleasant to show."""

import re
from collections.abc import Iterable

# Control codes but tab and newline, lone surrogates, and the marks that reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    r"""Spell out whatever a terminal would obey instead of showing: ESC becomes `\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def excerpt(text: str) -> str:
    text = text.strip()
    return f"`{printable(text[:80])}{'…' * (len(text) > 80)}`"


def listed(words: Iterable[object], last: str = "and") -> str:
    """Join words as a sentence does: "a, b and c"."""
    texts = [str(word) for word in words]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}"


def counted(number: int, singular: str, plural: str = "") -> str:
    """Return "1 life" or "1,200 lives"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def seconds(duration_s: float) -> str:
    """Return "250 ms" or "1.5 s", to three figures."""
    if duration_s < 0.9995:
        return f"{duration_s * 1000:.3g} ms"
    return f"{duration_s:.3g} s" if duration_s < 100 else f"{duration_s:,.0f} s"
