"""Putting members in teams, and giving and ending their tokens."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from arena.bots.source.samples import games_by_sample
from arena.bots.source.spec import MAX_NAME_LENGTH, name_from
from arena.errors import InputError, did_you_mean
from arena.hosting.change import Change
from arena.hosting.enrolment.class_list import ClassList, Student
from arena.hosting.enrolment.matching import Roll, identifiers, name_words
from arena.store.competition.accounts import (
    Account,
    Enrolment,
    Issued,
    find_member,
    issue_tokens,
    list_members,
    revoke_token,
)
from arena.store.competition.teams import (
    Team,
    bot_names,
    list_teams,
    standing_teams,
    teams_that_submitted,
)
from arena.store.engine.database import Database
from arena.text import counted, some
from arena.textfiles.tables import csv_text


def enrolling(
    database: Database,
    wanted: ClassList,
    what: str,
    *,
    is_whole_class: bool = True,
    replace: bool = False,
    anonymous: bool = False,
) -> Change[list[Issued]]:
    """With `replace`, the class becomes just this list. Otherwise it is added to."""
    plan = _Plan(database, wanted.students, replace, anonymous)
    effects = [*wanted.notes, *plan.effects(), *(plan.of_the_absent() if is_whole_class else ())]

    def make() -> list[Issued]:
        for account in plan.absent if replace else ():
            revoke_token(database, account.member, remove=True)
        return issue_tokens(database, plan.enrolments)

    return Change(what, effects, make)


def appointing(database: Database, member: str, *, admin: bool) -> Change[list[Issued]]:
    power = "read everything" + ", and change teams, deadlines and grades in the browser" * admin
    make = partial(issue_tokens, database, [Enrolment(member, None, admin=admin)])
    return Change(f"Issue an organiser's token to {member}", [f"{member} can {power}."], make)


def revoking(database: Database, member: str) -> Change[None]:
    account = find_member(database, member)
    if account.revoked_at:
        raise InputError(f"The token of {account.member} is revoked already.")
    effects = [f"The token of {account.member} is revoked, and their browsers are signed out."]
    if team := account.team:
        others = [a for a in list_members(database) if a.team == team and not a.revoked_at]
        if len(others) == 1 and team not in teams_that_submitted(database):
            effects.append(f"{team.name} has no other token and sent nothing, so it gets no grade.")
    make = partial(revoke_token, database, account.member)
    return Change(f"Revoke the token of {account.member}", effects, make)


def replacing(database: Database, member: str) -> Change[list[Issued]]:
    account = find_member(database, member)
    team = account.team.name if account.team else None
    again = Enrolment(account.member, team, account.details, account.admin)

    def make() -> list[Issued]:
        revoke_token(database, account.member)
        return issue_tokens(database, [again])

    effects = [
        f"The token issued on {account.issued_at:%d %b %Y at %H:%M:%S} UTC stops working, and "
        f"the browsers of {account.member} are signed out.",
        "Entries and grades stay as they are.",
    ]
    return Change(f"Replace the token of {account.member}", effects, make)


def tokens_csv(issued: Sequence[Issued]) -> str:
    return csv_text([("name", "team", "token"), *issued])


class _Plan:
    def __init__(
        self, database: Database, students: Sequence[Student], replace: bool, anonymous: bool
    ) -> None:
        self._replace, self._anonymous = replace, anonymous
        self._members = list_members(database)
        self._with_work = teams_that_submitted(database)
        self._standing = {team.name.casefold(): team for team in standing_teams(database)}
        self._sizes = Counter(each.team for each in self._members)
        self._member_names = {each.member.casefold() for each in self._members}
        names = {name.casefold() for name in bot_names(database)}
        named = {each.team.casefold(): each.team for each in students if each.team}
        for key in (names & named.keys()) - {t.name.casefold() for t in list_teams(database)}:
            raise InputError(
                f"The database already has a bot called {named[key]}. Rename the team."
            )
        self._named = named.keys()
        self._team_names = {*names, *named, *games_by_sample()}
        self._revealing: list[str] = []
        self._remarks: list[str] = []
        self._placed: list[tuple[Enrolment, Account | None]] = []
        roll = Roll(self._members, students, whole=replace)
        for student in students:
            self._place(student, roll.claim(student))
        if same := some(roll.by_name_alone):
            self._remarks.append(f"Taken for the members of the same names: {same}.")
        present = {account.id for _, account in self._placed if account}
        self.absent = [each for each in self._members if each.team and each.id not in present]
        self.enrolments = [enrolment for enrolment, _ in self._placed]

    def effects(self) -> Iterator[str]:
        new = [each for each, was in self._placed if was is None or was.revoked_at]
        kept = len(self._placed) - len(new)
        yield f"Tokens for {counted(len(new), 'member')}{f'; {kept} had one already' * bool(kept)}."
        sizes = Counter(each.team for each in self.enrolments if each.team)
        if fresh := [name for name in sizes if name.casefold() not in self._standing]:
            most = max(sizes[name] for name in fresh)
            teams = [team.name for team in self._standing.values()]
            hint = did_you_mean(fresh[0], teams) if len(fresh) == 1 else ""
            yield (
                f"{counted(len(fresh), 'new team')}, of up to {counted(most, 'member')}: "
                f"{some(fresh)}.{hint}"
            )
        for each in new:
            if team := self._standing.get(str(each.team).casefold()):
                theirs = [m.member for m in self._members if m.team == team]
                if others := [name for name in theirs if name != each.member]:
                    yield f"{each.member} joins {some(others)} in {team.name}."
        yield from self._remarks
        if self._revealing:
            yield (
                f"Teams' names are public, and these tell who the member is: "
                f"{some(self._revealing)}. To number teams of one instead: --replace --anonymous"
            )

    def of_the_absent(self) -> Iterator[str]:
        if absent := some(each.member for each in self.absent):
            yield (
                f"Not on this list, and so left without a token or a grade: {absent}."
                if self._replace
                else f"Not on this list, and kept as they are: {absent}. --replace removes them."
            )
        left = {str(each.team).casefold() for each in self.enrolments}
        for team in self._with_work if self._replace else ():
            if team.name.casefold() not in left:
                yield f"{team.name} has no member left. Its entries play on until it is retired."

    def _place(self, student: Student, was: Account | None) -> None:
        if was and was.team is None and not was.revoked_at:
            self._remarks.append(f"{was.member} is an organiser, and joins no team.")
            return
        member = was.member if was else self._unlike_the_rest(student)
        team = student.team or self._team_of_one(member, was)
        if student.team and name_words(student) == set(re.findall(r"\w+", team.casefold())):
            self._revealing.append(team)
        if was and was.team and was.team.name.casefold() != team.casefold():
            self._move(was, was.team, team)
        details = {**(was.details if was else {})}
        details |= {k: v for k, v in student.details.items() if v or k not in details}
        self._placed.append((Enrolment(member, team, details), was))

    def _move(self, account: Account, old: Team, new: str) -> None:
        remark = f"{account.member} moves from {old.name} to {new}"
        if old not in self._with_work:
            self._remarks.append(f"{remark}.")
        elif self._replace or account.revoked_at:
            self._remarks.append(f"{remark}, and gets its grade. {old.name} keeps its entries.")
        else:
            raise InputError(
                f"{account.member} is in {old.name}, which has submitted, and would move to {new}. "
                "If this list is the whole class, add --replace. Or revoke their token first."
            )

    def _unlike_the_rest(self, student: Student) -> str:
        member = student.member
        if member.casefold() in self._member_names:
            member = f"{member} ({next(iter(identifiers(student.details)), 'another')})"
            self._remarks.append(f"There is another {student.member}, so this one is {member}.")
        self._member_names.add(member.casefold())
        return member

    def _team_of_one(self, member: str, was: Account | None) -> str:
        # Every page shows a team's name, so it must not give away a whole e-mail address.
        stem = "team" if self._anonymous else name_from(member.partition("@")[0])
        short = stem[: MAX_NAME_LENGTH - 5].strip()
        if was and (team := was.team):
            is_alone = self._sizes[team] == 1 and team.name.casefold() not in self._named
            is_so_named = team.name == stem or re.fullmatch(rf"{re.escape(short)}-\d+", team.name)
            stays = is_alone and (is_so_named or team in self._with_work)
            if stays or not (self._replace or (was.revoked_at and not is_alone)):
                return team.name
        numbered = (f"{short}-{n}" for n in itertools.count(2 - self._anonymous))
        names = itertools.chain([] if self._anonymous else [stem], numbered)
        name = next(each for each in names if each.casefold() not in self._team_names)
        self._team_names.add(name.casefold())
        if not self._anonymous:
            self._revealing.append(name)
        return name
