"""Reading a class list as a school's systems export it. What is assumed is said in a note."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arena.errors import InputError, did_you_mean
from arena.hosting.enrolment.headings import NAMING, PERSONAL, Column, kind_of, spelt
from arena.hosting.enrolment.names import member_name, team_name
from arena.text import excerpt, listed, some
from arena.textfiles.tables import Table, find_table
from arena.textfiles.workbooks import table_text

NO_TEAMS = "none"
"""In place of a heading: everyone is a team of one."""

_NOT_STUDENTS = re.compile(r"points possible|test student|student, test|.*_previewuser", re.I)
_STAFF = re.compile(
    r"((tas?|instructor|(non-editing |editing)?teacher|teaching assistant|reader|grader|tutor"
    r"|observer|course builder|staff)\b[ ,]*)+",
    re.IGNORECASE,
)
_NO_TEAM = re.compile(
    r"no (groups?|team)|none( yet)?|n/a|tb[acd]|solo|alone|[-–?.]+", re.IGNORECASE
)
_PERHAPS_A_TEAM = re.compile(r"\b(team|group)s?\b")
_PERHAPS_A_MEMBER = re.compile(
    r"\b(partner|teammate|team mate|members)|\b(member|student|name|email) ?\d"
    r"|\b(second|third|other) (team )?(member|student)"
)
_ADDRESS = re.compile(r"[^\s,;<>]{1,64}@[^\s,;<>]+")
_WHO_ELSE = re.compile(r"^who\b|\bwho else|\bworking with")
_ASSIGNMENT = re.compile(
    r"\(\d+\)$|\[total pts|\((real|percentage|letter)\)$|\b(score|points|grade|size)$"
)
"""How gradebooks end the heading of a mark, which may well have "group" in it."""


class Student(NamedTuple):
    member: str
    team: str | None
    details: Mapping[str, str] = {}


@dataclass(frozen=True)
class ClassList:
    students: list[Student]
    notes: list[str]


_Record = tuple[int, list[str]]


def read_class_list(
    data: bytes,
    source: str,
    encoding: str | None = None,
    member_columns: Sequence[str] = (),
    team_column: str | None = None,
) -> ClassList:
    """With several `member_columns`, a row is a whole team."""
    notes: list[str] = []
    text, named = table_text(data, source, encoding, notes.append), set(map(spelt, member_columns))

    def known(headings: list[str]) -> int:
        found = [h for h in headings if spelt(h) in named or kind_of(h)]
        is_enough = len(found) > 1 or any(spelt(h) in named or _names_someone(h) for h in found)
        return len(found) * is_enough

    if (table := find_table(text, source, known)) is None:
        first = excerpt(text.strip().partition("\n")[0])
        raise InputError(
            f"{source} has no column that is known to name a member, such as name or email: it "
            f"begins {first}. Add a header, or name the column with --member-column."
        )
    return ClassList(_Reading(table, member_columns, team_column, notes).students(), notes)


def _names_someone(heading: str) -> bool:
    return kind_of(heading) in (*NAMING, Column.TIME)


class _Reading:
    def __init__(
        self, table: Table, members: Sequence[str], team: str | None, notes: list[str]
    ) -> None:
        self._source, self._headings, self._notes = table.source, table.headings, notes
        self._kinds = [kind_of(heading) for heading in self._headings]
        self._records = [each for each in table.records if self._is_student(each)]
        if not self._records:
            raise InputError(f"{self._source} lists nobody. Put a member on each line.")
        self._keep_last_answers()
        named: list[tuple[int, ...]] = [(self._named(each),) for each in members]
        self._members = named or [self._member_column()]
        is_off = team is not None and spelt(team) == NO_TEAMS
        self._team = None if is_off else self._named(team) if team else self._team_column()
        if not members:
            self._refuse_more_members()

    def students(self) -> list[Student]:
        whole_teams = len(self._members) > 1
        if whole_teams and self._team is None:
            raise self._error("A row is a whole team here. Name its column with --team-column.")
        members = listed(self._heading(*each) for each in self._members)
        team = "none, so everyone is a team of one"
        team = team if self._team is None else self._heading(self._team)
        self._notes.insert(0, f"Column for the member: {members}. Column for the team: {team}.")
        found, lines = [], dict[str, int]()
        for (line, cells), team_named in zip(self._records, self._teams(), strict=True):
            given = [_joined(cells, each) for each in self._members]
            if whole_teams:  # An answer may list several addresses.
                given = [one for each in given for one in _ADDRESS.findall(each) or [each]]
            if whole_teams and any(given):
                given = [each for each in given if each]
            details = {} if whole_teams else self._details(cells)
            for member in given:
                try:
                    found.append(Student(member_name(member), team_named, details))
                except InputError as error:
                    raise self._error(str(error), line) from None
                if (key := found[-1].member.casefold()) in lines:
                    raise self._error(
                        f"{member} is also on line {lines[key]}. If they are two people, tell "
                        "them apart, say with a column of student numbers.",
                        line,
                    )
                lines[key] = line
        return found

    def _is_student(self, record: _Record) -> bool:
        line, cells = record
        roles = " ".join(cells[at] for at in self._of_kind(Column.ROLE))
        naming = [cells[at] for at in self._of_kind(*NAMING)]
        naming.append(_joined(cells, self._of_kind(Column.FIRST) + self._of_kind(Column.LAST)))
        filled = [cell for cell in cells if cell]
        if not any(naming) and all(each.endswith(("Posting", "Muted")) for each in filled):
            why = filled[0]
        elif _STAFF.fullmatch(roles.strip()):
            why = f"{next(filter(None, naming), '')}, {roles}"
        elif not (why := next(filter(_NOT_STUDENTS.fullmatch, naming), "")):
            return True
        self._notes.append(f"Line {line} is no student, and gets no token: {excerpt(why)}.")
        return False

    def _keep_last_answers(self) -> None:
        """A form can be sent twice, and its export is in the order of sending."""
        who = self._of_kind(Column.EMAIL, Column.LOGIN)[:1]
        if not (who and self._of_kind(Column.TIME)):
            return
        last = {cells[who[0]].casefold() or line: line for line, cells in self._records}
        if earlier := sorted({line for line, _ in self._records} - set(last.values())):
            self._notes.append(
                f"A later answer from the same address replaces line {some(earlier)}."
            )
            self._records = [each for each in self._records if each[0] not in earlier]

    def _member_column(self) -> tuple[int, ...]:
        """Take the best that tells everyone apart. One that is called just `name` comes first."""
        plain = [at for at in self._of_kind(Column.NAME) if spelt(self._headings[at]) == "name"]
        choices: list[tuple[int, ...]] = [(at,) for at in (*plain, *self._of_kind(*NAMING))]
        if all(pair := [self._of_kind(Column.FIRST), self._of_kind(Column.LAST)]):
            choices.append((pair[0][0], pair[1][0]))
        if not choices:
            raise self._error(
                f"None of {self._heading(*range(len(self._headings)))} is known to name a "
                "member. Name the column with --member-column."
            )

        def tells_apart(columns: tuple[int, ...]) -> bool:
            values = {_joined(cells, columns).casefold() for _, cells in self._records}
            return len(values - {""}) == len(self._records)

        chosen = next(filter(tells_apart, choices), choices[0])
        self._refuse_one_person_twice()
        return chosen

    def _refuse_more_members(self) -> None:
        """A form may ask one student for the whole team."""
        headings, personal = [*map(spelt, self._headings)], self._of_kind(*PERSONAL)
        known = {cells[at].casefold() for _, cells in self._records for at in personal[:1]}
        known |= {_joined(cells, self._members[0]).casefold() for _, cells in self._records}
        columns = {*self._resembling(_PERHAPS_A_MEMBER), *self._resembling(_WHO_ELSE)}
        columns |= {at for at in self._of_kind(*NAMING) if headings[at] in headings[:at]}
        others = [
            at
            for at in sorted(columns)
            if at != self._team
            if {cells[at].casefold() for _, cells in self._records} - known - {""}
        ]
        if others:
            raise self._error(
                f"{self._heading(*others)} may hold more members. Name each column of members, "
                "or the only one, with --member-column."
            )

    def _refuse_one_person_twice(self) -> None:
        for at in self._of_kind(Column.EMAIL):
            lines: dict[str, int] = {}
            for line, cells in self._records:
                if "@" in cells[at] and lines.setdefault(cells[at].casefold(), line) != line:
                    first = lines[cells[at].casefold()]
                    raise self._error(f"{cells[at]} is also on line {first}. Keep one.", line)

    def _team_column(self) -> int | None:
        known = self._of_kind(Column.TEAM)
        for words in (("team",), ("team name", "teams"), ("group name",)):
            known = [at for at in known if spelt(self._headings[at]) in words] or known
        if len(known) == 1:
            return known[0]
        if unsure := known or self._resembling(_PERHAPS_A_TEAM):
            raise self._error(
                f"The teams may be in {self._heading(*unsure, last='or')}. Name the column with "
                f"--team-column, or give --team-column {NO_TEAMS}."
            )
        return None

    def _teams(self) -> Iterator[str | None]:
        given = [("" if self._team is None else cells[self._team]) for _, cells in self._records]
        if vague := sorted(set(filter(_NO_TEAM.fullmatch, given))):
            self._notes.append(f"Taken to mean no team: {some(vague)}.")
            given = ["" if each in vague else each for each in given]
        self._note_teams_across_sections(given)
        if self._team is not None and spelt(self._headings[self._team]) == "groups":
            given = list(self._smallest_groups(given))
        spellings: dict[str, str] = {}
        for (line, _), each in zip(self._records, given, strict=True):
            try:
                name = team_name(re.sub(r" ?[:/\\=] ?", "-", each)) if each else None
            except InputError as error:
                raise self._error(str(error), line) from None
            if name and name.casefold() not in spellings and name != each:
                self._notes.append(f"The team {each} is called {name}, as a bot's name must be.")
            if name and (first := spellings.setdefault(name.casefold(), each)) != each:
                self._notes.append(f"Line {line}: {each} is taken to be the team {first}.")
            yield name

    def _note_teams_across_sections(self, teams: list[str]) -> None:
        sections = defaultdict[str, set[str]](set)
        for at in self._of_kind(Column.KEPT):
            if spelt(self._headings[at]).startswith("section"):
                for (_, cells), team in zip(self._records, teams, strict=True):
                    sections[team].add(cells[at])
        if mixed := [team for team, own in sections.items() if team and len(own) > 1]:
            self._notes.append(f"With members from different sections: {some(mixed)}.")

    def _smallest_groups(self, cells: list[str]) -> Iterator[str]:
        """Moodle lists all of a student's groups. One that holds a whole other one is no team."""
        groups = [[name for name in cell.split(", ") if name] for cell in cells]
        held = defaultdict[str, set[int]](set)
        for row, own in enumerate(groups):
            for name in own:
                held[name].add(row)
        larger = {name for own in groups for name in own if any(held[name] > held[n] for n in own)}
        if larger:
            self._notes.append(f"{some(sorted(larger))}: no team, since smaller groups are in it.")
        for (line, _), own in zip(self._records, groups, strict=True):
            if len(left := [name for name in own if name not in larger]) > 1:
                raise self._error(f"The member is in both {listed(left)}. Keep one.", line)
            yield "".join(left)

    def _details(self, cells: list[str]) -> dict[str, str]:
        columns = {*self._of_kind(*PERSONAL), *self._members[0]} - {self._team}
        return {self._headings[at]: cells[at] for at in sorted(columns)}

    def _of_kind(self, *kinds: Column) -> list[int]:
        return [at for kind in kinds for at, each in enumerate(self._kinds) if each is kind]

    def _resembling(self, pattern: re.Pattern[str]) -> list[int]:
        return [
            at
            for at, heading in enumerate(map(spelt, self._headings))
            if pattern.search(heading) and not (kind_of(heading) or _ASSIGNMENT.search(heading))
            if any(cells[at] for _, cells in self._records)
        ]

    def _named(self, heading: str) -> int:
        for at, each in enumerate(self._headings):
            if spelt(each) == spelt(heading):
                return at
        every = f" It has {self._heading(*range(len(self._headings)))}."
        hint = did_you_mean(heading, self._headings) or every
        raise self._error(f"There is no column {heading[:80]!r}.{hint}")

    def _heading(self, *columns: int, last: str = "and") -> str:
        return some((excerpt(self._headings[at]) for at in columns), 12, last)

    def _error(self, problem: str, line: int | None = None) -> InputError:
        return InputError(f"{self._source}{f', line {line}' if line else ''}: {problem}")


def _joined(cells: list[str], columns: Iterable[int]) -> str:
    return " ".join(filter(None, (cells[at] for at in columns)))
