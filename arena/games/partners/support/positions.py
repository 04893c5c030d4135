"""A position in Partners."""

from collections.abc import Mapping, Sequence
from random import Random

from arena.games.cards import Card, Suit
from arena.games.partners.game import Partners
from arena.games.partners.moves import Bid, Call, Pass, Play
from arena.games.partners.redeal import redeal
from arena.games.partners.state import PartnersState
from arena.games.partners.tricks import best_place, shows_void, suit_led
from arena.games.partners.view import Phase
from arena.text import counted
from arena_sdk._position import CHANCE, Cards, Position, play, read, rest_of, rules
from arena_sdk.partners import PartnersTurn


def partners_turn(
    hand: Cards,
    *,
    bids: Sequence[Bid | Pass] = (),
    called: Cards = "",
    played: Cards = "",
    players: int = 4,
    options: Mapping[str, object] | None = None,
) -> PartnersTurn:
    """The turn of whichever seat moves next in the first deal, holding exactly `hand` now.

    `bids` is the auction so far, passes included, which seat 0 opens. Once it is over, `called`
    gives the declarer's call and `played` every card played since, in order.
    """
    game = rules(Partners, players, options)
    held, call, cards = read(hand), read(called), read(played)
    auction = game.start(CHANCE)
    for bid in bids:
        play(auction, bid)
    if call and auction.phase is Phase.BID:
        raise ValueError("The auction is not over, so nothing is called yet. Add to the bids.")
    if cards and not call:
        raise ValueError("No card is played before the call. Give the called cards too.")
    state = PartnersState(auction.rules, CHANCE)
    state.start_deal(_Deal(auction, call, cards).hands(held))
    for action in (*bids, *[Call(call)] * bool(call), *map(Play, cards)):
        play(state, action)
    return Position(game, state)


class _Deal:
    """Works out who played each card, and from that a deal in which they could have."""

    def __init__(self, auction: PartnersState, called: Sequence[Card], cards: Sequence[Card]):
        self._rules, self._declarer, self._called = auction.rules, auction.declarer, called
        self._played: list[list[Card]] = [[] for _ in auction.hands]
        self._voids: set[tuple[int, Suit | None]] = set()
        self._seat = auction.leader if called else auction.to_move
        players, trump = len(auction.hands), auction.contract.trump if auction.contract else None
        for first in range(0, len(cards), players):
            self._follow(cards[first : first + players], trump)

    def _follow(self, trick: Sequence[Card], trump: Suit | None) -> None:
        players, leader = self._rules.players, self._seat
        for place, card in enumerate(trick):
            seat, led = (leader + place) % players, suit_led(trick[:place])
            self._played[seat].append(card)
            if shows_void(card, led):
                self._voids.add((seat, led))
        onward = len(trick) if len(trick) < players else best_place(trick, trump) or 0
        self._seat = (leader + onward) % players

    def hands(self, held: Sequence[Card]) -> list[list[Card]]:
        """Every seat's cards as they were dealt."""
        sizes = {seat: self._rules.hand_size - len(gone) for seat, gone in enumerate(self._played)}
        if (size := sizes.pop(self._seat)) != len(held) or not size:
            raise ValueError(
                f"Seat {self._seat} is to move, and holds {counted(size, 'card')} by now, "
                f"but the hand has {len(held)}."
            )
        gone = [card for cards in self._played for card in cards]
        hidden = rest_of(self._rules.deck, [*gone, *held])
        try:
            left = redeal(hidden, sizes, self._voids, self._called, self._declarer, Random(0))
        except ValueError as error:
            raise ValueError(f"The position is impossible: {error}.") from None
        return [[*cards, *left.get(seat, held)] for seat, cards in enumerate(self._played)]
