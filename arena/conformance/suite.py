"""Running every check on a game, at every table size and with every mix of options."""

import itertools
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal

from arena.conformance import positions, wire
from arena.conformance.declarations import check_declarations
from arena.conformance.findings import Check, Failure, Finding, crash_report
from arena.conformance.leaks import TwinTrial, Variety
from arena.conformance.playout import (
    Playout,
    check_descriptions,
    check_replay,
    check_result,
    check_rounds,
    ending_difference,
)
from arena.conformance.styles import STYLES
from arena.games.chance import SEED_BYTES, Chance, derive
from arena.games.contract import AnyGame
from arena.games.options import spell_value
from arena.games.rng import StableRandom
from arena.protocol.shapes import members

DEFAULT_MOVES = 4000

_SHORTEST_MATCH = 20
"""A match is charged at least so many moves, since each has a cost of its own."""

_MATCH_CHECKS = (
    (Check.RESULT, check_result),
    (Check.RESULT, check_rounds),
    (Check.WIRE, wire.check_sent_history),
    (Check.DESCRIBE, check_descriptions),
    (Check.REPLAY, check_replay),
)
_POSITION_CHECKS = (
    (Check.WIRE, wire.check_sent_position),
    (Check.RESULT, positions.check_scores),
    (Check.ACTIONS, positions.check_actions),
    (Check.COPY, positions.check_copy),
    (Check.SAMPLING, positions.check_sample),
)


@dataclass
class Coverage:
    """How much of a game the suite has reached."""

    variants: int = 0
    matches: int = 0
    moves: int = 0
    twins: int = 0
    unseen: list[str] = field(default_factory=list)
    """The kinds of action and event that never came up, and so were not checked."""


@dataclass(frozen=True)
class Report:
    findings: list[Finding]
    passed: frozenset[Check]
    coverage: Coverage

    def outcome(self, check: Check) -> Literal["passed", "failed", "not-run"]:
        """A check is not run when a failure that it depends on has made it pointless."""
        if any(finding.check is check for finding in self.findings):
            return "failed"
        return "passed" if check in self.passed else "not-run"


class Suite:
    """One run: a match of every variant, and matches of `moves` moves in all checked in depth."""

    def __init__(self, game_class: type[AnyGame], moves: int = DEFAULT_MOVES, seed: int | str = 0):
        self._coverage = Coverage()
        self._passed: set[Check] = set()
        self._game_class, self._moves = game_class, moves
        self._rng = StableRandom(derive(ascii(str(seed)).encode(), "conformance"))
        self._failed: dict[Check, Finding] = {}
        self._variety = Variety()
        self._seats_tried: Counter[int] = Counter()
        self._where = ""

    def report(self) -> Report:
        findings = list(self.findings())
        return Report(findings, frozenset(self._passed), self._coverage)

    def findings(self) -> Iterator[Finding]:
        """Run the suite, yielding each check's first failure as soon as it is found."""
        reported = 0
        for _ in self._steps():
            fresh = list(self._failed.values())[reported:]
            reported += len(fresh)
            yield from fresh

    def _steps(self) -> Iterator[None]:
        with self._checking(Check.DECLARATIONS):
            check_declarations(self._game_class)
            games = self._game_class(), *self._game_class.variants()
        yield
        if self._failed:
            return
        self._coverage.variants = len(games) - 1
        self._coverage.unseen = _kinds(games[0].action_type) + _kinds(games[0].event_type)
        for game, in_depth in self._plan(games[0], games[1:]):
            played = self._check_match(game, in_depth)
            yield
            if not played:
                self._passed = {Check.DECLARATIONS}
                return
        self._where = ""
        if Check.LEAKS in self._passed:
            with self._checking(Check.TWIN):
                self._variety.check()
        if Check.TWIN in self._failed:
            self._passed.discard(Check.LEAKS)
        yield

    def _plan(
        self, default: AnyGame, variants: tuple[AnyGame, ...]
    ) -> Iterator[tuple[AnyGame, bool]]:
        for turn in itertools.count():
            if max(self._coverage.moves, turn * _SHORTEST_MATCH) >= self._moves:
                break
            yield self._rng.choice(variants) if turn % 2 else default, True
        yield from ((variant, False) for variant in variants)

    def _check_match(self, game: AnyGame, in_depth: bool) -> bool:
        """Play a match and check it. Return False if it could not even be played."""
        seed = self._rng.randbytes(SEED_BYTES)
        options = "".join(f", {name}={spell_value(v)}" for name, v in game.options.items())
        self._where = f"{game.players} players{options}, deal {seed.hex()}"
        global_state, playout = random.getstate(), None
        with self._checking(Check.PLAY):
            playout = Playout(game, seed, STYLES[self._coverage.matches % len(STYLES)], self._rng)
            self._passed.add(Check.CARDS)
        if playout:
            self._count(playout)
            for check, run in _MATCH_CHECKS:
                with self._checking(check):
                    run(playout)
            # The rest play the match again, so they would only echo a failure to replay.
            if Check.REPLAY not in self._failed:
                self._check_positions(playout, in_depth)
                self._check_twins(playout, in_depth)
        with self._checking(Check.CHANCE):
            if random.getstate() != global_state:
                raise Failure(
                    Check.CHANCE,
                    "The game draws from the random module. Use the Chance or rng passed in.",
                )
        return playout is not None

    def _count(self, playout: Playout) -> None:
        coverage = self._coverage
        coverage.matches += 1
        coverage.moves += len(playout.actions)
        if coverage.unseen:
            seen = {_kind(value) for value in (*playout.actions, *playout.events())}
            coverage.unseen = [kind for kind in coverage.unseen if kind not in seen]

    def _check_positions(self, playout: Playout, in_depth: bool) -> None:
        moves_by_kind = defaultdict(list)
        for move, action in enumerate(playout.actions):
            moves_by_kind[_kind(action)].append(move)
        picks = [self._rng.choice(moves) for moves in moves_by_kind.values()]
        probed = set(picks if in_depth else self._rng.sample(picks, min(1, len(picks))))
        failures = len(self._failed)
        with self._checking(Check.COPY):
            state = playout.game.start(Chance(playout.seed))
            for move, action in enumerate(playout.actions):
                for check, run in _POSITION_CHECKS if move in probed else ():
                    if check not in self._failed:
                        with self._checking(check):
                            run(playout, state, move, self._rng)
                    if len(self._failed) > failures:
                        return  # The state may be damaged.
                state.apply(action)
            if differs := ending_difference(playout.end, state):
                raise Failure(
                    Check.COPY,
                    "Playing on a copy, or trying an illegal action, changed something hidden in "
                    f"the original, which then went another way: {differs}.",
                )

    def _check_twins(self, playout: Playout, in_depth: bool) -> None:
        players, length = playout.game.players, len(playout.actions)
        allowance = math.inf if in_depth else 2 * self._moves / self._coverage.variants
        for _ in range(2 * players if in_depth else players):
            if allowance < 0 or self._failed.keys() & {Check.TWIN, Check.LEAKS}:
                return
            seat = self._seats_tried[players] % players
            self._seats_tried[players] += 1
            # Early cuts are cheap and keep the most secrets; only a full one reaches the result.
            cut = min(length, int((length + 1) * 1.25 * self._rng.random() ** 2))
            with self._checking(Check.TWIN):
                trial = TwinTrial(playout, cut, seat, self._rng)
                with self._checking(Check.LEAKS):
                    trial.compare()
                    trial.note_variety(self._variety)
            self._coverage.twins += 1
            allowance -= max(cut, _SHORTEST_MATCH)

    @contextmanager
    def _checking(self, check: Check) -> Iterator[None]:
        """Turn whatever goes wrong inside into a finding."""
        try:
            yield
        except Failure as failure:
            self._fail(failure.check, str(failure))
        except (Exception, SystemExit) as error:
            self._fail(check, crash_report(error))
        else:
            if check not in self._failed:
                self._passed.add(check)

    def _fail(self, check: Check, message: str) -> None:
        self._failed.setdefault(check, Finding(check, message, self._where))
        self._passed.discard(check)


def _kind(value: Any) -> str:
    return value.name if isinstance(value, Enum) else type(value).__name__


def _kinds(annotation: Any) -> list[str]:
    return [
        name
        for kind in members(annotation)
        for name in (kind.__members__ if issubclass(kind, Enum) else [kind.__name__])
    ]
