"""Dealing the hidden cards afresh, without contradicting how the deal has been played."""

from collections.abc import Collection, Mapping, Sequence
from random import Random

from arena.games.cards import Card, Suit

Hands = dict[int, list[Card]]


def redeal(
    cards: Sequence[Card],
    sizes: Mapping[int, int],
    voids: Collection[tuple[int, Suit | None]],
    called: Collection[Card],
    declarer: int | None,
    rng: Random,
) -> Hands:
    """Deal `cards` at random into hands of these sizes, by seat.

    No seat gets a suit that it is void in, and the declarer gets no called card. This succeeds
    whenever such a deal exists, and all such deals are about equally likely.
    """
    by_suit = {suit: tuple(s for s in sizes if (s, suit) not in voids) for suit in (*Suit, None)}
    holders = {card: by_suit[card.suit] for card in cards}
    for card in holders.keys() & called:
        holders[card] = tuple(seat for seat in holders[card] if seat != declarer)
    bound = [card for card in cards if len(holders[card]) < len(sizes)]
    free = [card for card in cards if len(holders[card]) == len(sizes)]

    dealer = _Dealer(holders, sizes, rng)
    for card in sorted(bound, key=lambda card: len(holders[card])):
        if not dealer.place(card, set()):
            raise ValueError("no deal of the hidden cards agrees with the play so far")
    dealer.fill(free)
    if len({holders[card] for card in bound}) > 1:
        dealer.stir()
    return dealer.hands


class _Dealer:
    def __init__(
        self, holders: Mapping[Card, Sequence[int]], sizes: Mapping[int, int], rng: Random
    ) -> None:
        self.hands: Hands = {seat: [] for seat in sizes}
        self._holders = holders
        self._room = dict(sizes)
        self._rng = rng

    def place(self, card: Card, tried: set[int]) -> bool:
        """Put a card in a random gap that it may fill, moving others on if there is none."""
        seats, room = self._holders[card], self._room
        gaps: list[int] = []
        for seat in seats:
            gaps += [seat] * room[seat]
        if gaps:
            seat = self._rng.choice(gaps)
            self.hands[seat].append(card)
            room[seat] -= 1
            return True
        return any(seat not in tried and self._displace(seat, card, tried) for seat in seats)

    def _displace(self, seat: int, card: Card, tried: set[int]) -> bool:
        tried.add(seat)
        hand = self.hands[seat]
        for index, other in enumerate(hand):
            if self.place(other, tried):
                hand[index] = card
                return True
        return False

    def fill(self, cards: list[Card]) -> None:
        """Fill the remaining gaps with cards that may go anywhere."""
        self._rng.shuffle(cards)
        for seat, room in self._room.items():
            self.hands[seat] += cards[:room]
            del cards[:room]

    def stir(self) -> None:
        """Swap cards at random, since with several limits the first cards placed had an edge."""
        holders, draw = self._holders, self._rng.random
        spots = [(seat, hand, i) for seat, hand in self.hands.items() for i in range(len(hand))]
        for seat, hand, i in spots * 2:
            other_seat, other_hand, j = spots[int(draw() * len(spots))]
            if other_seat in holders[hand[i]] and seat in holders[other_hand[j]]:
                hand[i], other_hand[j] = other_hand[j], hand[i]
