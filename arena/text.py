"""Making text safe and pleasant to show."""

import re
from collections.abc import Iterable, Sequence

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


def some(words: Iterable[object], most: int = 8, last: str = "and") -> str:
    """List the first few: "a, b and 7 more"."""
    every = list(words)
    rest = [f"{len(every) - most:,} more"] if len(every) > most + 1 else every[most:]
    return listed([*every[:most], *rest], last)


def told_apart(names: Sequence[str]) -> list[str]:
    """Add the seat's number to the name of a bot that has several seats."""
    return [f"{name}#{i}" if names.count(name) > 1 else name for i, name in enumerate(names)]


def counted(number: int, singular: str, plural: str = "") -> str:
    """Return "1 life" or "1,200 lives"."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def seconds(duration_s: float, figures: int = 3) -> str:
    """Return "250 ms", "1.5 s" or "3 min 20 s". Two figures suit a measurement or an estimate."""
    is_rough = figures < 3
    if is_rough and duration_s < 0.0001:
        return "<0.1 ms"
    if (short := float(f"{duration_s:.{figures}g}")) < 60:
        return f"{short * 1000:.9g} ms" if short < 1 else f"{short:.9g} s"
    step = 60 if is_rough and duration_s >= 600 else 1
    minutes, rest = divmod(step * round(duration_s / step), 60)
    parts = zip((*divmod(minutes, 60), rest), ("h", "min", "s"), strict=True)
    return " ".join(f"{number:,} {unit}" for number, unit in parts if number)
