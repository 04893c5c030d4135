"""Playing tricks, with and without jokers."""

from arena.games.cards import Card, cards
from arena.games.partners.events import TrickWon
from arena.games.partners.moves import Bid, Call, Pass, Play
from tests.games.partners.positions import (
    HEARTS,
    SPADES,
    auction,
    playable,
    playing,
    refusal,
    told,
)


def winner(trick, trump=None):
    """Who wins when each seat in turn plays its only card."""
    held = trick.split()
    suited = [card for card in held[:-1] if card != "joker"]
    call = " ".join(suited[: 1 if len(held) == 4 else 2]) if len(suited) > 1 else "Ac Ad"
    state = playing("|".join(held), call, trick, trump=trump, jokers="joker" in held)
    return told(state, TrickWon)[0].seat


def test_the_player_after_the_declarer_leads_first():
    moves = Pass(), Bid(1, None), Pass(), Pass(), Call(cards("3d"))
    assert auction("3d | 4d | 5d | 6d", *moves).to_move == 2


def test_any_card_may_be_led():
    assert playable(playing("3d 4h As | 4d | 5d | 6d", "4d", trump=SPADES)) == cards("3d 4h As")


def test_a_player_must_follow_suit():
    state = playing("3h | 4h Kh 9c As | 5d | 6d", "5d", "3h", trump=SPADES)
    assert playable(state) == cards("4h Kh")
    assert refusal(state, "9c") == "played 9♣, but hearts were led and it holds 4♥ and K♥"


def test_a_player_who_cannot_follow_may_play_anything_and_need_not_trump():
    assert playable(playing("3h | 4d 9c As | 5d | 6d", "5d", "3h", trump=SPADES)) == cards(
        "4d 9c As"
    )


def test_a_player_can_play_only_a_card_that_it_holds():
    assert refusal(playing("3h 5c | 4d | 5d | 6d", "5d"), "4d").endswith("it holds only 3♥ 5♣")


def test_the_highest_card_of_the_suit_led_wins_and_aces_are_high():
    assert winner("Kd Ad 2d Qd", HEARTS) == 1


def test_a_higher_card_of_another_suit_does_not_win():
    assert winner("3d As 2d Ac", HEARTS) == 0


def test_the_lowest_trump_beats_the_suit_led():
    assert winner("Kd 2h Ad As", HEARTS) == 1


def test_the_highest_trump_wins():
    assert winner("Ad 5h 9h 7h", HEARTS) == 2


def test_with_no_trumps_only_the_suit_led_can_win():
    assert winner("2d As Ah Ac") == 0


def test_the_winner_takes_the_points_and_leads_the_next_trick():
    state = playing("Jd 3c | 4d 4c | Ad 5c | 6d 6c", "3c", "Jd 4d Ad 6d")
    view = state.view(0)
    assert (state.to_move, view.points, view.tricks) == (2, (0, 0, 5, 0), (0, 0, 1, 0))


def test_the_default_play_is_the_card_worth_least():
    hands = "2h 7c Kc | 4d | 5d | 6d"
    assert playing(hands, "4d").default_action() == Play(Card("2h"))
    assert playing(hands, "4d", scoring="low").default_action() == Play(Card("7c"))


def test_a_joker_may_be_played_instead_of_following_suit():
    state = playing("3h | 4h 9c joker | 5d | 6d | 7d", "5d 6d", "3h", jokers=True)
    assert playable(state) == cards("4h joker")


def test_a_joker_is_no_duty_for_a_player_who_cannot_follow():
    state = playing("3h | 9c joker | 5d | 6d | 7d", "5d 6d", "3h", jokers=True)
    assert playable(state) == cards("9c joker")


def test_two_jokers_in_a_hand_are_one_action_and_are_played_one_at_a_time():
    state = playing("3h joker joker | 4d | 5d | 6d | 7d", "5d 6d", jokers=True)
    assert playable(state) == cards("3h joker")
    state.apply(Play(Card("joker")))
    assert state.view(0).hand == cards("3h joker")


def test_a_joker_never_wins_a_trick_even_with_no_trumps():
    assert winner("2d joker 9c joker joker") == 0
    assert winner("joker joker joker 2d As") == 3


def test_when_a_joker_is_led_the_first_other_card_sets_the_suit():
    hands = "joker | joker | 4h 9c | 5h Ac | 7d"
    assert playable(playing(hands, "4h 5h", "joker joker", jokers=True)) == cards("4h 9c")
    assert playable(playing(hands, "4h 5h", "joker joker 4h", jokers=True)) == cards("5h")
    assert winner("joker 4h Ac 5h Ad") == 3
