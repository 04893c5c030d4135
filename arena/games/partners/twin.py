"""A second match that one seat cannot tell from the first, for the leak check."""

from collections.abc import Sequence
from random import Random

from arena.games.cards import Card, Suit
from arena.games.chance import StackedChance
from arena.games.contract import Script
from arena.games.partners.moves import Action, Play
from arena.games.partners.redeal import redeal
from arena.games.partners.rules import Rules
from arena.games.partners.state import PartnersState
from arena.games.partners.tricks import shows_void


def twin(rules: Rules, script: Script[Action], seat: int, rng: Random) -> Script[Action]:
    """Keep the moves, which are all public, and change the shuffles as far as the moves allow.

    Every card of a finished deal was played for all to see, so there only the order of dealing
    can change. In the last deal the other seats also trade the cards that they still hold.
    """
    players = rules.players
    state, voids = _replay(rules, script)
    shuffles = {}
    for (purpose, deal), pile in script.shuffles.items():
        hands = [list(pile[holder::players]) for holder in range(players)]
        if deal == state.deal:
            _trade_unplayed_cards(hands, state, voids, seat, rng)
        shuffles[purpose, deal] = _stacked(hands, rng)
    return Script(shuffles, script.actions)


def _replay(
    rules: Rules, script: Script[Action]
) -> tuple[PartnersState, set[tuple[int, Suit | None]]]:
    """Return the script's last state, and who has failed to follow which suit in its deal."""
    state = PartnersState(rules, StackedChance(stacked=script.shuffles))
    state.start_deal()
    voids = []
    for action in script.actions:
        if isinstance(action, Play) and shows_void(action.card, state.suit_led):
            voids.append((state.deal, state.to_move, state.suit_led))
        state.apply(action)
    return state, {(seat, suit) for deal, seat, suit in voids if deal == state.deal}


def _trade_unplayed_cards(
    dealt: list[list[Card]],
    state: PartnersState,
    voids: set[tuple[int, Suit | None]],
    seat: int,
    rng: Random,
) -> None:
    held = {other: hand for other, hand in enumerate(state.hands) if other != seat}
    hidden = [card for hand in held.values() for card in hand]
    sizes = {other: len(hand) for other, hand in held.items()}
    for other, hand in redeal(hidden, sizes, voids, state.called, state.declarer, rng).items():
        for card in held[other]:
            dealt[other].remove(card)
        dealt[other] += hand


def _stacked(hands: Sequence[list[Card]], rng: Random) -> tuple[Card, ...]:
    """A pile that deals out these hands, each in a random order."""
    for hand in hands:
        rng.shuffle(hand)
    return tuple(card for round_of_cards in zip(*hands, strict=True) for card in round_of_cards)
