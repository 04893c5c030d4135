import copy
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from arena.games.chance import Chance, derive
from arena.games.registry import find_game
from arena_sdk import IllegalAction, learn
from tests.games.offers import ENCODED

# An agent that has terminated has no legal action. Any other warning from PettingZoo is a failure.
pytestmark = pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")


def seeded(env):
    """PettingZoo's api_test draws its moves from the action spaces."""
    for seat, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(seat)
    return env


def first_legal(env):
    return env.last()[0]["action_mask"].argmax()


def finish(env):
    """Play the first legal action to the end; return each agent's reward and info."""
    ends = {}
    for agent in env.agent_iter():
        seen, reward, terminated, _, info = env.last()
        if terminated:
            ends[agent] = reward, info
        else:
            assert reward == 0
            assert seen["action_mask"].sum() > 1
        env.step(None if terminated else seen["action_mask"].argmax())
    return ends


@pytest.mark.parametrize("name", ENCODED)
def test_whole_matches_pass_pettingzoos_tests(name):
    api_test(seeded(learn.env(name)), num_cycles=1000)
    seed_test(lambda: learn.env(name), num_cycles=100)
    render_test(lambda render_mode: learn.env(name, render_mode=render_mode))


@pytest.mark.parametrize("name", ENCODED)
@pytest.mark.slow
def test_every_table_size_and_every_value_of_an_option_passes_them(name):
    variants = list(find_game(name).variants())
    by_size = {game.players: game for game in variants}
    by_value = {each: game for game in reversed(variants) for each in game.options.items()}
    for game in dict.fromkeys([*by_size.values(), *by_value.values()]):
        api_test(seeded(learn.env(name, game.players, game.options)), num_cycles=10)
        seed_test(lambda game=game: learn.env(name, game.players, game.options), num_cycles=3)


def test_rewards_follow_the_places():
    env = learn.env("perudo", 5, {"lives": 1})
    env.reset(seed=0)
    rewards = {info["place"]: reward for reward, info in finish(env).values()}
    assert rewards == {1: 1, 2: 0.5, 3: 0, 4: -0.5, 5: -1}


def test_a_draw_earns_nothing():
    env = learn.env("ship-treasure", 2, {"max_rounds": 1})
    env.reset(seed=0)
    assert list(finish(env).values()) == [(0, {"place": 1, "score": 0})] * 2


def test_a_seed_decides_the_later_matches_too_and_they_differ():
    def deals(seed):
        env = learn.env("partners", render_mode="ansi")
        return [env.reset(seed=each) or env.render() for each in (seed, None, None)]

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2), *deals(None), *deals(None)}) == 12


def test_a_match_that_is_won_by_the_deal_is_dealt_again():
    game = find_game("ship-treasure")(10)
    first_deals = ((n, Chance(derive(str(n).encode(), "episode", 1))) for n in range(1000))
    env = learn.env("ship-treasure", 10)
    env.reset(seed=next(seed for seed, chance in first_deals if game.start(chance).result))
    assert not any(env.terminations.values())


@pytest.mark.parametrize("action", [0, -1, 106, 2.0, None])
def test_a_forbidden_action_changes_nothing(action):
    env = learn.env("perudo", render_mode="ansi")
    env.reset(seed=0)
    with pytest.raises(IllegalAction):
        env.step(action)
    env.step(2)
    assert env.render() == "player_0 bids 1 diamond."


def test_only_the_agent_to_move_has_a_mask_and_it_cannot_spoil_it():
    env = learn.env("perudo")
    env.reset(seed=0)
    assert not env.observe("player_1")["action_mask"].any()
    env.observe("player_0")["action_mask"][:] = 0
    assert first_legal(env) == 2


def play_ten_moves(env):
    for _ in range(10):
        if not any(env.terminations.values()):
            env.step(first_legal(env))


@pytest.mark.parametrize("name", ENCODED)
def test_a_copy_plays_on_by_itself(name):
    env = learn.env(name)
    env.reset(seed=0)
    before, other = env.last()[0]["observation"], copy.deepcopy(env)
    play_ten_moves(other)
    assert np.array_equal(env.last()[0]["observation"], before)
    play_ten_moves(env)
    assert np.array_equal(env.last()[0]["observation"], other.last()[0]["observation"])


def test_without_the_extra_only_the_environment_is_missing_and_it_says_what_to_install():
    script = """if True:
        import sys
        sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
        from arena_sdk.learn import Encoder, PolicyBot, env
        print(Encoder("perudo").name)
        env("perudo")
    """
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stdout == "perudo-6p-v1\n"
    assert ran.stderr.endswith("pip install 'arena-tournament[learn]'\n")
