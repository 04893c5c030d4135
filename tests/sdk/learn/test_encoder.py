import copy
import hashlib
import itertools
import random

import numpy as np
import pytest

from arena.errors import InputError
from arena.games.chance import Chance, StackedChance
from arena.games.contract import Script
from arena.games.match import Match
from arena.games.partners import events as partners_events
from arena.games.registry import find_game
from arena.games.rng import StableRandom
from arena.games.ship_treasure import events as ship_events
from arena_sdk import DECK, JOKER, Card, IllegalAction, Suit, cards, partners, perudo, ship_treasure
from arena_sdk.learn import Encoder
from arena_sdk.learn._encoder import Observer
from tests.games.offers import ENCODED

TABLES = [
    ("perudo", 3, {"lives": 2}),
    ("perudo", 19, {"exact": False, "interject": False, "max_rounds": 3}),
    ("partners", 4, {"deals": 2, "scoring": "tricks"}),
    ("partners", 5, {"deals": 2, "jokers": True}),
    ("partners", 6, {"deals": 1, "scoring": "low"}),
    ("ship-treasure", 2, {"max_rounds": 20}),
    ("ship-treasure", 7, {"max_rounds": 12}),
]


def positions(name, players, options, chance=None):
    """Yield a match of random moves at each of its questions, with the legal actions."""
    match = Match(find_game(name)(players, options), chance or Chance(b"seed"))
    rng = StableRandom(1)
    while (legal := match.next_question()) is not None:
        yield match, legal
        match.play(legal[0] if rng.random() < 0.2 else rng.choice(legal))


def observed(encoder, state, seat):
    return encoder.observe(state.view(seat), state.events(seat))


def parts_after(name, players, events, options=None, seat=1):
    """Encode a seat's first view, as if it had seen these events."""
    encoder, game = Encoder(name, players, options), find_game(name)(players, options)
    return encoder.split(encoder.observe(game.start(Chance(b"")).view(seat), events))


def marked(part):
    return {(*DECK, JOKER)[index] for index in np.flatnonzero(part)}


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_mask_has_one_index_for_each_legal_action_and_it_leads_back(table):
    encoder = Encoder(*table)
    for match, legal in positions(*table):
        view, actions = match.state.view(match.state.to_move), list(legal)
        indexes = [encoder.index(view, action) for action in actions]
        assert sorted(indexes) == np.flatnonzero(encoder.mask(view, legal)).tolist()
        assert [encoder.action(view, index) for index in indexes] == actions


def test_those_tables_reach_every_kind_of_move_and_identical_cards():
    met = [legal for table in TABLES for _, legal in positions(*table)]
    kinds = {kind for name, *_ in TABLES for kind in find_game(name).choices_type.__args__}
    assert set(map(type, met)) == kinds
    assert any(len(set(pool := getattr(legal, "cards", ()))) < len(pool) for legal in met)


@pytest.mark.parametrize(
    ("name", "digest"),
    [("perudo", "5bfa7802f886"), ("partners", "868296f120bf"), ("ship-treasure", "9340f95d5689")],
)
def test_version_1_never_changes(name, digest):
    found = hashlib.sha256()
    for table in (table for table in TABLES if table[0] == name):
        encoder = Encoder(*table)
        assert encoder.name == f"{name}-{table[1]}p-v1"
        for match, legal in itertools.islice(positions(*table), 0, None, 3):
            seat = match.state.to_move
            found.update(observed(encoder, match.state, seat).astype("<f4").tobytes())
            found.update(encoder.mask(match.state.view(seat), legal).tobytes())
    assert found.hexdigest()[:12] == digest


@pytest.mark.parametrize("name", ENCODED)
def test_the_options_never_change_the_shapes(name):
    for game in find_game(name).variants():
        plain, varied = Encoder(name, game.players), Encoder(name, game.players, game.options)
        assert (plain.layout, plain.action_count) == (varied.layout, varied.action_count)


@pytest.mark.parametrize("table", [TABLES[0], TABLES[3], TABLES[5]], ids=str)
def test_an_observation_does_not_depend_on_what_the_seat_has_not_seen(table):
    encoder, chance = Encoder(*table), StackedChance(b"seed")
    match, _ = next(itertools.islice(positions(*table, chance), 9, None))
    script, told_apart = Script(chance.shuffles, tuple(match.actions)), set()
    for seed in range(5):
        other = match.game.twin(script, 0, random.Random(seed))
        twin = match.game.start(StackedChance(stacked=other.shuffles))
        for action in other.actions:
            twin.apply(action)
        told_apart |= {
            seat
            for seat in range(match.game.players)
            if (observed(encoder, match.state, seat) != observed(encoder, twin, seat)).any()
        }
    assert told_apart
    assert 0 not in told_apart


def test_perudo_counts_seats_from_the_observer_and_remembers_false_bids():
    encoder = Encoder("perudo", 3, {"interject": False})
    state = find_game("perudo")(3, {"interject": False}).start(Chance(b"seed"))
    for action in (
        perudo.Bid(13, Suit.CLUBS),
        perudo.Challenge(),
        perudo.Bid(2, Suit.HEARTS, True),
    ):
        state.apply(action)
    parts = encoder.split(observed(encoder, state, 2))
    assert parts["false_bids"].tolist() == [0, 1, 0]
    assert parts["challenges"].tolist() == parts["bidder"].tolist() == [0, 0, 1]
    assert (parts["lives"] * 15).round().tolist() == [5, 4, 5]
    assert np.argwhere(parts["bids"]).tolist() == [[2, 1, 2]]
    assert np.argwhere(parts["exact_bids"]).tolist() == [[1, 2]]


def test_partners_remembers_cards_and_voids_for_one_deal():
    trick = [partners.CardPlayed(*each) for each in enumerate(cards("joker 5h 9s joker Kh"))]
    events = [*trick, partners.TrickWon(4, 3), partners.CardPlayed(4, Card("2c"))]
    parts = parts_after("partners", 5, events, {"jokers": True})
    assert np.argwhere(parts["voids"]).tolist() == [[1, Suit.HEARTS - 1]]
    assert marked(parts["played"][3]) == set(cards("Kh 2c"))
    assert not marked(parts["unseen"]) & set(cards("5h 9s Kh 2c"))

    events.append(partners_events.DealStarted(2, 1))
    parts = parts_after("partners", 5, events, {"jokers": True})
    assert not parts["voids"].any()
    assert (parts["unseen"] + parts["hand"]).round(3).tolist() == [1] * 53


def test_ship_treasure_follows_cards_from_seat_to_seat_and_into_the_discards():
    events = [
        ship_events.TreasureShown(0, cards("2h 3h 4h")),
        ship_events.Raided(2, 0, cards("2h 3h"), 1),
        ship_events.Kept(2, 6, 3, Card("3h")),
    ]
    parts = parts_after("ship-treasure", 3, events)
    assert list(map(marked, parts["last_seen"])) == [set(), {Card("2h")}, {Card("4h")}]
    assert marked(parts["discarded"]) == {Card("3h")}
    parts = parts_after("ship-treasure", 3, [*events, ship_events.PileRenewed(9)])
    assert not parts["discarded"].any()


def test_the_slots_show_the_cards_that_an_index_picks():
    encoder, state = Encoder("ship-treasure"), find_game("ship-treasure")().start(Chance(b""))
    view = state.view(0)
    slots = encoder.split(observed(encoder, state, 0))["slots"]
    assert (np.argwhere(slots)[:, 1] + 2).tolist() == [card.rank for card in view.treasure]
    assert encoder.action(view, 41) == ship_treasure.Show(view.treasure[3:])


def test_what_stands_for_nothing_is_refused():
    encoder = Encoder("ship-treasure")
    view = find_game("ship-treasure")().start(Chance(b"")).view(0)
    for index in (-1, 623, encoder.action_count):
        with pytest.raises(IllegalAction):
            encoder.action(view, index)
    for action in (ship_treasure.Attack(0), ship_treasure.Show([JOKER]), "pass"):
        with pytest.raises(IllegalAction, match="has no index"):
            encoder.index(view, action)
    with pytest.raises(InputError, match="Did you mean perudo"):
        Encoder("perudu")


def test_a_batch_splits_like_one_observation():
    encoder = Encoder("partners")
    batch = np.arange(2 * encoder.observation_size).reshape(2, -1)
    assert np.array_equal(encoder.split(batch)["voids"][1], encoder.split(batch[1])["voids"])


def test_an_observation_outlasts_the_next_and_a_copied_observer_still_works():
    state = Match(find_game("perudo")(2), Chance(b"seed")).state
    encoder = Encoder("perudo", 2)
    observer = Observer(encoder)
    seen = [observer.observe(state.view(seat), []) for seat in (0, 1)]
    seen.append(copy.deepcopy(observer).observe(state.view(0), []))
    np.testing.assert_equal(seen, [encoder.observe(state.view(seat), []) for seat in (0, 1, 0)])
