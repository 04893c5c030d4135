"""The opponents in a bot's trial. They are Arena's own, so they need no process or sandbox."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any, NamedTuple, cast

from arena.bots.process.launcher import unpack_bot
from arena.bots.source.snapshot import Program
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.table import SeatState
from arena_sdk._resident import Resident


class _Turn(NamedTuple):
    """The fields of the wire's turn, with nothing encoded. That halves a sample's cost."""

    match: int
    turn: int
    view: Any
    choices: Sequence[Any]
    events: list[Any]
    move_time_s: float
    bank_s: float


class Sample:
    """It leaves the working directory as it was: the sandbox hides the project by that."""

    def __init__(self, program: Program, game_name: str, scratch: Path) -> None:
        self._folder, libraries = unpack_bot(program.snapshot, scratch)
        main = self._folder / str(program.snapshot.manifest.main)
        with chdir(self._folder):
            self._bot = Resident(main, libraries, game_name)
        self._matches = itertools.count(1)

    def __call__(self, seat: SeatState) -> Callable[[], None]:
        start = seat.start()
        start.match = match = next(self._matches)
        self._bot.start(start, is_encoded=False)
        table, state, log_read = seat.table, seat.table.match.state, 0

        def move() -> None:
            nonlocal log_read
            events, log_read = state.events(seat.number, log_read), len(state.log)
            legal = tuple(table.legal) if isinstance(table.legal, list) else table.legal
            clock = table.setup.clock.move_time_s, seat.bank_s
            turn = _Turn(match, seat.answered + 1, state.view(seat.number), legal, events, *clock)
            with chdir(self._folder):
                seat.answer(self._bot.move(cast(pb.Turn, turn)), 0.0)

        return move


class Echo:
    """Plays the moves that each deal saw before, for as long as they are legal."""

    def __init__(self, actions_by_seed: Mapping[bytes, Sequence[Any]]) -> None:
        self._actions_by_seed = actions_by_seed

    def __call__(self, seat: SeatState) -> Callable[[], None]:
        match, actions = seat.table.match, self._actions_by_seed[seat.table.seed]

        def move() -> None:
            state, made = match.state, len(match.actions)
            is_legal = made < len(actions) and state.objection(actions[made]) is None
            match.play(actions[made] if is_legal else state.default_action())

        return move
