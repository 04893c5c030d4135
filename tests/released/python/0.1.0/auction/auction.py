"""A game that uses all of 0.1.0's guide to plug-ins that Kuhn poker does not."""

from dataclasses import dataclass
from typing import Literal

from arena_sdk import Card, Suit, cards
from arena_sdk.plugin import Choices, Game, InputError, Option, Result, Script, StackedChance, State

DECK = cards("2♣ 3♦ 4♥ 5♠ 6♣ 7♦ 8♥ 9♠")


@dataclass(frozen=True)
class Offer:
    coins: int


@dataclass(frozen=True)
class Offers(Choices[Offer]):
    most: int

    def __len__(self):
        return self.most + 1

    def _at(self, index):
        return Offer(index)


@dataclass(frozen=True)
class View:
    seat: int
    lot: Card
    coins: tuple[int, ...]
    points: tuple[float, ...]
    offers: tuple[int, ...]
    sold: int


@dataclass(frozen=True)
class Offered:
    seat: int
    coins: int


@dataclass(frozen=True)
class Sold:
    seat: int
    suit: Suit
    price: tuple[Literal["free", "paid"], bool]


class Sale(State):
    def __init__(self, game, deck):
        super().__init__()
        self.game, self.deck, self.sold, self.offers = game, deck, 0, []
        self.coins = [game.options["coins"]] * game.players
        self.points = [0.0] * game.players

    def view(self, seat):
        lists = map(tuple, (self.coins, self.points, self.offers))
        return View(seat, self.deck[self.sold], *lists, self.sold)

    def legal_actions(self):
        return Offers(self.coins[self.to_move])

    def default_action(self):
        return Offer(0)

    def all_cards(self):
        return self.deck

    def objection(self, action):
        if action not in self.legal_actions():
            return f"played {action!r}, but it has {self.coins[self.to_move]} coins"
        return None

    def scores(self):
        return tuple(self.points)

    def copy(self):
        other = Sale(self.game, self.deck)
        other.sold, other.to_move, other.result = self.sold, self.to_move, self.result
        other.coins, other.points, other.offers = [*self.coins], [*self.points], [*self.offers]
        return other

    def _advance(self, action):
        self.announce(Offered(self.to_move, action.coins))
        self.offers.append(action.coins)
        self.to_move = len(self.offers) % self.game.players
        if self.to_move == 0:
            self._sell()

    def _sell(self):
        options, lot, best = self.game.options, self.deck[self.sold], max(self.offers)
        buyer = self.offers.index(best)
        price = best if options["price"] == "first" else sorted(self.offers)[-2]
        self.coins[buyer] -= price
        self.points[buyer] += lot.rank / 2 if options["halves"] else int(lot.rank)
        self.announce(Sold(buyer, lot.suit, ("paid" if price else "free", price == best)))
        assert self.log[-1].event.seat == buyer
        self.sold, self.offers = self.sold + 1, []
        if self.sold == self.game.lots:
            self.result = Result.from_scores(self.points)


class Auction(Game):
    name = "auction"
    title = "Auction"
    summary = "Buy the best cards."
    rules = "# Auction\n\nThe highest offer buys the card.\n"
    table_sizes = range(2, 4)
    default_players = 3
    option_specs = (
        Option("coins", lambda players: 100 * players, range(1, 301), "Each seat's coins."),
        Option("price", "first", ("first", "second"), "Which offer the buyer pays."),
        Option("halves", False, (True, False), "Cards count half."),
    )
    view_type, action_type, event_type, choices_type = View, Offer, Offered | Sold, Offers
    lots = 2

    def __init__(self, players=None, options=None):
        super().__init__(players, options)
        if self.options["halves"] and self.options["price"] == "second":
            raise InputError("Halves go only with the first price.")

    def start(self, chance):
        return Sale(self, chance.shuffled(DECK, "deal", 1))

    def sample_state(self, seat, view, events, rng):
        deck = rng.sample([card for card in DECK if card != view.lot], len(DECK) - 1)
        deck.insert(view.sold, view.lot)
        sale = Sale(self, tuple(deck))
        sale.sold, sale.to_move = view.sold, seat
        sale.coins, sale.points, sale.offers = [*view.coins], [*view.points], [*view.offers]
        return sale

    def twin(self, script, seat, rng):
        sale = self.start(StackedChance(stacked=script.shuffles))
        for action in script.actions:
            sale.apply(action)
        seen, unseen = sale.deck[: sale.sold + 1], sale.deck[sale.sold + 1 :]
        return Script({("deal", 1): (*seen, *rng.sample(unseen, len(unseen)))}, script.actions)


class LongerAuction(Auction):
    version = 2
    lots = 3


VERSIONS = [Auction, LongerAuction]
