"""Printing. Results go to standard output; notices, progress and errors go to standard error.

Strings are never read as Rich markup, in tables either: style them with `rich.text.Text`.
"""

import codecs
import io
import json
import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.text import Text

from arena.text import printable

_STAND_INS = str.maketrans("♠♥♦♣–—−·…±≈×→←≥≤’‘“”★┌│└─", "SHDC---|.~~x><><''\"\"*/|\\-")
"""One ASCII character each, so that columns stay aligned."""

_SUIT_STYLES = {"♥": "red", "♦": "bright_red", "♣": "green", "♠": "bright_blue"}
_CARD = re.compile(r"(?:10|[2-9JQKA])?([♥♦♣♠])")
_UNBOUNDED_WIDTH = 200


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8, and a terminal a stand-in for what it cannot show."""
    codecs.register_error("arena", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_settled = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_settled else "utf-8", errors="arena")


def _stand_in(error: UnicodeError) -> tuple[bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    text = error.object[error.start : error.end].translate(_STAND_INS)
    return text.encode("ascii", "replace"), error.end


@cache
def console(*, stderr: bool = False) -> Console:
    """The console for results, or for everything else. A table in a pipe is not squeezed."""
    terminal = (sys.stderr if stderr else sys.stdout).isatty()
    width = None if terminal else _UNBOUNDED_WIDTH
    return Console(
        stderr=stderr, width=width, markup=False, emoji=False, highlight=False, force_jupyter=False
    )


def coloured(words: str, style: str = "") -> Text:
    """Colour every card and suit symbol in printable text."""
    text = Text(words, style)
    for card in _CARD.finditer(words):
        text.stylize(f"bold {_SUIT_STYLES[card[1]]}", *card.span())
    return text


def say(text: str | Text = "", style: str = "", *, stderr: bool = False) -> None:
    """Print a paragraph, wrapped between words on a terminal and left whole in a pipe."""
    target = console(stderr=stderr)
    if isinstance(text, str):
        text = Text(printable(text))
    target.print(text, style=style, soft_wrap=not target.is_terminal)


def notice(text: str) -> None:
    """Say something that is no part of the result, so that it is safe beside --json."""
    say(text, "yellow", stderr=True)


def print_error(message: str) -> None:
    # The terminal wraps it, so that a path or a command in it can be copied whole.
    line = Text.assemble(("Error: ", "bold red"), printable(message))
    console(stderr=True).print(line, soft_wrap=True)


def print_json(value: object) -> None:
    """Print one line of JSON, in ASCII whatever the terminal."""
    sys.stdout.write(json.dumps(value, allow_nan=False) + "\n")


def command(*words: object, db: str | None = None, server: str | None = None) -> str:
    """Spell an `arena` command so that it can be pasted, with the user's --server and --db."""
    if server is not None:
        words += ("--server", server) if server else ("--server",)
    return shell_line(["arena", *map(str, words), *(["--db", without_password(db)] if db else [])])


def shell_line(words: Sequence[str]) -> str:
    """On Windows it has the double quotes that cmd.exe and PowerShell both take."""
    if sys.platform != "win32":
        return shlex.join(words)
    quoted = (re.sub(r'(\\*)("|$)', lambda m: 2 * m[1] + 2 * m[2], w) for w in words)
    return " ".join(
        word if re.fullmatch(r"[\w./\\:=-][\w./\\:=@-]*", word) else f'"{inside}"'
        for word, inside in zip(words, quoted, strict=True)
    )


def without_password(db: str) -> str:
    return re.sub(r"(://[^:/@]*:).*@|([?&]password=)[^&]*", _starred, db)


def _starred(found: re.Match[str]) -> str:
    return f"{found[1]}***@" if found[1] else f"{found[2]}***"


def print_hints(hints: Iterable[tuple[str, str]], *, stderr: bool = False) -> None:
    """Print what to do next, as aligned pairs of a purpose and its `command`."""
    pairs = [(printable(purpose), printable(line)) for purpose, line in hints]
    width = max((len(purpose) for purpose, _ in pairs), default=0)
    for purpose, line in pairs:
        text = Text.assemble((f"{purpose:{width}}  ", "dim"), (line, "cyan"))
        console(stderr=stderr).print(text, soft_wrap=True)
