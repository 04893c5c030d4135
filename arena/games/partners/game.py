"""Partners behind the Game contract."""

from collections.abc import Mapping, Sequence
from random import Random

from arena.games.capabilities import Capabilities
from arena.games.chance import Chance
from arena.games.contract import Game, Script
from arena.games.partners.events import DealStarted, Event
from arena.games.partners.moves import Action, AnyChoices
from arena.games.partners.rules import OPTIONS, rules_for
from arena.games.partners.sampling import sample_state
from arena.games.partners.state import PartnersState
from arena.games.partners.story import describe
from arena.games.partners.twin import twin
from arena.games.partners.view import PartnersView


class Partners(Game[PartnersView, Action, Event]):
    name = "partners"
    title = "Partners"
    summary = "Bid for a contract, call your secret partners by their cards, and take tricks."
    table_sizes = range(4, 7)
    default_players = 4
    round_name = "deal"
    option_specs = OPTIONS
    capabilities = Capabilities(
        bot="arena_sdk.partners:PartnersBot",
        messages="arena.protocol.v1.partners_pb2:Partners",
        starter="arena.games.partners.support:starter",
        samples="arena.games.partners.support:samples",
        default_matches=240,
        encoding="arena.games.partners.support.encoding:PartnersEncoding",
        positions="arena.games.partners.support.positions:partners_turn",
        terminal="arena.games.partners.support.terminal:PartnersTerminal",
        scene="arena.games.partners.support:scene",
        measures="arena.games.partners.support.measures:measures",
        rules_page="arena:docs/rules/partners.md",
    )

    view_type = PartnersView
    action_type = Action
    event_type = Event
    choices_type = AnyChoices

    def __init__(self, players: int | None = None, options: Mapping[str, object] | None = None):
        super().__init__(players, options)
        self._rules = rules_for(self.players, self.options)

    def start(self, chance: Chance) -> PartnersState:
        state = PartnersState(self._rules, chance)
        state.start_deal()
        return state

    def sample_state(
        self, seat: int, view: PartnersView, events: Sequence[Event], rng: Random
    ) -> PartnersState:
        return sample_state(self._rules, view, events, rng)

    def twin(self, script: Script[Action], seat: int, rng: Random) -> Script[Action]:
        return twin(self._rules, script, seat, rng)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        return describe(event, names, self._rules)

    def count_rounds(self, events: Sequence[Event]) -> int:
        return sum(isinstance(event, DealStarted) for event in events)
