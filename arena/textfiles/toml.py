"""Parsing TOML, with the fix for each of the usual slips."""

import re
import tomllib
from pathlib import Path
from typing import Any

from arena.errors import InputError
from arena.text import excerpt
from arena.textfiles.decoding import read_text

_PATH_HINT = "Write a Windows path in single quotes ('C:\\bots') or with forward slashes."
# A double-quoted drive, dot folder or .py file in which a backslash makes a control code.
_MANGLED_PATH = re.compile(r"""[^#']*"([A-Za-z]:|\.\.?|[\w/=-]+(?=[^" ]*\.py))\\[bfnrt]\w""")
_TOML_HINTS = (
    (r"[“”„‘’]", 'Type straight quotes (") in place of curly ones.'),
    (r'"[^"]*\\', _PATH_HINT),
    (r"[\u00a0\u200b\u202f\ufeff]", "It holds an invisible or non-breaking space: retype it."),
    (r"^\s*(//|;)", "A comment starts with #."),
    (r"^\s*[\w-]+\s*:", "Write key = value, with an equals sign."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(#|$)", "Write true or false, in lower case."),
    (r"=\s*\d+(,\d+)+\s*(#|$)", "Write a number without commas, as in 1000 or 1.5."),
    (r"=\s*(?!true|false)[\w./]*[^\W\d]", 'Put text in quotes, as in key = "text".'),
)


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Parse decoded text. An error shows the line, and the fix for the usual slips."""
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(_toml_complaint(str(error), text, source)) from None
    except (RecursionError, ValueError):
        raise InputError(f"{source} holds a value too long or too deeply nested to read.") from None
    # In "C:\bots\new.py" TOML sees a backspace and a newline, and no error.
    for number, line in enumerate(text.split("\n"), start=1):
        if _MANGLED_PATH.match(line[:500]):
            raise InputError(f"{source}, line {number}: {excerpt(line)}. {_PATH_HINT}")
    return table


def _toml_complaint(message: str, text: str, source: str) -> str:
    lines = text.rstrip("\n").split("\n")
    problem, _, position = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1]
    hints = (hint for pattern, hint in _TOML_HINTS if re.search(pattern, line[:500]))
    repeated = problem.startswith(("Cannot overwrite", "Cannot declare"))
    hint = "It is given twice: keep one." if repeated else next(hints, "")
    return f"{source}, line {number}: {problem} in {excerpt(line)}. {hint}".rstrip()
