"""Checking the names of members and teams."""

import unicodedata

from arena.bots.source.samples import games_by_sample
from arena.bots.source.spec import check_name
from arena.errors import InputError
from arena.text import printable

_LONGEST_MEMBER = 200


def member_name(given: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(given.split()))
    if len(name) > _LONGEST_MEMBER or printable(name) != name or not any(map(str.isalnum, name)):
        raise InputError(
            f"A member cannot be called {name[:80]!r}. Give a name, an address or a student "
            f"number, of 1 to {_LONGEST_MEMBER} printable characters."
        )
    return name


def team_name(given: str) -> str:
    try:
        name = check_name(" ".join(given.split()))
    except InputError as error:
        raise InputError(f"A team's name is also its bot's. {error}") from None
    if name.casefold() in games_by_sample():
        raise InputError(f"{name} is the name of a sample bot. Give the team another.")
    return name
