"""Ship & Treasure behind the Game contract."""

from collections.abc import Sequence
from random import Random

from arena.games.capabilities import Capabilities
from arena.games.chance import Chance
from arena.games.contract import Game, Script
from arena.games.options import Option
from arena.games.ship_treasure.events import Event, RoundStarted
from arena.games.ship_treasure.hands import Hand
from arena.games.ship_treasure.moves import Action, AnyChoices
from arena.games.ship_treasure.state import ShipTreasureState
from arena.games.ship_treasure.table import Table
from arena.games.ship_treasure.view import ShipTreasureView


class ShipTreasure(Game[ShipTreasureView, Action, Event]):
    """Every bot process loads this class, so what few of them need is imported on first use."""

    name = "ship-treasure"
    title = "Ship & Treasure"
    summary = "Win cards in sea battles and raids until your treasure holds four of a kind."
    table_sizes = range(2, 11)
    default_players = 4
    winner_only = True
    option_specs = (
        Option("max_rounds", 100, range(1, 1001), "The match is a draw after this many rounds."),
    )
    capabilities = Capabilities(
        bot="arena_sdk.ship_treasure:ShipTreasureBot",
        messages="arena.protocol.v1.ship_treasure_pb2:ShipTreasure",
        starter="arena.games.ship_treasure.support:starter",
        samples="arena.games.ship_treasure.support:samples",
        default_matches=340,
        encoding="arena.games.ship_treasure.support.encoding:ShipTreasureEncoding",
        positions="arena.games.ship_treasure.support.positions:ship_treasure_turn",
        terminal="arena.games.ship_treasure.support.terminal:ShipTreasureTerminal",
        scene="arena.games.ship_treasure.support:scene",
        measures="arena.games.ship_treasure.support.measures:measures",
        rules_page="arena:docs/rules/ship-treasure.md",
    )

    view_type = ShipTreasureView
    action_type = Action
    event_type = Event
    choices_type = AnyChoices

    @property
    def max_rounds(self) -> int:
        return int(self.options["max_rounds"])

    def start(self, chance: Chance) -> ShipTreasureState:
        state = ShipTreasureState(Table(chance, [Hand()] * self.players), self.max_rounds)
        state.deal()
        return state

    def sample_state(
        self, seat: int, view: ShipTreasureView, events: Sequence[Event], rng: Random
    ) -> ShipTreasureState:
        from arena.games.ship_treasure import sampling

        return sampling.sample_state(view, events, self.max_rounds, rng)

    def twin(self, script: Script[Action], seat: int, rng: Random) -> Script[Action]:
        from arena.games.ship_treasure import twin

        return twin.twin(script, self.players, self.max_rounds, seat, rng)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        from arena.games.ship_treasure import story

        return story.describe(event, names)

    def count_rounds(self, events: Sequence[Event]) -> int:
        return sum(isinstance(event, RoundStarted) for event in events)
