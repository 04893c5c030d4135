"""A bot's trial: real matches against the samples, until it has met every kind of move."""

import itertools
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from arena.authoring.sparring import Echo, Sample
from arena.bots.process.launcher import Launcher
from arena.bots.prompts.access import Tokens, is_prompt
from arena.bots.source.samples import competent_samples, default_samples
from arena.bots.source.snapshot import Program
from arena.games.chance import derive
from arena.games.contract import AnyGame
from arena.protocol.record import Fault, FaultKind, MatchRecord, Question, SeatRecord
from arena.protocol.shapes import members
from arena.referee.job import Block, Job, Played, Setup
from arena.referee.referee import House, Referee, open_referee, run_quickly

ENOUGH_MATCHES = 32
"""A quick bot plays this many, however soon it has met every kind of move."""
MOST_MATCHES = 256
BRIEF_MATCHES = 8
_PROMPT_MATCHES = 2
_MOST_ALONE = 6
_TOO_LUCKY = 0.02

# A slow bot's trial is cut short by the time that it has spent thinking.
_ENOUGH_S = 5.0
_MOST_S = 30.0

_TRIED = 0
"""The bot's key among the programs."""


@dataclass(frozen=True)
class TrialMatch:
    """One match of a trial."""

    number: int
    """Counted from 1."""
    seat: int
    record: MatchRecord

    @property
    def own(self) -> SeatRecord:
        return self.record.seats[self.seat]

    def questions(self, game: AnyGame) -> Iterator[Question]:
        """The bot's turns, up to and including one in which it faulted."""
        return itertools.islice(self.record.questions(game, [self.seat]), self.own.asked)


class Divergence(NamedTuple):
    """Where the bot answered one position in two ways."""

    match: int
    move: int
    first: Any
    second: Any


@dataclass
class Trial:
    """What a bot's trial has found."""

    game: AnyGame
    matches: list[TrialMatch] = field(default_factory=list)
    met: Counter[str] = field(default_factory=Counter)
    """How often the bot was asked for each kind of move, in the game's order; 0 for never."""
    repeated: int = 0
    """How many matches were played again, to see whether it is deterministic."""
    divergence: Divergence | None = None
    shares_state: bool = False
    """Whether its faults go away when each match has a process to itself."""
    tokens: Tokens = field(default_factory=Tokens)

    @property
    def faults(self) -> list[tuple[TrialMatch, Fault]]:
        return [(match, match.own.fault) for match in self.matches if match.own.fault]

    @property
    def unreached(self) -> list[str]:
        return [kind for kind, count in self.met.items() if not count]

    @property
    def asked(self) -> int:
        return sum(match.own.asked for match in self.matches)

    @property
    def time_s(self) -> float:
        return sum(match.own.time_s for match in self.matches)

    @property
    def slowest_s(self) -> float:
        return max((match.own.slowest_s for match in self.matches), default=0.0)

    @property
    def deterministic(self) -> bool | None:
        """None if that was not tried: after a fault, or for a prompt bot."""
        return self.divergence is None if self.repeated else None


def check_bot(
    program: Program,
    setup: Setup,
    seed: bytes,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    brief: bool = False,
    on_tokens: Callable[[Tokens], None] = lambda so_far: None,
    launcher: Launcher | None = None,
) -> Trial:
    """Play a bot's trial in this process, storing nothing. It stops soon after a first fault.

    A `brief` one is for a server with a queue: a few matches, none of them repeated.
    """
    trial = Trial(setup.game, met=Counter(dict.fromkeys(_all_kinds(setup.game), 0)))

    def count(bot: str, tokens: Tokens) -> None:
        trial.tokens = trial.tokens.plus(tokens)
        on_tokens(trial.tokens)

    async def run(scratch: Path) -> Trial:
        async with open_referee(setup, count, launcher) as referee:
            runner = _TrialRunner(trial, referee, program, setup, seed, on_progress, brief)
            return await runner.run(scratch)

    # The samples play in this process, and what they print is no part of a report.
    with tempfile.TemporaryDirectory() as scratch, redirect_stdout(sys.stderr):
        return run_quickly(run(Path(scratch).resolve()))


class _TooDear(Exception):
    """Every further timeout would cost a whole clock, and tell nothing new."""


class _TrialRunner:
    def __init__(
        self,
        trial: Trial,
        referee: Referee,
        program: Program,
        setup: Setup,
        seed: bytes,
        on_progress: Callable[[int, int], None],
        brief: bool,
    ) -> None:
        self._brief, self._on_progress, self._done = brief, on_progress, 0
        self._referee, self._setup, self._seed = referee, setup, seed
        self._trial, self._is_prompt, game = trial, is_prompt(program), setup.game
        # Strong opponents make real positions. The weakest make odd ones, and let a timid bot win.
        strong, weak = competent_samples(game.name), default_samples(game.name)[-1]
        self._programs = dict(enumerate([program, weak, *strong]))
        rivals = itertools.cycle(range(2, len(self._programs)))
        self._lineups = [[*itertools.islice(rivals, game.players - 1)], [1] * (game.players - 1)]

    async def run(self, scratch: Path) -> Trial:
        trial = self._trial
        house = {
            key: Sample(program, trial.game.name, scratch)
            for key, program in self._programs.items()
            if key != _TRIED and program.snapshot.manifest.main
        }
        while count := self._matches_wanted():
            first = len(trial.matches) + 1
            for match in await self._play(range(first, first + count), house):
                trial.matches.append(match)
                for question in match.questions(trial.game):
                    trial.met.update(_kinds(trial.game, question.legal))
        if self._is_prompt:  # Its matches cost tokens, and share nothing.
            return trial
        if not (trial.faults or self._brief):
            await self._repeat()
        kinds = {fault.kind for _, fault in trial.faults}
        if len(trial.matches) > 1 and kinds and kinds <= {FaultKind.CRASH, FaultKind.ILLEGAL}:
            trial.shares_state = await self._is_sound_alone(house)
        return trial

    def _matches_wanted(self) -> int:
        """One, then enough, then as many again; or as fit in the time that is left."""
        trial, played = self._trial, len(self._trial.matches)
        if not played:
            return 1
        most, most_s = (MOST_MATCHES, _MOST_S) if trial.unreached else (ENOUGH_MATCHES, _ENOUGH_S)
        if self._brief:
            most, most_s = BRIEF_MATCHES, _ENOUGH_S
        if self._is_prompt:
            most = 1 if self._brief else _PROMPT_MATCHES
        if trial.faults or played >= most or trial.time_s >= most_s:
            return 0
        step = max(played, ENOUGH_MATCHES - played)
        return max(1, min(step, most - played, self._fitting(most_s - trial.time_s)))

    def _fitting(self, time_s: float) -> int:
        return int(time_s * len(self._trial.matches) / max(self._trial.time_s, 1e-9))

    async def _repeat(self) -> None:
        """New processes get the matches in reverse, which shows up memory between matches too."""
        trial = self._trial
        matches = trial.matches[: max(1, min(ENOUGH_MATCHES, self._fitting(_ENOUGH_S)))]
        echo = Echo({match.record.seed: match.record.actions(trial.game) for match in matches})
        house = dict.fromkeys(self._programs.keys() - {_TRIED}, echo)
        for second in await self._play([match.number for match in reversed(matches)], house):
            first = matches[second.number - 1]
            if second.own.fault:
                trial.matches[first.number - 1] = second
            trial.divergence = trial.divergence or _divergence(trial.game, first, second)
        trial.repeated = 0 if trial.faults else len(matches)

    async def _is_sound_alone(self, house: House) -> bool:
        """Whether the failed matches pass in processes of their own, and not by luck."""
        trial = self._trial
        failed = trial.faults[: max(1, min(_MOST_ALONE, self._fitting(_ENOUGH_S)))]
        for match, _ in failed:
            alone = await self._play_alone(match.number, house)
            if alone.own.fault:
                return False
        if (1 - len(trial.faults) / len(trial.matches)) ** len(failed) < _TOO_LUCKY:
            return True
        again = await self._play_alone(alone.number, house)
        return not again.own.fault and _divergence(trial.game, alone, again) is None

    async def _play_alone(self, number: int, house: House) -> TrialMatch:
        self._referee.restart_bots()
        return (await self._play([number], house))[0]

    async def _play(self, numbers: Sequence[int], house: House) -> list[TrialMatch]:
        matches: list[TrialMatch] = []
        usual = _PROMPT_MATCHES if self._is_prompt else 2 * ENOUGH_MATCHES
        total = max(usual, self._done + len(numbers))

        def keep(played: Played) -> None:
            matches.append(TrialMatch(played.block, played.seating.index(_TRIED), played.record))
            self._done += 1
            self._on_progress(self._done, total)
            if (fault := matches[-1].own.fault) and fault.kind is FaultKind.TIMEOUT:
                raise _TooDear

        self._on_progress(self._done, total)
        job = Job(self._setup, self._programs, tuple(map(self._block, numbers)))
        with suppress(_TooDear):
            await self._referee.play(job, keep, house=house)
        return sorted(matches, key=lambda match: match.number)

    def _block(self, number: int) -> Block:
        lap, lineup = divmod(number - 1, len(self._lineups))
        seating = [*self._lineups[lineup]]
        seating.insert(lap % self._setup.game.players, _TRIED)
        return Block(number, derive(self._seed, "check", number), (tuple(seating),))


def _divergence(game: AnyGame, first: TrialMatch, second: TrialMatch) -> Divergence | None:
    pairs = zip(first.record.actions(game), second.record.actions(game), strict=False)
    for move, (one, other) in enumerate(pairs, start=1):
        if one != other:
            its_own = any(question.move == move for question in first.questions(game))
            return Divergence(first.number, move, one, other) if its_own else None
    return None


def _all_kinds(game: AnyGame) -> list[str]:
    """A kind of move is a class of choices; in a game without those, a class of action."""
    classes = members(game.choices_type or game.action_type)
    return [_name(kind) for cls in classes for kind in (cls if issubclass(cls, Enum) else [cls])]


def _kinds(game: AnyGame, legal: Sequence[Any]) -> set[str]:
    offered = [legal] if game.choices_type else legal
    return {_name(each if isinstance(each, Enum) else type(each)) for each in offered}


def _name(kind: Enum | type) -> str:
    return (kind.name if isinstance(kind, Enum) else kind.__name__.removesuffix("Choices")).lower()
