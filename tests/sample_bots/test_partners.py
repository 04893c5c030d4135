"""The sample bots of Partners: their deductions, their legality and their order of strength."""

import itertools

import pytest

from arena.games.partners.events import CardPlayed
from arena.games.partners.support.samples.detective import Detective, Notebook, Odds
from arena.games.partners.support.samples.grabber import Grabber
from arena.games.partners.support.samples.teammate import Teammate
from arena.games.partners.support.samples.wallflower import Wallflower
from arena_sdk import Card
from arena_sdk.partners import Play
from arena_sdk.testing import play_match
from sample_bots.random import Random
from tests.games.partners.positions import SPADES, answer, playing, told

STRONGEST_FIRST = [Detective, Teammate, Grabber, Wallflower]


def friendships(state, seat):
    notes = Notebook(state.rules, seat, state.view(seat).hand)
    for play in told(state, CardPlayed, seat):
        notes.note(play.seat, play.card)
    return Odds(state.view(seat), notes).friend


def test_the_detective_finds_the_partner_before_the_called_card_is_played():
    hands = "3h 3c | 4c 4d | 5h Ah | 6h 6c"
    assert friendships(playing(hands, "Ah"), 0) == [1, 0, 0, -1]
    assert friendships(playing(hands, "Ah", "3h 4c 5h 6h"), 0) == [1, 1, -1, -1]


def test_the_detective_reads_nothing_into_a_joker():
    hands = "3h 3c | joker 4h | 5h Ah | 6h Kh | 7h 7c"
    before, after = (playing(hands, "Ah Kh", played, jokers=True) for played in ("", "3h joker"))
    assert friendships(after, 0) == friendships(before, 0)


@pytest.mark.parametrize(("bot", "card"), [(Detective, "Kc"), (Teammate, "Kc"), (Grabber, "2s")])
def test_only_the_grabber_trumps_an_allys_trick_instead_of_feeding_it(bot, card):
    state = playing("Ad | 3d | 4d | 3c Kc 2s", "Ad", "Ad 3d 4d", trump=SPADES)
    assert answer(bot, state) == Play(Card(card))


@pytest.mark.parametrize("scoring", ["honours", "low", "tricks"])
@pytest.mark.parametrize(("players", "jokers"), [(4, False), (5, False), (5, True), (6, False)])
@pytest.mark.parametrize("company", [[], [Random]])
def test_the_samples_play_legally_at_every_table(players, jokers, scoring, company):
    bots = list(itertools.islice(itertools.cycle([*company, *STRONGEST_FIRST]), players))
    options = {"jokers": jokers, "scoring": scoring, "deals": 2}
    assert sum(play_match("partners", bots, options=options).result.scores) >= 4


@pytest.mark.slow
def test_the_samples_finish_in_their_stated_order():
    won = dict.fromkeys(STRONGEST_FIRST, 0)
    for seed, line_up in enumerate(itertools.permutations(STRONGEST_FIRST)):
        for seating in (line_up[shift:] + line_up[:shift] for shift in range(4)):
            scores = play_match("partners", seating, seed=seed).result.scores
            for bot, score in zip(seating, scores, strict=True):
                won[bot] += score
    assert all(better > worse for better, worse in itertools.pairwise(won.values())), won
