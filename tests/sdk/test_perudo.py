"""The base class for Perudo bots, and the examples written for it."""

import inspect
import re
import textwrap

import pytest

import arena_sdk.perudo
from arena.games.perudo.game import Perudo
from arena.rulebook import rules_page
from arena_sdk import Suit
from arena_sdk.perudo import Challenge, Challenged, Pass, Passed, PerudoBot
from arena_sdk.testing import play_match
from tests.games.perudo.positions import action, answer, play, table


def test_each_kind_of_move_goes_to_its_own_method():
    class Heckler(PerudoBot):
        def choose_interject(self, turn):
            return Challenge()

    events = play_match("perudo", [Heckler] * 3, options={"max_rounds": 1}).events
    assert Challenged(seat=2, bidder=0, out_of_turn=True) in events


def test_by_default_a_bot_never_challenges_out_of_turn():
    events = play_match("perudo", [PerudoBot] * 3).events
    assert Passed(2) in events
    assert not any(isinstance(event, Challenged) and event.out_of_turn for event in events)


@pytest.mark.parametrize(("bid", "reply"), [("1h", "2c"), ("2h", "challenge")])
def test_by_default_a_bot_raises_in_its_best_suit_unless_the_bid_is_above_expectation(bid, reply):
    assert answer(PerudoBot, play(table("2d 3d 4d 5d", "2c 3c 4c"), bid)) == action(reply)


@pytest.mark.parametrize(
    ("method", "moves", "reply"),
    [("choose_turn", "1h pass", "1s"), ("choose_interject", "3h", "challenge")],
)
def test_the_example_in_each_docstring_does_what_it_says(method, moves, reply):
    example = inspect.getdoc(getattr(PerudoBot, method)).split(":\n\n")[-1]
    names = {"Suit": Suit, "Challenge": Challenge, "Pass": Pass}
    exec(textwrap.dedent(example), names)
    bot = type("Example", (PerudoBot,), {method: names[method]})
    assert answer(bot, play(table("2d", "3d", "4d"), moves)) == action(reply)


def test_the_bot_on_the_rules_page_challenges_a_tall_bid_and_otherwise_raises():
    names = {}
    exec(re.search(r"```python\n(.*?)```", rules_page(Perudo), re.DOTALL)[1], names)
    replies = [answer(names["Doubter"], play(table("2d", "3c"), bid)) for bid in ("2d", "1c")]
    assert replies == [Challenge(), action("2c")]


def test_every_action_and_event_can_be_imported_from_the_sdk():
    kinds = (*Perudo.action_type.__args__, *Perudo.event_type.__args__)
    assert {kind.__name__ for kind in kinds} <= set(arena_sdk.perudo.__all__)
