"""Which files are no part of a bot, whether they lie in a folder or in an archive."""

import re
import time
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from pathspec import GitIgnoreSpec

from arena.errors import InputError
from arena.text import excerpt, printable

IGNORE_FILE = ".arenaignore"
ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")

_NEVER_WANTED = (
    *(".git", ".hg", ".svn", ".idea/", ".vscode/", ".DS_Store", "Thumbs.db", "__MACOSX/"),
    *("__pycache__/", "*.pyc", ".*_cache/", ".cache/", ".hypothesis/", ".ipynb_checkpoints/"),
    *(".venv/", ".tox/", ".nox/", ".coverage", "*.swp", "*~", "*:Zone.Identifier", "arena.db*"),
    *("._*", "Icon[\r]", "desktop.ini", "~$*", ".*.swo", ".#*", "\\#*#"),
)
# A stranger's patterns are matched on the server, where each * multiplies the time that it takes.
_MOST_PATTERNS = 500
_MOST_STARS = 3
_LONGEST_S = 10.0


def ignore_rules(text: str = "") -> GitIgnoreSpec:
    """`text` is that of an .arenaignore."""
    try:
        return GitIgnoreSpec.from_lines(
            [*map(_as_meant, portable(text).splitlines()), *_NEVER_WANTED]
        )
    except ValueError as error:
        problem = printable(str(error))
        raise InputError(f"{IGNORE_FILE} takes patterns as .gitignore does. {problem}") from error


def wanted_paths(paths: Collection[str], text: str = "", *, environments: bool = True) -> list[str]:
    """Keep those of an archive's files that a walk of the same folder would reach."""
    patterns = [line for line in map(_as_meant, text.splitlines()) if line and line[0] != "#"]
    costly = [each for each in patterns if len(re.findall(r"\*+", each)) > _MOST_STARS]
    for pattern in (*costly, *patterns[_MOST_PATTERNS:]):
        raise InputError(
            f"In an archive, {IGNORE_FILE} may have {_MOST_PATTERNS} patterns with up to "
            f"{_MOST_STARS} wildcards each. {excerpt(pattern)} is past that."
        )
    rules, ends = ignore_rules(text), time.monotonic() + _LONGEST_S
    marks = "|".join(map(re.escape, ENVIRONMENT_MARKS))
    marked = {
        found[1] for p in paths if environments and (found := re.match(rf"(.*?/)({marks})(/|$)", p))
    }

    @lru_cache(256)
    def is_left_out(path: str) -> bool:
        if time.monotonic() > ends:
            raise InputError("The archive has too many paths to sort through. Send fewer files.")
        return path in marked or rules.match_file(path)

    def is_reached(path: str) -> bool:
        folders = (path[: slash.end()] for slash in re.finditer("/", path))
        return not (any(map(is_left_out, folders)) or is_left_out(path))

    return [path for path in paths if is_reached(path)]


def portable(name: str) -> str:
    """macOS may spell an accented letter as two characters, where others use one."""
    return unicodedata.normalize("NFC", name)


def _as_meant(line: str) -> str:
    """Mend the slips with which a pattern would silently match nothing, and let a secret in."""
    pattern = re.sub(r"\s+#\s.*", "", line).lstrip()
    pattern = re.sub(r"""^(["'])(.*)\1\s*$""", r"\2", pattern)  # As cmd's echo leaves it.
    pattern = re.sub(r"\\(?=[\w.*]|$)", "/", pattern)
    return re.sub(r"^(!?)\./", r"\1/", pattern)
