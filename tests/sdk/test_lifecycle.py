"""What a bot is given, and when, in whole matches played in this process."""

import time

import pytest

from arena_sdk import Bot, IllegalAction, PerudoBot, Result, Suit
from arena_sdk.perudo import Bid, HandDealt, MatchEnded
from arena_sdk.testing import ask, perudo_turn, play_match


class Dice(Bot):
    def act(self, turn):
        return self.rng.choice(turn.legal_actions)


def turns_of(seat, **settings):
    turns = []

    class Collector(Dice):
        def act(self, turn):
            turns.extend([turn] * (self.seat == seat))
            return super().act(turn)

    return turns, play_match("perudo", [Collector] * 3, **settings)


def test_load_runs_once_and_each_match_gets_a_new_instance_that_is_started_and_ended():
    calls = []

    class Noting(Dice):
        @classmethod
        def load(cls):
            calls.append("load")

        def __init__(self):
            calls.append("init")

        def start(self):
            calls.append("start")

        def end(self, result):
            calls.append(result)

    first, second = (play_match("perudo", [Noting, Dice], seed=seed).result for seed in (1, 2))
    assert calls == ["load", "init", "start", first, "init", "start", second]
    assert isinstance(first, Result)


def test_seat_players_options_params_and_rng_are_set_before_init():
    seen = []

    class Early(Dice):
        def __init__(self):
            seen.extend([self.seat, self.players, self.options["lives"], self.options["exact"]])
            seen.extend([dict(self.params), 0 <= self.rng.random() < 1])

    play_match("perudo", [Dice, Early, Dice], options={"lives": 2}, params={1: {"depth": 3}})
    assert seen == [1, 3, 2, True, {"depth": 3}, True]


@pytest.mark.parametrize(
    "params",
    [[{"depth": 3}, None, {}], ({"depth": 3}, {}, {}), {0: {"depth": 3}}],
)
def test_params_are_a_list_like_the_bots_or_a_dict_by_seat(params):
    seen = {}

    class Noting(Dice):
        def start(self):
            seen[self.seat] = dict(self.params)

    play_match("perudo", [Noting] * 3, params=params)
    assert seen == {0: {"depth": 3}, 1: {}, 2: {}}


@pytest.mark.parametrize(
    ("params", "error", "reason"),
    [
        ([{"depth": 3}], ValueError, "each of the 2 bots, not 1"),
        ({"depth": 3}, TypeError, "goes by seat"),
        ("depth=3", TypeError, "goes by seat"),
        (["depth=3", None], TypeError, "go by name"),
        ({0: 3}, TypeError, "go by name"),
    ],
)
def test_params_of_another_shape_are_refused_with_the_right_one(params, error, reason):
    with pytest.raises(error, match=reason):
        play_match("perudo", [Dice, Dice], params=params)


@pytest.mark.parametrize("params", [[{"depth": 3}], {0: {"depth": 3}}])
def test_ask_refuses_params_by_seat(params):
    with pytest.raises(TypeError, match="go by name"):
        ask(Dice, perudo_turn("Ah"), params=params)


def test_a_seed_settles_the_deal_and_every_bots_chance():
    first, again, other = (play_match("perudo", [Dice] * 3, seed=seed) for seed in (1, "1", 2))
    assert first == again
    assert first.events != other.events


def test_each_seat_has_its_own_chance():
    draws = set()

    class Drawing(Dice):
        def start(self):
            draws.add(self.rng.random())

    play_match("perudo", [Drawing] * 3)
    assert len(draws) == 3


def test_a_turns_events_are_all_the_new_events_so_far_even_when_read_later():
    turns, _ = turns_of(1)
    so_far = ()
    for turn in turns:
        so_far += turn.new_events
        assert turn.events == so_far
    assert len(turns) > 2


def test_a_bot_is_told_only_its_own_hands_and_the_test_all_of_them():
    turns, match = turns_of(1)
    assert {event.seat for event in turns[-1].events if isinstance(event, HandDealt)} == {1}
    assert {event.seat for event in match.events if isinstance(event, HandDealt)} == {0, 1, 2}
    assert isinstance(match.events[-1], MatchEnded)


def test_a_forced_move_is_never_asked_for():
    turns, _ = turns_of(0, options={"lives": 1})
    assert min(len(turn.legal_actions) for turn in turns) >= 2


def test_time_left_counts_down_and_the_bank_stands_still():
    turn = perudo_turn("Ah")
    before = turn.time_left
    time.sleep(0.002)
    assert 0 <= turn.time_left < before <= 1 or before == 0
    assert turn.bank == 5


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (None, "returned None instead of an action; is a return statement missing"),
        ("3 hearts", "returned '3 hearts', but it is not an action of this game"),
        (Bid(14, Suit.HEARTS), "bid 14 hearts, but"),
    ],
)
def test_a_wrong_answer_raises_illegal_action_with_the_referees_reason(answer, reason):
    class Wrong(Bot):
        def act(self, turn):
            return answer

    with pytest.raises(IllegalAction, match=f"^Wrong in seat 0 {reason}"):
        play_match("perudo", [Wrong, Dice])
    with pytest.raises(IllegalAction, match=f"^Wrong {reason}"):
        ask(Wrong, perudo_turn("Ah"))


def test_a_bot_without_act_is_told_so():
    class Idle(Bot):
        pass

    with pytest.raises(NotImplementedError, match=r"Idle needs a method act\(self, turn\)"):
        play_match("perudo", [Idle, Dice])


def test_an_instance_or_another_games_bot_is_refused():
    with pytest.raises(TypeError, match="give a bot's class"):
        play_match("perudo", [Dice(), Dice()])
    with pytest.raises(ValueError, match="PerudoBot plays perudo, not partners"):
        play_match("partners", [PerudoBot] * 4)


def test_ask_sets_the_seat_options_params_and_a_seeded_rng_afresh_each_time():
    seen = []

    class Noting(Dice):
        def act(self, turn):
            seen.append((self.players, self.options["exact"], dict(self.params), turn.events))
            return super().act(turn)

    turn = perudo_turn("Ah 2c", others=[3, 3], options={"exact": False})
    moves = [ask(Noting, turn, seed=seed, params={"a": 1}) for seed in (0, 0, *range(1, 6))]
    assert seen == [(3, False, {"a": 1}, turn.events)] * 7
    assert moves[0] == moves[1]
    assert len(set(moves)) > 1


def test_ask_refuses_a_turn_that_no_builder_made():
    turns, _ = turns_of(0)
    with pytest.raises(TypeError, match="takes a turn from perudo_turn"):
        ask(Dice, turns[0])
