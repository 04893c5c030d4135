"""Perudo told in words."""

from arena.games.perudo.events import MatchEnded
from arena.games.perudo.game import Perudo
from tests.games.perudo.positions import play, table

NAMES = ["north", "east", "south"]


def story(state):
    return [Perudo(3).describe(event, NAMES) for event in state.events(0)]


def test_a_round_reads_as_a_story():
    state = play(table("2h", "4h 5c", "9s", max_rounds=1), "1c pass 2h! challenge")
    assert story(state) == [
        "Round 1: 4 cards are dealt, and north opens.",
        "north is dealt 2♥.",
        "north bids 1 club.",
        "south passes.",
        "east bids exactly 2 hearts.",
        "north challenges east out of turn.",
        "The hands show 2 hearts, so the bid of exactly 2 hearts holds: "
        "north 2♥, east 4♥ 5♣, south 9♠.",
        "north has no lives left and is out.",
        "east gains a life and has 3.",
        "That was the last round: east wins with the most lives.",
    ]


def test_a_failed_bid_is_told_without_the_players_who_are_out():
    state = play(table("2h 3h", "", "9s", eliminated=(1,)), "2s challenge")
    assert story(state)[3:6] == [
        "south challenges north.",
        "The hands show 1 spade, so the bid of 2 spades fails: north 2♥ 3♥, south 9♠.",
        "north loses a life and has 1 left.",
    ]


def test_the_ending_names_the_survivor_or_all_who_share_first_place():
    endings = [MatchEnded((2,), out_of_rounds=False), MatchEnded((0, 1), out_of_rounds=True)]
    assert [Perudo(3).describe(ending, NAMES) for ending in endings] == [
        "south is the last player left, and wins.",
        "That was the last round: north and east share first place with the most lives.",
    ]
