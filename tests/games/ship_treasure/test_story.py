"""The sentence for each event, in full and as the other seats hear it."""

import pytest

from arena.games.cards import Card, Rank
from arena.games.ship_treasure import events as e
from arena.games.ship_treasure.game import ShipTreasure
from arena.protocol.shapes import members
from tests.games.ship_treasure.positions import held

LOW, HIGH, PAIR, TOP = held("2d 3d Ad"), held("5c 6c 8c"), held("2h 3h"), Card("2h")

SENTENCES = {
    e.TreasureDrawn(0, LOW + HIGH): "a draws a treasure: 2♦ 3♦ A♦ 5♣ 6♣ 8♣.",
    e.TreasureDrawn(0): "a draws a treasure.",
    e.ShipDrawn(1, LOW): "b draws a ship: 2♦ 3♦ A♦.",
    e.ShipDrawn(1): "b draws a ship.",
    e.TreasureShown(0, LOW): "a shows 2♦ 3♦ A♦.",
    e.TreasureShown(0, ()): "a has no treasure to show.",
    e.ShipLaunched(0, PAIR, Card("Ks")): "a sets sail with 2♥ 3♥, hiding K♠.",
    e.ShipLaunched(0, PAIR): "a sets sail with 2♥ 3♥, hiding a card.",
    e.SetUpRevealed(0, LOW, PAIR): "a reveals 2♦ 3♦ A♦ in the treasure and 2♥ 3♥ in the ship.",
    e.RoundStarted(2): "Round 2 begins.",
    e.TurnMissed(1): "b misses a turn after the wreck.",
    e.NoTargetFound(0): "a has nobody to attack.",
    e.Attacked(0, 1): "a attacks b.",
    e.Defended(1, ()): "b has no ship and does not form one.",
    e.Defended(1, LOW): "b forms a ship from the treasure: 2♦ 3♦ A♦.",
    e.BattleFought(1, 0, HIGH, LOW, 3): "b (5♣ 6♣ 8♣) beats a (2♦ 3♦ A♦) 19 to 19, "
    "as the defender wins a tie: the ship's third win.",
    e.Raided(0, 1, LOW, 0): "a raids b and takes 2♦ 3♦ A♦.",
    e.Raided(0, 1, PAIR, 1): "a raids b and takes 2♥ 3♥ and 1 face-down card.",
    e.Raided(0, 1, (), 2, PAIR): "a raids b and takes the face-down 2♥ 3♥.",
    e.Kept(0, 3, 2, TOP, LOW, PAIR): "a keeps 2♦ 3♦ A♦ and discards 2♥ 3♥, with 2♥ on top.",
    e.Kept(0, 0, 2, TOP): "a keeps nothing and discards 2 cards, with 2♥ on top.",
    e.Kept(0, 6, 1, TOP): "a keeps 6 cards and discards 2♥.",
    e.Kept(0, 1, 0, None): "a keeps 1 card and discards nothing.",
    e.ShipRetired(0, TOP): "a retires the ship; 2♥ tops the discards.",
    e.Refitted(0, LOW): "a refits with 2♦ 3♦ A♦ and keeps nothing.",
    e.Refitted(0): "a refits, picking a new ship from prize and treasure.",
    e.Wrecked(1): "b has no cards left and is wrecked.",
    e.PileRenewed(20): "The draw pile runs out and is renewed from 20 discards.",
    e.MatchWon(0, Rank.SIX): "a has four sixes and wins the match.",
    e.MatchWon(0, Rank.ACE): "a has four aces and wins the match.",
    e.RoundsRanOut(1): "Nobody has won after 1 round, so the match is a draw.",
}


@pytest.mark.parametrize(("event", "sentence"), SENTENCES.items())
def test_an_event_is_told_as_a_sentence(event, sentence):
    assert ShipTreasure(2).describe(event, ["a", "b"]) == sentence


def test_every_kind_of_event_has_its_sentence_above():
    assert set(map(type, SENTENCES)) == set(members(e.Event))
