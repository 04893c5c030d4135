"""Perudo as a Game: its table sizes, options and types."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType

from arena.errors import InputError
from arena.games.capabilities import Capabilities
from arena.games.chance import Chance
from arena.games.contract import Game, Script
from arena.games.options import Option, Value
from arena.games.perudo.events import Event, RoundStarted
from arena.games.perudo.moves import Action, InterjectChoices, TurnChoices
from arena.games.perudo.sampling import sample_state
from arena.games.perudo.state import PerudoState
from arena.games.perudo.story import describe
from arena.games.perudo.table import Rules
from arena.games.perudo.twin import twin
from arena.games.perudo.view import PerudoView

MAX_TOTAL_LIVES = 39

_LIVES = Option(
    "lives",
    lambda players: min(5, MAX_TOTAL_LIVES // players),
    range(1, MAX_TOTAL_LIVES // 2 + 1),
    f"Each player's lives at the start, up to {MAX_TOTAL_LIVES} for the whole table.",
)


class Perudo(Game[PerudoView, Action, Event]):
    name = "perudo"
    title = "Perudo"
    summary = "Bid on the suits in everyone's hands, call the bluffs, and be the last with lives."
    table_sizes = range(2, 20)
    default_players = 6
    option_specs = (
        _LIVES,
        Option("interject", True, (True, False), "Let players challenge out of turn."),
        Option("exact", True, (True, False), "Allow exact bids, which can win a life."),
        Option("max_rounds", 500, range(1, 10_001), "Place the living by lives after this round."),
    )
    capabilities = Capabilities(
        bot="arena_sdk.perudo:PerudoBot",
        messages="arena.protocol.v1.perudo_pb2:Perudo",
        starter="arena.games.perudo.support:starter",
        samples="arena.games.perudo.support:samples",
        default_matches=120,
        encoding="arena.games.perudo.support.encoding:PerudoEncoding",
        positions="arena.games.perudo.support.positions:perudo_turn",
        terminal="arena.games.perudo.support.terminal:PerudoTerminal",
        scene="arena.games.perudo.support:scene",
        measures="arena.games.perudo.support.measures:measures",
        rules_page="arena:docs/rules/perudo.md",
    )

    view_type = PerudoView
    action_type = Action
    event_type = Event
    choices_type = TurnChoices | InterjectChoices

    def __init__(self, players: int | None = None, options: Mapping[str, object] | None = None):
        given = dict(options or {})
        # The valid lives depend on the table, so they are read once its size has been checked.
        super().__init__(players, {name: given[name] for name in given if name != "lives"})
        values = dict(self.options)
        if "lives" in given:
            values["lives"] = self._read_lives(given["lives"])
        self.options = MappingProxyType(values)
        self._lives = (int(values["lives"]),) * self.players
        self._rules = Rules(
            bool(values["interject"]), bool(values["exact"]), int(values["max_rounds"])
        )

    def _read_lives(self, given: object) -> Value:
        fitting = replace(_LIVES, values=range(1, MAX_TOTAL_LIVES // self.players + 1))
        try:
            return fitting.read(given)
        except InputError:
            raise InputError(
                f"The option lives cannot be {given!r}. With {self.players} players it takes "
                f"{fitting.valid}, since a table has at most {MAX_TOTAL_LIVES} lives in all."
            ) from None

    def start(self, chance: Chance) -> PerudoState:
        state = PerudoState(self._rules, chance, self._lives)
        state.start_round(opener=0)
        return state

    def sample_state(
        self, seat: int, view: PerudoView, events: Sequence[Event], rng: Random
    ) -> PerudoState:
        return sample_state(self._rules, view, rng)

    def twin(self, script: Script[Action], seat: int, rng: Random) -> Script[Action]:
        return twin(self.start, script, seat, rng)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        return describe(event, names)

    def count_rounds(self, events: Sequence[Event]) -> int:
        return sum(isinstance(event, RoundStarted) for event in events)
