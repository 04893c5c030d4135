"""The failures that reach a user as one plain message, never as a traceback."""

from collections.abc import Iterable
from os.path import splitext


class ArenaError(Exception):
    """Something went wrong that is not the user's input. The command exits with 1."""


class InputError(ArenaError):
    """The user's input is wrong; the message names the cause and the likely fix. Exit status 2."""


DOCTOR = "To check the set-up: arena doctor"


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean X?" for the nearest of `known`, or "" when none is near."""
    import difflib  # Every bot process imports this module, and few of them get here.

    # An ending that two file names share does not make them alike.
    stem, ending = splitext(word.lower())  # noqa: PTH122
    for near in difflib.get_close_matches(stem + ending, list(known)):
        if not near.endswith(ending) or difflib.get_close_matches(
            stem, [near.removesuffix(ending)]
        ):
            return f" Did you mean {near}?"
    return ""
