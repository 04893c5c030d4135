"""Checking the names of members and teams, given singly or in a class list."""

import unicodedata
from pathlib import Path

from arena.bots.source.samples import games_by_sample
from arena.bots.source.spec import check_name, name_from
from arena.errors import InputError
from arena.store.competition.accounts import Enrolment
from arena.text import printable
from arena.textfiles.decoding import NAME_THE_ENCODING, read_text
from arena.textfiles.tables import parse_table

_LONGEST_MEMBER = 200


def enrol(member: str, team: str | None) -> Enrolment:
    """With no team named, a member is a team of one."""
    member = member_name(member)
    # Every page shows a team's name, so it must not give away a whole e-mail address.
    name = " ".join((team or name_from(member.partition("@")[0])).split())
    try:
        name = check_name(name)
    except InputError as error:
        raise InputError(f"A team's name is also its bot's. {error}") from None
    if name.casefold() in games_by_sample():
        raise InputError(f"{name} is the name of a sample bot. Give the team another.")
    return Enrolment(member, name)


def member_name(given: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(given.split()))
    if len(name) > _LONGEST_MEMBER or printable(name) != name or not any(map(str.isalnum, name)):
        raise InputError(
            f"A member cannot be called {name[:80]!r}. Give a name, an address or a student "
            f"number, of 1 to {_LONGEST_MEMBER} printable characters."
        )
    return name


def read_class_list(path: Path, encoding: str | None = None) -> list[Enrolment]:
    """Read a table with a column `name`, and perhaps `team`."""
    enrolled: list[Enrolment] = []
    line_of_member: dict[str, int] = {}
    first_of_team: dict[str, tuple[int, bool]] = {}
    text = read_text(path, encoding=encoding, remedy=NAME_THE_ENCODING)
    for line, cells in parse_table(text, str(path), ["name"], ["team"]):
        try:
            enrolment = enrol(cells["name"], cells["team"])
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
        if (first := line_of_member.setdefault(enrolment.member.casefold(), line)) != line:
            raise InputError(
                f"{path}, line {line}: {enrolment.member} is also on line {first}. If they are "
                "two people, tell them apart, say with a student number."
            )
        named = bool(cells["team"])
        first, was_named = first_of_team.setdefault(str(enrolment.team).casefold(), (line, named))
        if first != line and not (named and was_named):
            raise InputError(
                f"{path}, line {line}: {enrolment.member} would share the team {enrolment.team} "
                f"with line {first}, though one of them names no team. Give both a team."
            )
        enrolled.append(enrolment)
    if not enrolled:
        raise InputError(f"{path} lists nobody. Put one member on each line below the header.")
    return enrolled
