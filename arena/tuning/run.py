"""Tuning a bot: candidates play each other, and the winner then meets the bot as it was."""

import math
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from arena.bots.source.bot_toml import declared_ranges
from arena.bots.source.snapshot import Program, unpack
from arena.bots.source.spec import parse_params, spell_params, with_params
from arena.errors import ArenaError
from arena.games.chance import derive
from arena.ratings.comparison import Verdict, check_margin
from arena.referee.job import Played, Setup
from arena.store.engine.database import Database
from arena.store.model_usage import usage_as_json
from arena.store.tournaments import (
    Kind,
    Tournament,
    add_entrants,
    finish_tournament,
    get_tournament,
    load_rounds,
    pause_tournament,
    reopen_tournament,
    store_round,
)
from arena.tournament import compare
from arena.tournament.compare import CompareRun, store_unrated
from arena.tournament.field import Entry, distinct, enter
from arena.tournament.request import MOST_MATCHES
from arena.tournament.resolve import Resolved
from arena.tournament.rivals import DISMISSED, Rivals
from arena.tournament.run import OnProgress, Run, Stage
from arena.tuning.findings import SETTING, Findings
from arena.tuning.ranges import Range, read_ranges
from arena.tuning.search import Duel, Pair, Search
from arena.workers.contract import Workers

DEFAULT_MAX_MATCHES = 8000
_SEARCH_SHARE = 0.75
_LEAST_CHECKED = 1 / 6
"""The last comparison plays this share of the search's matches or more, to measure the gain."""
_KEEP_EVERY_S = 2.0
_KEYS = (-1, -2)
"""The two candidates' keys in the seatings, which no stored version has."""


@dataclass(frozen=True)
class TunePlan:
    asked: Resolved
    opponents: Sequence[Entry]
    ranges: Sequence[Range]
    margin_elo: float

    @property
    def notes(self) -> list[str]:
        notes = self.asked.notes([self.asked.bots[0], *self.opponents])
        return notes + [each.note for each in self.ranges if each.note]

    def store(self, database: Database) -> "TuneRun":
        bot, request = self.asked.bots[0], self.asked.request
        old, *opponents = enter(database, [bot, *self.opponents], as_latest=False)
        settings: dict[str, Any] = {"old": old.id, "typed": bot.typed, "ranges": self.ranges}
        settings |= {"margin_elo": self.margin_elo, "budget": request.matches}
        stored = store_unrated(database, self.asked, Kind.TUNE, [old], opponents, settings)
        return TuneRun(database, stored, self.asked.conditions.setup)


def plan_tuning(asked: Resolved, params: Sequence[str], margin_elo: float | None) -> TunePlan:
    """The bots are the one to tune and then any opponents. Nothing is stored."""
    program = asked.bots[0].program
    ranges = read_ranges(params, declared_ranges(unpack(program.snapshot.archive)))
    longest = {each.name: max(each.values, key=lambda v: len(repr(v))) for each in ranges}
    parse_params(spell_params({**program.params, **longest}))  # Any winner must fit in a BOT.
    return TunePlan(asked, distinct(asked.bots[1:]), ranges, check_margin(margin_elo))


class _Check(CompareRun):
    """The winner against the bot as it was."""

    def given_params(self) -> dict[int, tuple[str, Collection[str]]]:
        return {}  # The search has told of any that no candidate read.


class TuneRun(Run):
    """The search's duels are stored as rounds. Only the last comparison stores whole matches."""

    stops_early = True

    def __init__(
        self, database: Database, tournament: Tournament, setup: Setup, most: int | None = None
    ) -> None:
        """`most` is a new limit on the matches of both parts together."""
        settings = tournament.settings
        self._rivals = Rivals(setup.game, *_KEYS, settings["against"])
        super().__init__(database, tournament, setup, self._rivals.block_size, 0)
        self.old = next(each for each in self.entrants if each.id == settings["old"])
        self._seed = derive(tournament.seed, "search")  # The comparison's deals are then fresh.
        self.search = Search([Range(*each) for each in settings["ranges"]], self._seed)
        self.findings = Findings.stored_in(settings)
        self.comparison: CompareRun | None = None
        """Of the winner with the bot as it was, once the search is over."""
        self._budget: int | None = most or settings["budget"]
        self._pairs: dict[int, Pair] = {}
        self._unkept: list[Duel] = []
        self._pieces, self._kept, self._kept_at = 0, 0, time.monotonic()
        self._began, self._matches_before, self._deadline = 0.0, 0, math.inf
        self._told_of_a_fault = False
        if "new" in settings:
            more = None if most is None else most - self.searched or -1
            self.comparison = _Check(database, tournament, setup, more)
            self.tournament = self.comparison.tournament
            return
        if most:
            self._change(budget=most, time_left_s=None)
        for piece in load_rounds(database, tournament.id):
            self._pieces += 1
            for duel in piece["duels"][self.search.duels - piece["first"] :]:
                self._hear(Duel(*duel))
        self._kept = self.search.duels
        self.findings = self.search.findings()

    @property
    def searched(self) -> int:
        """How many matches the search has played."""
        return max(self.search.matches, self.findings.matches if self.findings else 0)

    @property
    def winner(self) -> str | None:
        """The BOT argument that plays the best parameters so far."""
        if self.findings is None:
            return None
        return with_params(self.tournament.settings["typed"], self.findings.best)

    def play(
        self,
        workers: Workers,
        on_progress: OnProgress = lambda done, total: None,
        deadline: float = math.inf,
    ) -> Tournament:
        if self.tournament.finished_at:
            return self.tournament
        if not self.comparison:
            # A search that resumes with no limit has the time that it had left.
            left_s = self.tournament.settings.get("time_left_s") or math.inf
            self._deadline = deadline if deadline < math.inf else time.monotonic() + left_s
            was_cut = not self._search(workers, on_progress)
            if not self.findings:
                pause_tournament(self.database, self.tournament.id)
                return get_tournament(self.database, self.tournament.id)
            self.comparison, self.has_more = self._enter_winner(self.findings), was_cut
            if was_cut:
                return self.tournament
        comparison, before, deadline = self.comparison, self.searched, min(deadline, self._deadline)
        comparison.notify, self.has_more = self.notify, False
        comparison.token_budget = self.token_budget
        comparison.play(workers, lambda done, of: on_progress(before + done, before + of), deadline)
        if comparison.test.decided:  # The time ran out while it only narrowed the interval.
            found = comparison.conclusion()
            comparison.tournament = finish_tournament(self.database, self.tournament.id, found)
        self.tournament = comparison.tournament
        return self.tournament

    def stages(self) -> Iterator[Stage]:
        while (left := _SEARCH_SHARE * self.total - self.search.matches) > 0:
            size = self.block_size = self._rivals.block_size
            self._pairs = dict([*self.search.upcoming().items()][: math.ceil(left / size)])
            blocks = [
                self._rivals.block(self._seed, number)._replace(
                    params=dict(zip(_KEYS, map(self.search.params, pair), strict=True))
                )
                for number, pair in self._pairs.items()
            ]
            yield Stage([blocks], self.search.matches + len(blocks) * size)
            self.findings = self.search.findings()

    def take(self, played: list[Played]) -> list[Played]:
        pair, seated = self._pairs[played[0].block], self._rivals.opponents
        faulty = [self._faulty(each, pair) for each in played]
        faults = [sum(key in keys for keys in faulty) for key in _KEYS]
        places = [[seat.place for seat in each.record.seats] for each in played]
        self._unkept.append(Duel(pair, places, faults, sum(map(bool, faulty))))
        self._hear(self._unkept[-1])
        if seated != self._rivals.opponents:
            self.notify(DISMISSED)
            self.enough = True
        if time.monotonic() - self._kept_at > _KEEP_EVERY_S:
            self._keep()
        return []

    def recorded(self) -> int:
        return self.search.matches

    def expected(self) -> int:
        now, played = time.monotonic(), self.search.matches - self._matches_before
        more = (played + 1) * (self._deadline - now) / max(now - self._began, 0.1)
        return round(min(self.total, self.search.matches + more))

    def remark(self) -> str:
        if self.comparison:
            return f"the winner's gain: {self.comparison.remark()}"
        return f"best so far {spell_params(self.findings.best)}" if self.findings else "searching"

    def programs(self) -> dict[int, Program]:
        stored = super().programs()
        opponents = {key: stored[key] for key in self.tournament.settings["against"]}
        return opponents | dict.fromkeys(_KEYS, stored[self.old.id])

    def given_params(self) -> dict[int, tuple[str, Collection[str]]]:
        names = [*self.old.params, *(each.name for each in self.search.ranges)]
        return super().given_params() | {_KEYS[0]: (self.old.name, names)}

    def to_dict(self) -> dict[str, Any]:
        """What --json prints. Before there is a winner, the comparison's keys are empty."""
        compared = self.comparison.to_dict() if self.comparison else self._no_comparison()
        return compared | {
            "best": self.findings.best if self.findings else None,
            "search_matches": self.searched,
            "search_faults": self.findings.faulted if self.findings else 0,
            "parameters": [
                {"name": effect.name, "mattered": effect.mattered, "effect": abs(effect.worst.elo)}
                for effect in (self.findings.effects if self.findings else ())
            ],
        }

    def _no_comparison(self) -> dict[str, Any]:
        return {
            "verdict": Verdict.UNDECIDED.value,
            "elo": 0.0,
            "low": None,
            "high": None,
            "matches": 0,
            "margin": self.tournament.settings["margin_elo"],
            "new": None,
            "old": {"bot": self.old.name, "version": self.old.number},
            "tournament": self.tournament.id,
            "finished": False,
            "faults": [],
            "tokens": usage_as_json(self.database, self.tournament.id),
        }

    def _search(self, workers: Workers, on_progress: OnProgress) -> bool:
        """Return whether it had all its matches before its share of the time ran out."""
        timed = math.isfinite(self._deadline)
        self.total = self._budget or (MOST_MATCHES if timed else DEFAULT_MAX_MATCHES)
        self._began, self._matches_before = time.monotonic(), self.search.matches
        try:
            until = self._began + _SEARCH_SHARE * (self._deadline - self._began)
            is_whole = self.play_stages(workers, on_progress, until)
        except BaseException:
            with suppress(ArenaError):  # The first failure is the one to report.
                self._keep()
            raise
        self.search.learn()
        self._keep()
        return is_whole

    def _enter_winner(self, findings: Findings) -> CompareRun:
        bot = self.programs()[_KEYS[0]]
        winner = replace(bot, params={**bot.params, **findings.best})
        [new] = enter(self.database, [Entry(winner, bot.name, self.old.sample)], as_latest=False)
        add_entrants(self.database, self.tournament.id, [new.id])
        most = min(
            self.total - findings.matches, max(findings.matches, compare.DEFAULT_MAX_MATCHES)
        )
        least = round(_LEAST_CHECKED * findings.matches)
        self._change(
            new=new.id,
            max_matches=max(most, least, 1),
            min_matches=least,
            against=self._rivals.opponents,
        )
        return _Check(self.database, self.tournament, self.setup)

    def _hear(self, duel: Duel) -> None:
        self.search.hear(duel, self._rivals.hear(self._seed, self.search.duels, duel.places))

    def _faulty(self, played: Played, pair: Pair) -> set[int]:
        """The keys of the candidates that had a fault in a match. The first is told to the user."""
        seats = zip(played.seating, played.record.seats, strict=True)
        faults = {key: seat.fault for key, seat in seats if seat.fault and key in _KEYS}
        if faults and not self._told_of_a_fault:
            key, fault = next(iter(faults.items()))
            params = spell_params(self.search.params(pair[_KEYS.index(key)]))
            self.notify(
                f"With {params}, {self.old.name} {fault.reason.rstrip('.')}. "
                "A fault counts as a loss, and the search goes on."
            )
            self._told_of_a_fault = True
        return set(faults)

    def _keep(self) -> None:
        """Store the duels since the last time. Another process may have stored some of them."""
        while self._unkept:
            piece = {"first": self._kept, "duels": self._unkept}
            stands = store_round(self.database, self.tournament.id, self._pieces, piece)
            end = max(self._kept, stands["first"] + len(stands["duels"]))
            done = min(end - self._kept, len(self._unkept))
            self._pieces += done == end - self._kept
            self._kept, self._unkept = self._kept + done, self._unkept[done:]
        self.findings = self.search.findings()
        changes: dict[str, object] = {SETTING: self.findings} if self.findings else {}
        if math.isfinite(self._deadline):  # Time in which no duel ended is not counted.
            spent_to = time.monotonic() if self.search.duels else self._began
            changes["time_left_s"] = max(self._deadline - spent_to, 1)
        self._change(**changes)
        self._kept_at = time.monotonic()

    def _change(self, **settings: object) -> None:
        self.tournament = reopen_tournament(self.database, self.tournament.id, settings)
