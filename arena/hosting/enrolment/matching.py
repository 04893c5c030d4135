"""Telling whether someone on a class list is a member already, perhaps under another name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from arena.hosting.enrolment.class_list import Student
from arena.hosting.enrolment.headings import Column, kind_of
from arena.store.competition.accounts import Account

_UNIQUE = (Column.EMAIL, Column.LOGIN, Column.NUMBER)


class Roll:
    def __init__(self, members: Iterable[Account]) -> None:
        self._by_key: defaultdict[str, list[Account]] = defaultdict(list)
        self._taken: set[int] = set()
        for account in members:
            for key in _keys(account):
                self._by_key[key].append(account)

    def claim(self, student: Student) -> Account | None:
        """Return who they are, unless that is unsure. Nobody is returned twice."""
        for key in _keys(student):
            if len(holders := self._by_key.get(key, [])) == 1:
                account = holders[0]
                if account.id not in self._taken and not _differ(student, account, key):
                    self._taken.add(account.id)
                    return account
        return None


def identifiers(details: Mapping[str, str]) -> list[str]:
    return [value for heading, value in details.items() if value and kind_of(heading) in _UNIQUE]


def name_words(person: Student | Account) -> set[str]:
    names = _values(person, Column.NAME, Column.FIRST, Column.LAST)
    return set(re.findall(r"\w+", " ".join(names)))


def _keys(person: Student | Account) -> list[str]:
    keys = [person.member.casefold(), *(each.casefold() for each in identifiers(person.details))]
    return list(dict.fromkeys(keys))


def _values(person: Student | Account, *kinds: Column) -> set[str]:
    return {v.casefold() for h, v in person.details.items() if v and kind_of(h) in kinds}


def _differ(student: Student, account: Account, shared: str) -> bool:
    """An address is one person's. A name may be two people's, and so may a short number."""
    if "@" in shared:
        return False
    pairs = [(_values(student, kind), _values(account, kind)) for kind in _UNIQUE]
    pairs = [pairs[0], pairs[2], *[pairs[1]] * (shared not in pairs[2][0])]
    pairs.append((name_words(student), name_words(account)))
    return any(one and other and not one & other for one, other in pairs)
