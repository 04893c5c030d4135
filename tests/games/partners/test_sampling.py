"""Sampled states agree with what the seat has seen, and vary in the rest."""

from random import Random

import pytest

from arena.games.cards import Card
from arena.games.chance import Chance
from arena.games.partners.events import CardPlayed, DealStarted, HandDealt
from arena.games.partners.game import Partners
from arena.games.partners.moves import Bid, Call, Pass, Play
from arena.games.partners.view import Phase
from tests.games.partners.positions import auction, play, playing, steps, told

JOKERS = Partners(5, {"jokers": True, "deals": 2})
WHOLE_DECK = "|".join(
    " ".join(map(repr, hand))
    for hand in (JOKERS.start(Chance(b"")).rules.deck[seat::5] for seat in range(5))
)


def sample(game, state, rng):
    seat = state.to_move
    return game.sample_state(seat, state.view(seat), state.events(seat), rng)


def replayed(game, sampled, events):
    """Play this deal again from the hands that the sample implies; an illegal move raises."""
    start = max(i for i, event in enumerate(events) if isinstance(event, DealStarted))
    plays = [event for event in events[start:] if isinstance(event, CardPlayed)]
    hands = [
        " ".join(map(repr, [*hand, *(p.card for p in plays if p.seat == seat)]))
        for seat, hand in enumerate(sampled.hands)
    ]
    state = auction("|".join(hands), **game.options)
    while state.phase is Phase.BID:
        state.apply(sampled.contract if state.to_move == sampled.declarer else Pass())
    for action in (Call(sampled.called), *(Play(p.card) for p in plays)):
        state.apply(action)
    return state


@pytest.mark.parametrize("game", [Partners(4, {"deals": 2}), JOKERS, Partners(6, {"deals": 2})])
def test_a_sample_could_have_been_reached_by_the_moves_that_were_seen(game):
    rng = Random(1)
    for state, _ in steps(game, Chance(b"a"), rng):
        seat, sampled = state.to_move, sample(game, state, rng)
        assert sampled.view(seat) == state.view(seat)
        assert sampled.legal_actions() == state.legal_actions()
        assert sorted(sampled.all_cards()) == sorted(state.all_cards())
        if state.phase is Phase.PLAY:
            again = replayed(game, sampled, state.events(seat))
            assert (again.hands, again.revealed) == (sampled.hands, sampled.revealed)


def holders(state, card):
    rng = Random(1)
    samples = (sample(JOKERS, state, rng) for _ in range(60))
    return {seat for s in samples for seat, hand in enumerate(s.hands) if Card(card) in hand}


def test_a_called_card_may_be_with_anyone_but_the_declarer():
    state = playing(WHOLE_DECK, "As Ah", **JOKERS.options)
    assert holders(state, "As") == {1, 2, 3}


def test_a_joker_does_not_show_that_a_suit_is_lacking():
    state = play(playing(WHOLE_DECK, "As Ah", **JOKERS.options), "2d 6d joker")
    assert holders(state, "Kd") == {0, 1, 2, 4}


def test_samples_do_not_share_their_later_deals():
    state, rng, dealt = JOKERS.start(Chance(b"")), Random(1), []
    state.apply(Bid(1, None))
    for future in (sample(JOKERS, state, rng), sample(JOKERS, state, rng), state.copy()):
        while future.deal == 1:
            future.apply(future.default_action())
        dealt.append(told(future, HandDealt)[0])
    assert len(set(dealt)) == 3
