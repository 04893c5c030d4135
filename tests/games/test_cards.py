"""Cards, ranks and suits."""

import copy
import pickle

import pytest

from arena.games.cards import CARD_BY_CODE, DECK, JOKER, Card, Rank, Suit, cards, spelled


def test_the_deck_has_52_different_cards_by_rank_and_then_suit():
    assert len(set(DECK)) == 52
    assert list(DECK) == sorted(DECK)
    assert spelled(DECK[:5]) == "2♦ 2♣ 2♥ 2♠ 3♦"
    assert DECK[-1] == Card("As") < JOKER


@pytest.mark.parametrize("text", ["10h", "Th", "tH", "10♥", " 10H ", "10♥\ufe0f"])
def test_a_card_is_read_as_people_type_it(text):
    assert Card(text) is Card.of(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "1h", "11h", "h10", "10", "Ax", 163, None])
def test_what_is_not_a_card_is_refused_with_examples(text):
    with pytest.raises(ValueError, match="is not a card; write one like 10h"):
        Card(text)


@pytest.mark.parametrize(("rank", "suit"), [(1, Suit.CLUBS), (15, Suit.CLUBS), (5, 2), (5, None)])
def test_a_rank_and_suit_that_no_card_has_are_refused(rank, suit):
    with pytest.raises(ValueError, match="no card has"):
        Card.of(rank, suit)


def test_the_codes_are_those_that_the_wire_promises():
    assert [int(card) for card in cards("2d 10h As joker")] == [0x21, 0xA3, 0xE4, 0xF0]
    assert CARD_BY_CODE[0xA3] is Card("10h")
    assert (JOKER.rank, JOKER.suit) == (Rank.JOKER, None)


def test_every_card_reads_back_from_its_text_a_pickle_and_a_copy():
    for card in (*DECK, JOKER):
        assert Card(str(card)) is Card(card) is card
        assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_cards_and_suits_print_as_words_and_never_as_numbers():
    assert f"{Card('qs'):>4}|{Suit.CLUBS:6}|{cards('Ah, 2d')}" == "  Q♠|clubs |(A♥, 2♦)"
    assert repr((Suit.CLUBS, Rank.ACE)) == "(Suit.CLUBS, Rank.ACE)"
    assert spelled([]) == "nothing"


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        Card("2d").rank = Rank.ACE
    with pytest.raises(AttributeError):
        del Card("2d").suit


def test_adding_up_cards_points_to_their_ranks():
    with pytest.raises(TypeError, match=r"use card\.rank"):
        sum(cards("2d 3d"))


@pytest.mark.parametrize("text", ["hearts", "Heart", "H", "♥", " ♥\ufe0f"])
def test_a_suit_is_read_as_people_type_it(text):
    assert Suit.parse(text) is Suit.HEARTS


def test_an_unknown_suit_is_refused_with_the_four_that_exist():
    with pytest.raises(ValueError, match="diamonds, clubs, hearts or spades"):
        Suit.parse("cups")
