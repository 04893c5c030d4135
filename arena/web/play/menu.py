"""What a visitor may choose to play, and turning their choice into a seating."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from arena.bots.prompts.access import is_prompt
from arena.bots.sandbox.limits import Limits
from arena.bots.sandbox.mode import choose_sandbox
from arena.bots.source.samples import competent_samples, sample, samples_for
from arena.bots.source.snapshot import Program
from arena.errors import InputError
from arena.games.chance import SEED_BYTES
from arena.games.contract import AnyGame
from arena.games.registry import catalogue
from arena.referee.job import Clock, Setup
from arena.store.bots import Version, load_programs
from arena.store.engine.database import Database
from arena.store.tournaments import ladders_entered, versions_entered
from arena.tournament.seating import Seating
from arena.web.visibility import Visibility

_MOST_STORED = 500


@dataclass(frozen=True)
class Choice:
    game: str
    players: int | None
    options: Mapping[str, str] = field(default_factory=dict)
    opponents: Sequence[str] = ()
    """Clockwise from the person: a sample's name, or a stored version as name@3."""
    adviser: str = ""
    key: str = ""
    """That of the form, which tells a second click from a second table."""


class Menu:
    """That of a site with no competition: any game, and any bot that its reader owns."""

    is_fixed = False
    """Whether only the usual table size and options can be played."""

    def games(self) -> list[type[AnyGame]]:
        return list(catalogue().games)

    def usual(self, game: type[AnyGame]) -> Setup:
        return Setup(game(), limits=Limits(_has_sandbox()))

    def stored(self, database: Database, game: str, reader: Visibility) -> list[Version]:
        """The newest first."""
        entered = versions_entered(database, game, _MOST_STORED)
        return [each for each in entered if reader.owns(each) and not each.sample]

    def clock(self, database: Database, versions: Sequence[Version], usual: Clock) -> Clock:
        """A bot that is used to a longer clock gets it here too."""
        ladders = ladders_entered(database, [each.id for each in versions])
        move_time_s = max([usual.move_time_s, *(each.move_time_s for each in ladders)])
        return replace(usual, move_time_s=move_time_s)

    def find_game(self, name: str) -> type[AnyGame]:
        for game in self.games():
            if game.name == name:
                return game
        raise InputError(f"There is no game {name[:60]!r} to play here.")

    def samples(self, game: str) -> list[str]:
        """Those that fill a table come first."""
        return [*dict.fromkeys([*(p.name for p in competent_samples(game)), *samples_for(game)])]

    def seating(
        self, choice: Choice, database: Database | None, reader: Visibility
    ) -> tuple[Seating, list[int]]:
        """Return it with the places among the opponents of those whose logs the reader may have."""
        rules = self.find_game(choice.game)
        setup = self.usual(rules)
        choice = replace(choice, players=None, options={}) if self.is_fixed else choice
        players = choice.players or setup.game.players
        usual = setup.game.options if players == setup.game.players else {}
        setup = replace(setup, game=rules(players, {**usual, **choice.options}))
        offered = self.stored(database, rules.name, reader) if database else []
        stored = {str(each): each for each in offered}

        def program(name: str) -> Program:
            if name in samples_for(rules.name):
                return sample(name, rules.name)
            if not (database and name in stored):
                raise InputError(f"{name[:80]!r} is not a bot that can be played here.")
            version = stored[name]
            found = load_programs(database, [version.id])[version.id]
            if is_prompt(found):
                raise InputError(f"{name} is a prompt, and would spend tokens. Choose another.")
            return replace(found, name=version.label)

        names = choice.opponents[: players - 1]
        if choice.adviser in stored and not reader.owns(stored[choice.adviser]):
            raise InputError("Hints come from a sample, or from a bot of your own.")
        named, adviser = [*map(program, names)], program(choice.adviser) if choice.adviser else None
        if database and (versions := [stored[name] for name in names if name in stored]):
            setup = replace(setup, clock=self.clock(database, versions, setup.clock))
        seating = Seating(setup, secrets.token_bytes(SEED_BYTES), named, chosen_adviser=adviser)
        own = [at for at, name in enumerate(names) if name in stored and reader.owns(stored[name])]
        return seating, own


@cache
def _has_sandbox() -> bool:
    return choose_sandbox("auto")[0]
