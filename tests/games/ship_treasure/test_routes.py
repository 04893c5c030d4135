"""Following cards through face-down heaps."""

from random import Random

from arena.games.cards import cards
from arena.games.ship_treasure.routes import Heaps

A, B, C, D = cards("2d 3d 4d 5d")


def deals(heaps, *names):
    whereabouts, rng = heaps.whereabouts(), Random(0)
    dealt = [whereabouts.deal(rng) for _ in range(40)]
    return {tuple(tuple(sorted(deal[name])) for name in names) for deal in dealt}


def test_a_card_that_joins_a_heap_later_cannot_have_left_it_earlier():
    heaps = Heaps()
    heaps.put("hand", [A, B])
    heaps.move("hand", "pile", 1)
    heaps.put("hand", [C])
    assert deals(heaps, "hand", "pile") == {((A, C), (B,)), ((B, C), (A,))}


def test_a_card_that_reappears_tells_where_the_others_went():
    heaps = Heaps()
    heaps.put("hand", [A, B])
    heaps.move("hand", "pile", 1)
    heaps.put("hand", [C])
    heaps.take("hand", [A])
    assert deals(heaps, "hand", "pile") == {((C,), (B,))}


def test_of_two_identical_cards_the_one_that_reappears_is_whichever_fits():
    heaps = Heaps()
    heaps.put("hand", [A])
    heaps.put("other", [A, B])
    heaps.move("other", "hand", 1)
    heaps.take("hand", [A, B])
    assert deals(heaps, "hand", "other") == {((), (A,))}


def test_a_record_that_cannot_be_routed_still_deals_every_card_once():
    heaps = Heaps()
    heaps.put("hand", [A, B, C])
    heaps.put("pile", [D])
    heaps.move("hand", "pile", 1)
    heaps.take("pile", [A, B])
    assert {tuple(sorted(hand + pile)) for hand, pile in deals(heaps, "hand", "pile")} == {(C, D)}
