"""Cards in four colours."""

import re

from rich.text import Text

_SUIT_STYLES = {"♥": "red", "♦": "bright_red", "♣": "green", "♠": "bright_blue"}
_CARD = re.compile(r"(?:10|[2-9JQKA])?([♥♦♣♠])")


def coloured(words: str, style: str = "") -> Text:
    """Colour every card and suit symbol in printable text."""
    text = Text(words, style)
    for card in _CARD.finditer(words):
        text.stylize(f"bold {_SUIT_STYLES[card[1]]}", *card.span())
    return text
