"""Kuhn poker, a game for Arena: three cards, two players and at most one bet."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from arena_sdk import Card, cards
from arena_sdk.plugin import Capabilities, Chance, Game, Option, Result, Script, State

DECK = cards("J♠ Q♠ K♠")


class Action(Enum):
    CHECK = auto()
    BET = auto()
    FOLD = auto()
    CALL = auto()


@dataclass(frozen=True)
class View:
    seat: int
    card: Card
    stakes: tuple[int, ...]
    """The chips that each seat has put in the pot."""


@dataclass(frozen=True)
class Dealt:
    seat: int
    card: Card | None
    """None when it is the other seat's."""


@dataclass(frozen=True)
class Acted:
    seat: int
    action: Action


@dataclass(frozen=True)
class Shown:
    seat: int
    card: Card


@dataclass(frozen=True)
class Won:
    seat: int
    chips: int


Event = Dealt | Acted | Shown | Won


class Hand(State[View, Action, Event]):
    def __init__(self, deck: Sequence[Card], bet: int) -> None:
        super().__init__()
        self.deck = tuple(deck)  # Seat 0's card, seat 1's, and the one that is not dealt.
        self.bet = bet
        self.stakes = [1, 1]
        for seat in (0, 1):
            self.tell([seat], Dealt(seat, deck[seat]), others=Dealt(seat, None))

    def view(self, seat: int) -> View:
        return View(seat, self.deck[seat], tuple(self.stakes))

    def legal_actions(self) -> Sequence[Action]:
        if self.stakes[0] == self.stakes[1]:
            return Action.CHECK, Action.BET
        return Action.FOLD, Action.CALL

    def default_action(self) -> Action:
        return self.legal_actions()[0]

    def all_cards(self) -> Sequence[Card]:
        return self.deck

    def _advance(self, action: Action) -> None:
        seat, other = self.to_move, 1 - self.to_move
        self.announce(Acted(seat, action))
        if action in (Action.BET, Action.CALL):
            self.stakes[seat] += self.bet
        if action is Action.FOLD:
            self._pay(other)
        elif action is Action.CALL or (action is Action.CHECK and seat == 1):
            self.announce(Shown(0, self.deck[0]))
            self.announce(Shown(1, self.deck[1]))
            self._pay(0 if self.deck[0] > self.deck[1] else 1)
        else:
            self.to_move = other

    def _pay(self, winner: int) -> None:
        chips = self.stakes[1 - winner]
        self.announce(Won(winner, chips))
        self.result = Result.from_scores([chips if seat == winner else -chips for seat in (0, 1)])


class KuhnPoker(Game[View, Action, Event]):
    name = "kuhn-poker"
    title = "Kuhn poker"
    summary = "One card each and at most one bet. The higher card takes the pot."
    table_sizes = range(2, 3)
    default_players = 2
    winner_only = True
    option_specs = (Option("bet", 1, range(1, 11), "The size of a bet, in chips."),)
    capabilities = Capabilities(
        samples="kuhn_poker:samples",
        starter="kuhn_poker:starter",
        encoding="kuhn_poker.encoding:KuhnEncoding",
        positions="kuhn_poker.positions:kuhn_turn",
        terminal="kuhn_poker.terminal:KuhnTerminal",
        scene="kuhn_poker:scene",
        measures="kuhn_poker.measures:measures",
    )

    view_type = View
    action_type = Action
    event_type = Event

    def start(self, chance: Chance) -> Hand:
        return Hand(chance.shuffled(DECK, "deal"), int(self.options["bet"]))

    def describe(self, event: Event, names: Sequence[str]) -> str:
        name = names[event.seat]
        match event:
            case Dealt(card=card):
                return f"{name} is dealt {card or 'a card'}."
            case Acted(action=action):
                return f"{name} {action.name.lower()}s."
            case Shown(card=card):
                return f"{name} shows {card}."
            case Won(chips=chips):
                return f"{name} wins {chips}."

    def sample_state(self, seat: int, view: View, events: Sequence[Event], rng: Random) -> Hand:
        deck = rng.sample([card for card in DECK if card != view.card], 2)
        deck.insert(seat, view.card)
        hand = Hand(deck, int(self.options["bet"]))
        hand.stakes, hand.to_move = list(view.stakes), seat
        return hand

    def twin(self, script: Script[Action], seat: int, rng: Random) -> Script[Action]:
        if Action.CALL in script.actions or script.actions == (Action.CHECK, Action.CHECK):
            return script  # After a showdown nothing is secret.
        deck = list(script.shuffles["deal", 0])
        deck[1 - seat], deck[2] = deck[2], deck[1 - seat]
        return Script({("deal", 0): tuple(deck)}, script.actions)
