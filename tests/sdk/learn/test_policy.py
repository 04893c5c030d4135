from collections import Counter

import numpy as np
import pytest

from arena_sdk import IllegalAction, Suit
from arena_sdk.learn import Encoder, PolicyBot
from arena_sdk.perudo import Bid
from arena_sdk.testing import ask, perudo_turn, play_match

ONE_DIAMOND, ONE_CLUB = Bid(1, Suit.DIAMONDS), Bid(1, Suit.CLUBS)


def answering(answer, seed=0, **attributes):
    """The opening bid of a bot whose policy gives this answer."""
    bot = type("Fixed", (PolicyBot,), {"policy": lambda *_: answer, **attributes})
    return ask(bot, perudo_turn("Ah Kh", others=[2]), seed=seed)


def scores(by_index):
    return [by_index.get(index, -np.inf) for index in range(106)]


@pytest.mark.parametrize(
    "answer",
    [4, np.int32(4), np.array([4]), scores({0: 9, 1: np.nan, 2: -2, 4: -1}), [scores({4: 0})]],
)
def test_a_policy_gives_an_index_or_scores_of_which_the_best_legal_one_is_played(answer):
    assert answering(answer) == ONE_CLUB


def test_a_legal_action_is_played_even_if_the_policy_rules_them_all_out():
    assert answering(scores({0: 1}), temperature=1) == ONE_DIAMOND


def test_with_a_temperature_moves_are_sampled_from_the_seed():
    def bids():
        return [answering(scores({2: 2 * np.log(3), 4: 0}), n, temperature=2) for n in range(200)]

    assert bids() == bids()
    assert Counter(bids()) == pytest.approx({ONE_DIAMOND: 150, ONE_CLUB: 50}, abs=15)


@pytest.mark.parametrize(
    ("answer", "error", "complaint"),
    [
        (0, IllegalAction, "allows the indexes 2, 3, 4, 5, 6 and others, but not 0"),
        (None, IllegalAction, "whole number, not None"),
        ([1, 2], ValueError, "must give 106 scores"),
        (scores({2: np.nan}), ValueError, "NaN"),
    ],
)
def test_a_bad_answer_is_explained(answer, error, complaint):
    with pytest.raises(error, match=complaint):
        answering(answer)


def test_a_policy_for_another_table_says_so():
    assert answering(2, encoding="perudo-2p-v1") == ONE_DIAMOND
    with pytest.raises(ValueError, match="for perudo-6p-v1, but this table is perudo-2p-v1"):
        answering(2, encoding="perudo-6p-v1")


def test_a_bot_that_answers_some_turns_by_itself_still_observes_every_event():
    agreed = []

    class Mixed(PolicyBot):
        def act(self, turn):
            self.turn = turn
            return turn.legal_actions[0] if self.rng.random() < 0.5 else super().act(turn)

        def policy(self, observation, mask):
            whole = Encoder("partners", 4, self.options).observe(self.turn.view, self.turn.events)
            agreed.append(np.array_equal(observation, whole))
            return mask

    play_match("partners", [Mixed] * 4, options={"deals": 1})
    assert set(agreed) == {True}
