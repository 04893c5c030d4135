"""Sampling from real turns, playing the samples forward, and the code in the guide to search."""

import re
import time
from functools import cache
from random import Random
from typing import Any, NamedTuple

import pytest

from arena.games.chance import StackedChance
from arena.games.contract import Script
from arena.games.match import Match
from arena.games.registry import find_game
from arena.protocol.feed import Feed
from arena.resources import shipped
from arena_sdk import (
    Bot,
    IllegalAction,
    PartnersBot,
    PerudoBot,
    SampledState,
    ShipTreasureBot,
    Turn,
    partners,
    ship_treasure,
)
from arena_sdk._turn import Story
from arena_sdk.perudo import Bid, BidMade, Challenge
from arena_sdk.testing import ask, perudo_turn, play_match

GUIDE = (shipped("docs") / "search.md").read_text(encoding="utf-8")
BASES = {base.game: base for base in (PartnersBot, PerudoBot, ShipTreasureBot)}


class Moment(NamedTuple):
    turn: Turn
    truth: Any
    script: Script


def plain_bot(game):
    bot = BASES[game.name]()
    bot.players, bot.options = game.players, game.options
    return bot


def next_turn(match, feed, story):
    message = feed.turn(match.state.legal_actions())
    message.move_time_s = 1000
    return Turn(story, message, time.perf_counter())


@cache
def moments(name, seed=0):
    """Every turn of a match between bots that keep all the defaults, as sent over the wire."""
    game, chance = find_game(name)(), StackedChance(b"%d" % seed)
    match, bot, found = Match(game, chance), plain_bot(game), []
    feed, stories = Feed(match, b""), [Story(game, seat) for seat in range(game.players)]
    while match.next_question() is not None:
        turn = next_turn(match, feed, stories[match.state.to_move])
        script = Script(dict(chance.shuffles), tuple(match.actions))
        found.append(Moment(turn, match.state.copy(), script))
        match.play(bot.act(turn))
    return found


def all_views(state, name):
    return [state.view(seat) for seat in range(find_game(name).default_players)]


def since_last(kind, events):
    return events[max((i for i, e in enumerate(events) if isinstance(e, kind)), default=0) :]


@pytest.mark.parametrize("name", BASES)
def test_every_sample_gives_back_the_same_view_and_the_same_choices(name):
    rng = Random(0)
    for turn, truth, _ in moments(name):
        state = turn.sample_state(rng)
        assert (state.to_move, state.result) == (truth.to_move, None)
        assert state.view(state.to_move) == turn.view
        assert list(state.legal_actions()) == list(turn.legal_actions)
        assert state.scores() == truth.scores()
        assert not state.events(state.to_move)


@pytest.mark.parametrize("name", BASES)
def test_matches_that_differ_only_in_their_secrets_give_the_same_samples(name):
    game, differed = find_game(name)(), 0
    for turn, truth, script in moments(name)[3:60:8]:
        twin = game.twin(script, truth.to_move, Random(0))
        match = Match(game, StackedChance(b"another", twin.shuffles))
        for action in twin.actions:
            match.play(action)
        other = next_turn(match, Feed(match, b"another"), Story(game, truth.to_move))
        differed += all_views(match.state, name) != all_views(truth, name)
        samples = [all_views(each.sample_state(Random(1)), name) for each in (turn, other)]
        assert samples[0] == samples[1]
        assert samples[0] != all_views(turn.sample_state(Random(2)), name)
    assert differed >= 3


def test_a_prize_that_was_seen_and_turned_down_is_with_its_winner_or_discarded():
    rng, surely_held = Random(0), 0
    fights = (ship_treasure.BattleFought, ship_treasure.Raided, ship_treasure.PileRenewed)
    for turn, _, _ in (each for seed in range(6) for each in moments("ship-treasure", seed)):
        battle, *later = since_last(fights, turn.events)
        kept = next((event for event in later if isinstance(event, ship_treasure.Kept)), None)
        if not isinstance(battle, ship_treasure.BattleFought) or kept is None:
            continue
        views = all_views(turn.sample_state(rng), "ship-treasure")
        holders = {card: view.seat for view in views for card in view.treasure + view.ship}
        places = [holders.get(card) for card in battle.losing_ship]
        assert set(places) <= {battle.winner, None}
        assert places.count(None) <= kept.discarded_count
        if not kept.discarded_count and battle.winner != turn.view.seat:
            surely_held += len(set(battle.losing_ship) - {*turn.view.players[kept.seat].face_up})
    assert surely_held >= 20


def test_nobody_is_dealt_a_suit_that_they_have_shown_to_lack():
    rng, voids = Random(0), 0
    for turn, _, _ in moments("partners"):
        deal = since_last(partners.DealStarted, turn.events)
        plays = [event for event in deal if isinstance(event, partners.CardPlayed)]
        views = all_views(turn.sample_state(rng), "partners")
        for place, play in enumerate(plays):
            led = plays[place - place % 4].card.suit
            if play.card.suit is not led and play.seat != turn.view.seat:
                assert led not in [card.suit for card in views[play.seat].hand]
                voids += 1
    assert voids >= 100


def test_a_called_card_may_be_with_anyone_but_the_declarer():
    turn = next(
        turn for turn, _, _ in moments("partners") if turn.view.awaited and not turn.view.declaring
    )
    rng, (called,) = Random(0), turn.view.awaited
    samples = [all_views(turn.sample_state(rng), "partners") for _ in range(50)]
    holders = [view for views in samples for view in views if called in view.hand]
    assert len(holders) == len(samples)
    assert all(view.declaring for view in holders)
    assert {view.seat for view in holders} == {0, 1, 2, 3} - {turn.view.seat, turn.view.declarer}


@pytest.mark.parametrize("name", BASES)
def test_copies_play_out_alike_and_leave_their_original_alone(name):
    turn, bot = moments(name)[20].turn, plain_bot(find_game(name)())
    state = turn.sample_state(Random(0))
    before, copies = all_views(state, name), [state.copy(), state.copy()]
    for copy in copies:
        while copy.result is None:
            copy.apply(turn.consult(bot.act, copy))
    assert copies[0].result == copies[1].result
    assert copies[0].events(0) == copies[1].events(0) != []
    assert all_views(state, name) == before


@pytest.mark.parametrize("name", BASES)
def test_an_illegal_move_in_a_sample_is_refused_and_changes_nothing(name):
    turn = moments(name)[0].turn
    state = turn.sample_state(Random(0))
    with pytest.raises(IllegalAction):
        state.apply(Challenge())
    assert state.view(state.to_move) == turn.view


def test_a_consulted_bot_gets_the_view_and_events_of_the_seat_to_move_and_the_real_clock():
    turn = moments("perudo")[0].turn
    state, opening = turn.sample_state(Random(0)), turn.legal_actions[0]
    state.apply(opening)
    imagined = turn.consult(lambda given: given, state)
    assert imagined.view == state.view(2)
    assert imagined.events == imagined.new_events == (BidMade(0, opening),)
    assert list(imagined.legal_actions) == list(state.legal_actions())
    assert turn.time_left >= imagined.time_left > 0
    with pytest.raises(RuntimeError, match="a method that does not search"):
        imagined.sample_state(Random(0))


def test_nobody_is_consulted_about_a_forced_move():
    turn = perudo_turn("2h", others=[1])
    state = turn.sample_state(Random(0))
    state.apply(turn.legal_actions[-1])
    assert turn.consult(Bot().act, state) == Challenge()


def test_the_guide_lists_just_what_a_sampled_state_offers():
    offered = {name for name in vars(SampledState) if not name.startswith("_")}
    assert set(re.findall(r"^\| `state\.(\w+)", GUIDE, re.MULTILINE)) == offered


@pytest.fixture(scope="module")
def guide():
    names = {"__name__": "guide"}
    for block in re.findall(r"^```python\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL):
        exec(block, names)
    return names


@pytest.mark.parametrize("bot", ["Planner", "Believer"])
def test_the_guides_bots_play_whole_matches(guide, bot):
    played = play_match("perudo", [guide[bot], PerudoBot], options={"lives": 2})
    assert sorted(played.result.places) == [1, 2]


@pytest.mark.parametrize("bot", ["Planner", "Believer"])
def test_the_guides_bots_challenge_a_bid_that_cannot_be_true(guide, bot):
    turn = perudo_turn("2h 3h", bids=[Bid(3, guide["Suit"].CLUBS)], others=[2])
    assert ask(guide[bot], turn) == Challenge()
