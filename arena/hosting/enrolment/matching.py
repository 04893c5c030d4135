"""Telling whether someone on a class list is a member already, perhaps under another name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from arena.hosting.enrolment.class_list import Student
from arena.hosting.enrolment.headings import Column, kind_of
from arena.store.competition.accounts import Account

_UNIQUE = (Column.EMAIL, Column.LOGIN, Column.NUMBER)


class Roll:
    def __init__(
        self, members: Iterable[Account], students: Iterable[Student] = (), *, whole: bool = False
    ) -> None:
        """If `students` are the `whole` class, a name that only one of them has is enough."""
        self.by_name_alone: list[str] = []
        """Those who were taken for a member, though no identifier says so."""
        self._bearers = Counter(key for each in students for key in _keys(each))
        self._whole = whole
        self._by_key: defaultdict[str, list[Account]] = defaultdict(list)
        self._taken: set[int] = set()
        for account in members:
            for key in _keys(account):
                self._by_key[key].append(account)

    def claim(self, student: Student) -> Account | None:
        """Return who they are, unless that is unsure. Nobody is returned twice."""
        own = {each.casefold() for each in identifiers(student.details)}
        for key in _keys(student):
            holders = self._by_key.get(key, [])
            if len(holders) != 1 or holders[0].id in self._taken or self._bearers[key] > 1:
                continue
            is_a_name = bool(own) and key not in own
            if (self._whole and is_a_name) or not _differ(student, holders[0], key):
                self._taken.add(holders[0].id)
                self.by_name_alone += [holders[0].member] * is_a_name
                return holders[0]
        return None


def identifiers(details: Mapping[str, str]) -> list[str]:
    return [value for heading, value in details.items() if value and kind_of(heading) in _UNIQUE]


def name_words(person: Student | Account) -> set[str]:
    names = _values(person, Column.NAME, Column.FIRST, Column.LAST)
    return set(re.findall(r"\w+", " ".join(names)))


def _keys(person: Student | Account) -> list[str]:
    keys = [*identifiers(person.details), person.member, *sorted(_values(person, Column.NAME))]
    return list(dict.fromkeys(each.casefold() for each in keys))


def _values(person: Student | Account, *kinds: Column) -> set[str]:
    return {v.casefold() for h, v in person.details.items() if v and kind_of(h) in kinds}


def _differ(student: Student, account: Account, shared: str) -> bool:
    """An address or a login is one person's. A name or a short number may be two people's."""
    if "@" in shared or (shared in _values(student, Column.LOGIN) & _values(account, Column.LOGIN)):
        return False
    pairs = [(_values(student, kind), _values(account, kind)) for kind in _UNIQUE]
    pairs = [pairs[0], pairs[2], *[pairs[1]] * (shared not in pairs[2][0])]
    pairs.append((name_words(student), name_words(account)))
    return any(one and other and not one & other for one, other in pairs)
