"""The builders of positions give the turn that was described, or say why it cannot be."""

from random import Random

import pytest

from arena.games.chance import Chance
from arena.games.match import Match
from arena.games.partners.game import Partners
from arena_sdk import Card, PartnersBot, PerudoBot, ShipTreasureBot, Suit, cards, partners, perudo
from arena_sdk.ship_treasure import Move
from arena_sdk.testing import ask, partners_turn, perudo_turn, ship_treasure_turn

DIAMONDS, CLUBS, HEARTS, SPADES = Suit
TREASURE = "9h 2d 9s 3c 4h 5s"
HAND = "Ah Qh 3h As 9s 7s 4s 2s Kc 8c 3c 6d 2d"
AUCTION = [partners.Bid(20, SPADES), *[partners.Pass()] * 3]


def held(text):
    return tuple(sorted(cards(text)))


def assert_playable(turn, bot):
    """A search can start from it, and a bot's answer to it is legal."""
    state = turn.sample_state(Random(0))
    assert state.view(turn.view.seat) == turn.view
    state.apply(ask(bot, turn))


@pytest.mark.parametrize("out_of_turn", [False, True])
@pytest.mark.parametrize("count", range(1, 7))
def test_perudo_gives_seat_0_the_bids_so_far(count, out_of_turn):
    bids = [perudo.Bid(number, HEARTS) for number in range(1, count + 1)]
    turn = perudo_turn("Kh 2c", bids=bids, others=[1, 4, 3], out_of_turn=out_of_turn)
    view = turn.view
    assert (view.seat, view.hand, view.lives) == (0, held("2c Kh"), (2, 1, 4, 3))
    assert (view.bids, view.bidders[-1]) == (tuple(bids), 1 if out_of_turn else 3)
    assert (perudo.Pass() in turn.legal_actions) == out_of_turn
    assert [event.bid for event in turn.events if isinstance(event, perudo.BidMade)] == bids
    assert_playable(turn, PerudoBot)


def test_perudo_without_bids_opens_at_a_table_of_six():
    view = perudo_turn([Card("Ah")]).view
    assert (view.bid, view.lives) == (None, (1, 5, 5, 5, 5, 5))


@pytest.mark.parametrize(
    ("hand", "more", "reason"),
    [
        ("Ah Ah", {}, "A♥ is given too often"),
        ("Ah 1x", {}, "'1x' is not a card"),
        ("joker", {}, "Joker is not in the deck"),
        ("", {}, "each needs one or more"),
        ("Ah", {"others": [20, 20]}, "at most 39"),
        ("Ah", {"others": []}, "2 to 19"),
        ("Ah", {"options": {"exakt": True}}, "Did you mean exact"),
        ("Ah", {"out_of_turn": True}, "needs a bid"),
        ("Ah", {"bids": [perudo.Bid(2, CLUBS)] * 2}, "seat 5 bid 2 clubs, but that does not beat"),
        ("Ah", {"bids": [perudo.Bid(13, SPADES)]}, r"Challenge\(\) is the only legal move"),
    ],
)
def test_an_impossible_perudo_position_is_refused(hand, more, reason):
    with pytest.raises(ValueError, match=reason):
        perudo_turn(hand, **more)


@pytest.mark.parametrize(("players", "options"), [(4, {}), (5, {"jokers": True}), (6, {})])
def test_partners_rebuilds_every_turn_of_a_real_deal_from_what_the_seat_saw(players, options):
    options, rng = options | {"deals": 1}, Random(players)
    match = Match(Partners(players, options), Chance(b"seed"))
    while (legal := match.next_question()) is not None:
        seat, past = match.state.to_move, match.actions
        turn = partners_turn(
            match.state.view(seat).hand,
            bids=[each for each in past if isinstance(each, partners.Bid | partners.Pass)],
            called=[c for each in past if isinstance(each, partners.Call) for c in each.cards],
            played=[each.card for each in past if isinstance(each, partners.Play)],
            players=players,
            options=options,
        )
        assert turn.view == match.state.view(seat)
        assert turn.events == tuple(match.state.events(seat))
        assert_playable(turn, PartnersBot)
        match.play(rng.choice(legal[:8]))
    assert len(match.actions) > 48


@pytest.mark.parametrize(
    ("hand", "more", "reason"),
    [
        ("Ah Kh", {}, "Seat 0 is to move, and holds 13 cards by now, but the hand has 2"),
        (HAND, {"bids": AUCTION[:1] * 2}, "seat 1 bid 20 in spades, but that does not beat"),
        (HAND, {"called": "Ks"}, "auction is not over"),
        (HAND, {"bids": AUCTION, "played": "Jh"}, "before the call"),
        (HAND, {"bids": AUCTION, "called": "Ks", "played": "Ah"}, "A♥ is given too often"),
        (HAND, {"bids": AUCTION, "called": "Ks Qs"}, "it must call 1 card"),
        (HAND, {"players": 7}, "4 to 6"),
    ],
)
def test_an_impossible_partners_position_is_refused(hand, more, reason):
    with pytest.raises(ValueError, match=reason):
        partners_turn(hand, **more)


@pytest.mark.parametrize("players", [2, 5, 10])
@pytest.mark.parametrize("move", Move)
def test_ship_treasure_reaches_every_kind_of_move(move, players):
    if (move, players) == (Move.ATTACK, 2):
        players = 3  # With one opponent, the attack is forced.
    prize = "9d 6c 7h" if move in (Move.KEEP, Move.REFIT) else ""
    turn = ship_treasure_turn(move.name.lower(), TREASURE, prize=prize, players=players)
    view = turn.view
    assert (view.seat, view.to_move, view.move, len(view.players)) == (0, 0, move, players)
    assert (view.treasure, view.prize) == (held(TREASURE), held(prize))
    assert_playable(turn, ShipTreasureBot)


def test_ship_treasure_lays_the_cards_as_they_are_written():
    shown, ships = {1: "Jd Jc 2c"}, {1: "Kd 4c", 2: ""}
    turn = ship_treasure_turn("attack", "9h 2d", ship="As 6d 7d", shown=shown, ships=ships)
    own, first, second, _ = turn.view.players
    assert (own.face_up, own.face_down, own.ship) == (held("9h 2d"), 0, held("As 6d"))
    assert (first.face_up, first.ship, first.ship_hidden) == (held("Jd Jc 2c"), held("Kd 4c"), 1)
    assert not second.has_ship
    assert_playable(turn, ShipTreasureBot)


@pytest.mark.parametrize(
    ("move", "treasure", "more", "reason"),
    [
        ("fight", TREASURE, {}, "no kind of move. Choose show, hide"),
        ("attack", f"{TREASURE} Ad", {}, "at most 6 cards, not 7"),
        ("attack", "9d 9c 9h 9s", {}, "would have won"),
        ("attack", TREASURE, {"ship": "9h Ad Ac"}, "9♥ is given too often"),
        ("attack", TREASURE, {"ship": "Ad"}, "A ship has 3 cards, not 1"),
        ("attack", TREASURE, {"shown": {4: "Ad Ac Ah"}}, "shown takes the seats 1 to 3, not 4"),
        ("attack", TREASURE, {"ships": {1: "Ad"}}, r"ships\[1\] takes 0 or 2 cards, not 1"),
        ("attack", TREASURE, {"players": 2}, "only legal move"),
        ("keep", TREASURE, {}, "take a prize of 3 cards"),
        ("keep", TREASURE, {"prize": "Ad Ac Ah"}, "does not beat the prize A♦ A♣ A♥"),
        ("keep", TREASURE, {"prize": "2c 2h 2s", "ships": {1: ""}}, "The prize is seat 1's ship"),
        ("defend", TREASURE, {"ship": "Ad Ac Ah"}, "seat 0 has no ship"),
        ("raid", TREASURE, {"ships": {1: "Ad Ac"}}, "seat 1 has no ship"),
    ],
)
def test_an_impossible_ship_treasure_position_is_refused(move, treasure, more, reason):
    with pytest.raises(ValueError, match=reason):
        ship_treasure_turn(move, treasure, **more)
