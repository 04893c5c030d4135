"""What the columns of schools' exports mean."""

import re
from enum import Enum, auto


class Column(Enum):
    EMAIL = auto()
    LOGIN = auto()
    NUMBER = auto()
    NAME = auto()
    FIRST = auto()
    LAST = auto()
    KEPT = auto()
    """It names nobody, but a gradebook may want it back."""
    TEAM = auto()
    ROLE = auto()
    TIME = auto()


NAMING = (Column.EMAIL, Column.LOGIN, Column.NUMBER, Column.NAME)
"""Those that can name a member, the best first."""
PERSONAL = (*NAMING, Column.FIRST, Column.LAST, Column.KEPT)

_HEADINGS = {
    Column.EMAIL: "email, e mail, email address, e mail address, mail",
    Column.LOGIN: "username, user name, login, login id, sis login id, identifier, "
    "roster identifier",
    Column.NUMBER: "student id, sid, id number, sis user id, user id, student number",
    Column.NAME: "name, full name, student, student name, member, member name, your name",
    Column.FIRST: "first name, firstname, given name",
    Column.LAST: "last name, lastname, surname, family name",
    Column.KEPT: "id, canvas user id, integration id, root account, section, sections, "
    "github username, github id",
    Column.TEAM: "team, team name, teams, group name, group, groups, group code",
    Column.ROLE: "role, roles",
    Column.TIME: "timestamp",
}
_KINDS = {heading: kind for kind, known in _HEADINGS.items() for heading in known.split(", ")}


def spelt(heading: str) -> str:
    return " ".join(re.sub("[_-]", " ", heading).casefold().strip("#*:? ").split())


def kind_of(heading: str) -> Column | None:
    return _KINDS.get(spelt(heading))
