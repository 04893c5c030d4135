"""Seating a person among bots, for the terminal and the browser alike."""

import itertools
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from arena.bots.source.samples import competent_samples
from arena.bots.source.snapshot import Program
from arena.errors import InputError
from arena.games.addressing import PERSON
from arena.games.chance import SEED_BYTES, Chance
from arena.games.terminal import Terminal, terminal_class
from arena.referee.job import Setup
from arena.text import printable


@dataclass(frozen=True)
class Seating:
    """One match of a person's. It can be pickled."""

    setup: Setup
    seed: bytes
    named: Sequence[Program] = ()
    """They sit clockwise from the person, and competent samples after them."""
    chosen_seat: int | None = None
    chosen_adviser: Program | None = None

    def __post_init__(self) -> None:
        game, players = self.setup.game, self.setup.game.players
        if len(self.named) >= players:
            raise InputError(
                f"A table of {players} has room for you and {players - 1} more, not "
                f"{len(self.named)}. Name fewer bots; {game.name} takes {game.sizes_in_words()} "
                "players."
            )
        if self.seat not in range(players):
            raise InputError(f"A table of {players} has seats 0 to {players - 1}, not {self.seat}.")

    @property
    def seat(self) -> int:
        if self.chosen_seat is not None:
            return self.chosen_seat
        return Chance(self.seed).shuffled(range(self.setup.game.players), "arena:seat")[0]

    @property
    def bots(self) -> dict[int, Program]:
        """By seat."""
        players, samples = self.setup.game.players, competent_samples(self.setup.game.name)
        spare = itertools.cycle(sorted(samples, key=lambda sample: sample in self.named))
        seats = [(self.seat + step) % players for step in range(1, players)]
        return dict(zip(seats, itertools.chain(self.named, spare), strict=False))

    @property
    def adviser(self) -> Program:
        return self.chosen_adviser or competent_samples(self.setup.game.name)[0]

    def terminal(self) -> Terminal:
        """It has the seats' names. One that several seats share gets each one's number."""
        game, bots = self.setup.game, self.bots
        kind = terminal_class(type(game))
        person = PERSON if kind.says_you else "human"
        names = [printable(bots[n].name) if n in bots else person for n in range(game.players)]
        seats = Counter(name.casefold() for name in names)
        names = [
            f"{name}#{seat}" if seat in bots and seats[name.casefold()] > 1 else name
            for seat, name in enumerate(names)
        ]
        return kind(game, names, self.seat)

    def rematch(self) -> Self:
        return replace(self, seed=secrets.token_bytes(SEED_BYTES))
