"""Counts cards, works out who is on its side, and plays the card with the best expected gain."""

from bisect import bisect
from functools import lru_cache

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
    """What the cards played in one deal have given away to one seat."""

    def __init__(self, rules: Rules, seat: int, hand: tuple[Card, ...]) -> None:
        self.rules = rules
        self.unseen: dict[Suit | None, list[Card]] = {suit: [] for suit in (*Suit, None)}
        for card in sorted(set(rules.deck).difference(hand)):
            self.unseen[card.suit].append(card)
        others = set(range(rules.players)) - {seat}
        self.suspects = {suit: set(others) for suit in self.unseen}
        """Who may hold the unseen cards of each suit."""
        self.led: Suit | None = None
        self.played = 0

    def note(self, seat: int, card: Card) -> None:
        if suit := card.suit:  # A joker shows nothing.
            self.led = self.led or suit
            if suit is not self.led:
                self.suspects[self.led].discard(seat)
            if card in self.unseen[suit]:
                self.unseen[suit].remove(card)
        self.played += 1
        if self.played % self.rules.players == 0:
            self.led = None

    def above(self, suit: Suit | None, card: int) -> int:
        """How many unseen cards of the suit are higher than this one."""
        unseen = self.unseen[suit]
        return len(unseen) - bisect(unseen, card)


class Odds:
    """The chances at one moment: who is a friend, and who can beat what."""

    def __init__(self, view: PartnersView, notes: Notebook) -> None:
        self.view, self.notes, self.rules = view, notes, notes.rules
        self.trump, self.led, self.later = view.trump, view.suit_led, view.yet_to_play
        self.side = 1 if view.declaring else -1
        self.friend = self.friendships()

    def friendships(self) -> list[float]:
        """For each seat, a number from -1 (surely against us) to 1 (surely with us)."""
        view = self.view
        defending = [1.0] * self.rules.players
        for seat in (view.declarer, *view.partners):
            assert seat is not None
            defending[seat] = 0.0
        for card in view.awaited:
            if card not in view.hand:  # The declarer never holds a called card.
                suspects = self.notes.suspects[card.suit] - {view.declarer}
                for seat in suspects:
                    defending[seat] *= 1 - 1 / len(suspects)
        return [self.side * (1 - 2 * chance) for chance in defending]

    def best_card(self) -> Card:
        """The card that should bring our side most now, less what keeping it would."""
        view, rules, notes, trump = self.view, self.rules, self.notes, self.trump
        usual_trick = rules.total_points / rules.hand_size
        usual_card = (usual_trick - rules.trick_points) / rules.players
        on_table = rules.worth(view.trick)
        # Those who play after us will mostly throw their cheaper cards.
        to_come = 0.6 * usual_card * len(self.later)
        # The declarer's side has most trumps, so it gains by leading out the defenders'.
        draw_trumps = trump and not view.trick and view.declaring and notes.unseen[trump]

        winner = view.winning_seat
        top = None if winner is None else view.trick[(winner - view.leader) % rules.players]
        # Cards that lose share one outlook, and so do winners with no unseen card between them.
        outlooks: dict[object, float] = {}

        def gain(card: Card) -> float:
            suit, points = card.suit, rules.card_points[card]
            higher = notes.above(suit, card)
            # The same as view.would_win(card), without going through the trick again.
            wins = suit and (not top or (card > top if suit is top.suit else suit is trump))
            kind = (suit, higher) if wins else None
            if kind not in outlooks:
                outlooks[kind] = self.outlook(card, 1.0) if wins else self.if_we_lose(top, winner)
            now = outlooks[kind] * (on_table + points + to_come)
            if draw_trumps and suit is trump:
                now += 0.3 * usual_trick
            promise = self.promise(suit, higher)
            return now - 0.8 * promise * usual_trick - (1.5 * promise - 0.5) * points

        return max(view.playable, key=gain)

    def if_we_lose(self, top: Card | None, winner: int | None) -> float:
        if top is None or winner is None:
            return 0.0  # A trick of nothing but jokers is wide open.
        return self.outlook(top, self.friend[winner])

    def outlook(self, best: Card, outlook: float) -> float:
        """Whose trick it will be, from -1 (theirs) to 1 (ours), given whose the best card is."""
        if not self.later:
            return outlook
        led = self.led or best.suit
        if best.suit is led:
            outlook = self.after_higher_cards(outlook, best)
        if self.trump and led is not self.trump:
            outlook = self.after_trumps(outlook, best, led)
        return outlook

    def after_higher_cards(self, outlook: float, best: Card) -> float:
        """Each higher card that is still out may turn the trick, and the highest counts most."""
        unseen, suspects = self.notes.unseen[best.suit], self.notes.suspects[best.suit]
        sides = [self.friend[seat] for seat in self.later if seat in suspects]
        if not sides:
            return outlook
        for threat in unseen[bisect(unseen, best) :]:
            if threat not in self.view.awaited:
                outlook += sum([side - outlook for side in sides]) / len(suspects)
            elif holders := suspects - {self.view.declarer}:  # Its holder is a partner.
                pulls = [self.side - outlook for seat in self.later if seat in holders]
                outlook += sum(pulls) / len(holders)
        return outlook

    def after_trumps(self, outlook: float, best: Card, led: Suit | None) -> float:
        """A seat that has run out of the suit will trump, unless its own side is winning."""
        suspects, trump = self.notes.suspects, self.trump
        follows = self.holds(led, 0)
        overtrumps = self.holds(trump, best if best.suit is trump else 0)
        for seat in self.later:
            if seat in suspects[trump]:
                can = (1 - follows) * overtrumps if seat in suspects[led] else overtrumps
                friend = self.friend[seat]
                wants_to = (1 - friend * outlook) / 2
                outlook += can * wants_to * (friend - outlook)
        return outlook

    def holds(self, suit: Suit | None, above: int) -> float:
        """The chance that any one suspect has a card of the suit above the given one."""
        suspects = len(self.notes.suspects[suit])
        return 1 - (1 - 1 / suspects) ** self.notes.above(suit, above) if suspects else 0.0

    def promise(self, suit: Suit | None, higher: int) -> float:
        """Roughly, the chance of a later trick for a card with so many unseen ones above it."""
        if not suit:
            return 0.0
        if suit is self.trump:
            return 0.45 + 0.55 * 0.6**higher
        # The fewer cards of the suit are out, the likelier it is to be trumped.
        survives = min(0.85, 0.11 * len(self.notes.unseen[suit])) if self.trump else 0.85
        return survives * 0.45**higher


class Detective(PartnersBot):
    notes: Notebook

    def act(self, turn: PartnersTurn) -> Action:
        for event in turn.new_events:
            if isinstance(event, CardPlayed):
                self.notes.note(event.seat, event.card)
            elif isinstance(event, HandDealt):
                self.notes = Notebook(self.rules, event.seat, event.hand)
        return super().act(turn)

    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Stay in the auction for as long as the contract is an even chance or better."""
        view = turn.view
        trump, strength = appraise(view.hand)
        base, slope = FORECAST[self.players]
        forecast = (base + slope * strength) * view.max_points
        bid = view.cheapest_bid(trump)
        return bid if bid and bid.points <= forecast else Pass()

    def choose_play(self, turn: PartnersTurn) -> Play:
        return Play(Odds(turn.view, self.notes).best_card())


@lru_cache
def appraise(hand: tuple[Card, ...]) -> tuple[Suit, float]:
    """The best trumps, and a strength: about 0.5, and more with more trumps or high cards."""
    suits, ace = [card.suit for card in hand], Rank.ACE
    trump = max(Suit, key=suits.count)
    high_cards = sum([0.8 * 0.5 ** (ace - card.rank) for card in hand if card.suit])
    return trump, (high_cards + suits.count(trump)) / len(hand)
