"""The base class for Partners bots, and the examples written for it."""

import inspect
import re
import textwrap

import pytest

import arena_sdk.partners
from arena.games.partners.game import Partners
from arena.rulebook import rules_page
from arena_sdk import Card, Suit, cards
from arena_sdk.partners import Bid, Call, PartnersBot, Pass, Play
from tests.games.partners.positions import HEARTS, answer, auction, calling, playing

HEARTY = "3h 4h As | 3s 4s 5s 6s 7s | 5d | 6d"


def test_by_default_a_bot_bids_its_longest_suit_up_to_half_the_points():
    assert answer(PartnersBot, auction(HEARTY)) == Bid(1, HEARTS)
    assert answer(PartnersBot, auction(HEARTY, Bid(20, HEARTS))) == Bid(20, Suit.SPADES)
    assert answer(PartnersBot, auction(HEARTY, Bid(20, None))) == Pass()


def test_a_pass_where_a_bid_is_required_becomes_the_least_bid_in_the_longest_suit():
    class Silent(PartnersBot):
        def choose_bid(self, turn):
            return Pass()

    state = auction("3d | 4d | 5d | 3h 4h As", Pass(), Pass(), Pass())
    assert answer(Silent, state) == Bid(1, HEARTS)


def test_by_default_a_bot_calls_the_best_trumps_that_it_lacks():
    state = calling("3d | 4d | 5d | 6d | Qh", trump=HEARTS, jokers=True)
    assert answer(PartnersBot, state) == Call(cards("Ah Kh"))


@pytest.mark.parametrize(("call", "card"), [("5d", "10d"), ("3d", "3d")])
def test_by_default_a_bot_wins_cheaply_but_not_from_an_ally(call, card):
    state = playing("4d 4c | 5d 5c | 3d 10d Ad 2c | 9d Ac", call, "4c 5c 2c Ac 9d 4d 5d")
    assert answer(PartnersBot, state) == Play(Card(card))


@pytest.mark.parametrize(
    ("method", "state", "reply"),
    [
        ("choose_bid", auction(HEARTY, Bid(23, None)), Bid(24, Suit.SPADES)),
        ("choose_call", calling(HEARTY, trump=HEARTS), Call(cards("As"))),
        ("choose_play", playing("Qd | 3d Jd Ad | 5d | 6d", "5d", "Qd"), Play(Card("Jd"))),
    ],
)
def test_the_example_in_each_docstring_does_what_it_says(method, state, reply):
    example = inspect.getdoc(getattr(PartnersBot, method)).split(":\n\n")[-1]
    names = {"Suit": Suit, "Call": Call, "Pass": Pass, "Play": Play}
    exec(textwrap.dedent(example), names)
    assert answer(type("Example", (PartnersBot,), {method: names[method]}), state) == reply


def test_the_bot_on_the_rules_page_feeds_an_ally():
    names = {}
    exec(re.search(r"```python\n(.*?)```", rules_page(Partners), re.DOTALL)[1], names)
    state = playing("Ad | 3d | 4d | 5d Kd", "Ad", "Ad 3d 4d")
    assert answer(names["Generous"], state) == Play(Card("Kd"))


def test_every_action_and_event_can_be_imported_from_the_sdk():
    kinds = (*Partners.action_type.__args__, *Partners.event_type.__args__)
    assert {kind.__name__ for kind in kinds} <= set(arena_sdk.partners.__all__)
