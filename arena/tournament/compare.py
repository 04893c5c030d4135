"""Is NEW better than OLD? They swap seats on each deal until that is sure."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from arena.errors import InputError
from arena.ratings.comparison import Comparison, check_margin
from arena.referee.job import Played, Setup
from arena.store.bots import Version
from arena.store.engine.database import Database
from arena.store.faults import fault_summary, faults_json
from arena.store.model_usage import usage_as_json
from arena.store.recording import recorded_results
from arena.store.tournaments import Kind, Tournament, create_tournament, reopen_tournament
from arena.tournament.field import Entry, distinct, enter
from arena.tournament.resolve import Resolved
from arena.tournament.rivals import DISMISSED, Rivals
from arena.tournament.run import Run, Stage

DEFAULT_MAX_MATCHES = 20_000
_BLOCKS_A_QUERY = 5000
_NEWS = 1.02
"""While it plays, the interval is worked out again once the blocks have grown by this factor."""


@dataclass(frozen=True)
class ComparePlan:
    asked: Resolved
    opponents: Sequence[Entry]
    margin_elo: float

    @property
    def notes(self) -> list[str]:
        new, old = self.asked.bots[:2]
        notes = self.asked.notes([new, old, *self.opponents])
        if new.identity == old.identity:
            notes.append(f"{new.typed} and {old.typed} are the very same bot.")
        return notes

    def store(self, database: Database) -> "CompareRun":
        # OLD goes first, so that of two new files with one name it gets the lower number.
        entries = [self.asked.bots[1], self.asked.bots[0], *self.opponents]
        old, new, *opponents = enter(database, entries, as_latest=False)
        settings: dict[str, Any] = {"new": new.id, "old": old.id, "margin_elo": self.margin_elo}
        settings["max_matches"] = self.asked.request.matches or DEFAULT_MAX_MATCHES
        stored = store_unrated(database, self.asked, Kind.COMPARE, [new, old], opponents, settings)
        return CompareRun(database, stored, self.asked.conditions.setup)


def plan_comparison(asked: Resolved, margin_elo: float | None = None) -> ComparePlan:
    """The bots are NEW, OLD and then any opponents. Nothing is stored."""
    return ComparePlan(asked, distinct(asked.bots[2:]), check_margin(margin_elo))


def store_unrated(
    database: Database,
    asked: Resolved,
    kind: Kind,
    rivals: Sequence[Version],
    opponents: Sequence[Version],
    settings: Mapping[str, Any],
) -> Tournament:
    setup = asked.conditions.setup
    return create_tournament(
        database,
        game=setup.game,
        clock=setup.clock,
        seed=asked.seed,
        schedule=kind.value,
        settings={**asked.conditions.settings, **settings, "against": [v.id for v in opponents]},
        entrant_ids=[*dict.fromkeys(version.id for version in (*rivals, *opponents))],
        planned=None,
        rated=False,
        kind=kind,
    )


class CompareRun(Run):
    """A comparison, stored as an unrated tournament. A resumed one first reads what it has."""

    stops_early = True

    def __init__(
        self, database: Database, tournament: Tournament, setup: Setup, most: int | None = None
    ) -> None:
        """`most` is a new limit on its matches, under which an undecided one goes on."""
        settings = tournament.settings
        if "new" not in settings:
            raise InputError(
                f"Comparison {tournament.id} was begun by a release that seated the bots "
                "differently, so it cannot be resumed. Start it again."
            )
        self._rivals = Rivals(setup.game, settings["new"], settings["old"], settings["against"])
        super().__init__(database, tournament, setup, self._rivals.block_size, 0)
        versions = {version.id: version for version in self.entrants}
        self.new, self.old = versions[settings["new"]], versions[settings["old"]]
        self.margin_elo: float = settings["margin_elo"]
        self.test = Comparison(self.margin_elo)
        self.matches = 0
        """How many the verdict rests on. Those that workers had played beyond are not kept."""
        self._least: int = settings.get("min_matches", 0)
        self._known = (0, self.test.difference())
        self._read_recorded()
        if most and not self._settled:
            if most <= self.matches:
                raise InputError(
                    "--max-matches counts the whole run, which has played that many already. "
                    "Give a higher number."
                )
            self.tournament = reopen_tournament(database, tournament.id, {"max_matches": most})
        self.total = self.tournament.settings["max_matches"]

    @property
    def opponents(self) -> list[Version]:
        """Those who are at the table now."""
        return [version for version in self.entrants if version.id in self._rivals.opponents]

    @property
    def _settled(self) -> bool:
        return self.test.decided and self.matches >= self._least

    def stages(self) -> Iterator[Stage]:
        while not self._settled and self.matches < self.total:
            size = self.block_size = self._rivals.block_size
            count = -((self.matches - self.total) // size)
            numbers = range(self.test.blocks, self.test.blocks + count)
            blocks = (self._rivals.block(self.tournament.seed, number) for number in numbers)
            yield Stage([blocks], self.matches + count * size)

    def take(self, played: list[Played]) -> list[Played]:
        seated = self._rivals.opponents
        self._hear([[seat.place for seat in each.record.seats] for each in played])
        dismissed = seated != self._rivals.opponents
        if dismissed and not self._settled:
            self.notify(DISMISSED)
        self.enough = self._settled or dismissed
        return played

    def expected(self) -> int:
        needed = max(self.test.blocks_needed() * self.block_size, self._least)
        return round(min(needed, self.total))

    def remark(self) -> str:
        if self.test.blocks > _NEWS * self._known[0]:
            self._known = (self.test.blocks, self.test.difference())
        return self._known[1].in_words()

    def conclusion(self) -> dict[str, object]:
        found = {"new": self.new.id, "old": self.old.id, "verdict": self.test.verdict.value}
        return found | self.test.difference()._asdict()

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        gap = self.test.difference()._asdict()
        return {
            "verdict": self.test.verdict.value,
            **{key: None if elo is None else round(elo, 2) for key, elo in gap.items()},
            "matches": self.matches,
            "margin": self.margin_elo,
            "new": {"bot": self.new.name, "version": self.new.number},
            "old": {"bot": self.old.name, "version": self.old.number},
            "tournament": self.tournament.id,
            "finished": self.tournament.finished_at is not None,
            "faults": faults_json(fault_summary(self.database, self.tournament.id)),
            "tokens": usage_as_json(self.database, self.tournament.id),
        }

    def _hear(self, places: Sequence[Sequence[int]]) -> None:
        self.test.add_block(self._rivals.hear(self.tournament.seed, self.test.blocks, places))
        self.matches += len(places)

    def _read_recorded(self) -> None:
        """Blocks are recorded whole and in order."""
        while self.matches < self.tournament.matches:
            numbers = range(self.test.blocks, self.test.blocks + _BLOCKS_A_QUERY)
            results = recorded_results(self.database, self.tournament.id, numbers)
            if not results:
                return
            for _, block in itertools.groupby(results, attrgetter("block")):
                self._hear([each.places for each in block])
