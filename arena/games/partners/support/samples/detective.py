"""Counts cards, works out who is on its side, and plays the card with the best expected gain."""

from bisect import bisect

from arena_sdk import Card, Rank, Suit
from arena_sdk.partners import (
    Action,
    Bid,
    CardPlayed,
    HandDealt,
    PartnersBot,
    PartnersTurn,
    PartnersView,
    Pass,
    Play,
    Rules,
)

# A declarer's side takes about base + slope × strength of the points. Fitted in self-play.
FORECAST = {4: (0.21, 0.88), 5: (0.57, 0.45), 6: (0.57, 0.32)}


class Notebook:
    """What the cards played in one deal have given away."""

    def __init__(self, rules: Rules, hand: tuple[Card, ...]) -> None:
        self.rules = rules
        self.unseen: dict[Suit | None, list[Card]] = {
            suit: [card for card in rules.deck if card.suit is suit and card not in hand]
            for suit in Suit
        }
        self.lacking: dict[Suit | None, set[int]] = {suit: set() for suit in Suit}
        self.trick: list[Card] = []

    def note(self, seat: int, card: Card) -> None:
        if card.suit:  # A joker shows nothing.
            led = next((earlier.suit for earlier in self.trick if earlier.suit), card.suit)
            if card.suit is not led:
                self.lacking[led].add(seat)
            if card in self.unseen[card.suit]:
                self.unseen[card.suit].remove(card)
        self.trick.append(card)
        if len(self.trick) == self.rules.players:
            self.trick = []

    def above(self, suit: Suit | None, card: int) -> list[Card]:
        """The unseen cards of the suit that are higher than this one, lowest first."""
        return self.unseen[suit][bisect(self.unseen[suit], card) :]


class Odds:
    """The chances at one moment: who is a friend, and who can beat what."""

    def __init__(self, view: PartnersView, notes: Notebook) -> None:
        self.view, self.notes, self.rules = view, notes, notes.rules
        self.trump, self.later = view.trump, view.yet_to_play
        self.side = 1 if view.declaring else -1
        self.friend = self.friendships()

    def suspects(self, suit: Suit | None, called: bool = False) -> set[int]:
        """Who may hold an unseen card of the suit. The declarer never holds a called one."""
        cleared = {self.view.seat, self.view.declarer} if called else {self.view.seat}
        return set(range(self.rules.players)) - cleared - self.notes.lacking[suit]

    def friendships(self) -> list[float]:
        """For each seat, a number from -1 (surely against us) to 1 (surely with us)."""
        view, seats = self.view, range(self.rules.players)
        defending = [float(seat not in (view.declarer, *view.partners)) for seat in seats]
        for card in view.awaited:
            if card not in view.hand:
                suspects = self.suspects(card.suit, called=True)
                for seat in suspects:
                    defending[seat] *= 1 - 1 / len(suspects)
        return [self.side * (1 - 2 * chance) for chance in defending]

    def holds(self, seat: int, suit: Suit | None, above: int = 0) -> float:
        """The chance that a seat has a card of the suit above the given one."""
        if suit is None or seat not in (suspects := self.suspects(suit)):
            return 0.0
        return 1 - (1 - 1 / len(suspects)) ** len(self.notes.above(suit, above))

    def outlook(self, card: Card) -> float:
        """Whose trick it will be if we play this card, from -1 (theirs) to 1 (ours)."""
        view = self.view
        if view.would_win(card):
            best, outlook = card, 1.0
        elif (winner := view.winning_seat) is not None:
            best = view.trick[(winner - view.leader) % self.rules.players]
            outlook = self.friend[winner]
        else:
            return 0.0  # A trick of nothing but jokers is wide open.
        led = view.suit_led or card.suit
        if best.suit is led:
            outlook = self.after_higher_cards(outlook, best)
        return outlook if led is self.trump else self.after_trumps(outlook, best, led)

    def after_higher_cards(self, outlook: float, best: Card) -> float:
        """Each higher card that is still out may turn the trick, and the highest counts most."""
        for threat in self.notes.above(best.suit, best):
            called = threat in self.view.awaited
            suspects = self.suspects(threat.suit, called)
            sides = [self.side if called else self.friend[s] for s in self.later if s in suspects]
            outlook += sum(side - outlook for side in sides) / max(1, len(suspects))
        return outlook

    def after_trumps(self, outlook: float, best: Card, led: Suit | None) -> float:
        """A seat that has run out of the suit will trump, unless its own side is winning."""
        to_beat = best if best.suit is self.trump else 0
        for seat in self.later:
            can = (1 - self.holds(seat, led)) * self.holds(seat, self.trump, to_beat)
            wants_to = (1 - self.friend[seat] * outlook) / 2
            outlook += can * wants_to * (self.friend[seat] - outlook)
        return outlook

    def promise(self, card: Card) -> float:
        """Roughly, the chance that a card takes a later trick if we keep it."""
        if not card.suit:
            return 0.0
        higher = len(self.notes.above(card.suit, card))
        if card.suit is self.trump:
            return 0.45 + 0.55 * 0.6**higher
        # The fewer cards of the suit are out, the likelier it is to be trumped.
        survives = min(0.85, 0.11 * len(self.notes.unseen[card.suit])) if self.trump else 0.85
        return survives * 0.45**higher

    def gain(self, card: Card) -> float:
        """What playing the card should bring our side now, less what keeping it would."""
        view, rules = self.view, self.rules
        usual_trick = rules.total_points / rules.hand_size
        usual_card = (usual_trick - rules.trick_points) / rules.players
        # Those who play after us will mostly throw their cheaper cards.
        stake = rules.worth((*view.trick, card)) + 0.6 * usual_card * len(self.later)
        now = self.outlook(card) * stake
        if self.draws_trumps(card):
            now += 0.3 * usual_trick
        promise = self.promise(card)
        return now - 0.8 * promise * usual_trick - (1.5 * promise - 0.5) * rules.card_points[card]

    def draws_trumps(self, card: Card) -> bool:
        """The declarer's side has most trumps, so it gains by leading out the defenders'."""
        if self.view.trick or not card.suit or card.suit is not self.trump:
            return False
        return self.view.declaring and bool(self.notes.unseen[card.suit])


class Detective(PartnersBot):
    def act(self, turn: PartnersTurn) -> Action:
        for event in turn.new_events:
            match event:
                case HandDealt(_, hand):
                    self.notes = Notebook(self.rules, hand)
                case CardPlayed(seat, card):
                    self.notes.note(seat, card)
        return super().act(turn)

    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Stay in the auction for as long as the contract is an even chance or better."""
        view = turn.view
        trump = max(Suit, key=lambda suit: strength(view.hand, suit))
        base, slope = FORECAST[self.players]
        forecast = (base + slope * strength(view.hand, trump)) * view.max_points
        bid = view.cheapest_bid(trump)
        return bid if bid and bid.points <= forecast else Pass()

    def choose_play(self, turn: PartnersTurn) -> Play:
        return Play(max(turn.view.playable, key=Odds(turn.view, self.notes).gain))


def strength(hand: tuple[Card, ...], trump: Suit) -> float:
    """About 0.5 for a usual hand, and more with more trumps or high cards."""
    high_cards = sum(0.8 * 0.5 ** (Rank.ACE - card.rank) for card in hand if card.suit)
    return (high_cards + sum(card.suit is trump for card in hand)) / len(hand)
