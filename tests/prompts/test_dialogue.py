"""What a model is told, and how its answer is read."""

import random

import pytest

from arena.bots.prompts.dialogue import Dialogue
from arena.games.cards import Suit
from arena.games.chance import Chance, derive
from arena.games.match import Match
from arena.games.perudo.moves import Bid
from arena.games.registry import BUILT_IN, find_game
from arena.games.terminal import Mistake
from tests.conformance.kuhn import kuhn_poker


@pytest.mark.parametrize("rules", [*map(find_game, BUILT_IN), kuhn_poker.KuhnPoker])
def test_every_move_that_is_listed_is_read_back_as_a_legal_one(rules):
    match, rng, read = Match(rules(), Chance(derive(b"", "words"))), random.Random(1), 0
    while (legal := match.next_question()) is not None and len(match.actions) < 150:
        state = match.state
        dialogue, view = Dialogue(match.game, state.to_move, "", 5), state.view(state.to_move)
        dialogue.hear(state.events(state.to_move))
        listed = dialogue.question(view, legal).partition("egal moves: ")[2].partition("\n")[0]
        actions = [dialogue.read(f"Move: {each}", view, legal) for each in listed.split("; ")]
        assert not any(map(state.objection, actions))
        assert len(set(actions)) >= min(len(legal), 20)
        read += len(actions)
        match.play(rng.choice(legal))
    assert read


def opening():
    match = Match(find_game("perudo")(2), Chance(derive(b"", "words")))
    return Dialogue(match.game, 0, "Be bold.", 9), match.state.view(0), match.next_question()


@pytest.mark.parametrize(
    "answer",
    [
        "3 hearts",
        "I hold two.\n\n**Move:** `3h`.",
        "Move: 2 clubs would be weak.\nFinal move: bid 3 hearts\nGood luck!",
        "<think>Move: 9 spades</think>\n3♥",
        "MOVE:\r\n```\n3 hearts\n```",
    ],
)
def test_a_move_is_read_as_models_write_it(answer):
    dialogue, *turn = opening()
    assert dialogue.read(answer, *turn) == Bid(3, Suit.HEARTS)


@pytest.mark.parametrize("answer", ["", "Move:", "I would rather not.", "9" * 5000])
def test_what_is_no_move_is_a_mistake(answer):
    dialogue, *turn = opening()
    with pytest.raises(Mistake):
        dialogue.read(answer, *turn)
