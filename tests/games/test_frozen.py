import pickle
from dataclasses import FrozenInstanceError, dataclass, field

import pytest

from arena.games.cards import Suit
from arena.games.frozen import quick_constructor
from arena.games.perudo.moves import Bid
from arena.games.ship_treasure.moves import Keep


@dataclass(frozen=True)
class WithoutSlots:
    number: int
    suit: Suit
    exact: bool = False


@dataclass(frozen=True, slots=True)
class WithAFactory:
    number: int
    suit: Suit
    exact: bool = field(default_factory=bool)


@pytest.mark.parametrize("cls", [Bid, WithoutSlots, WithAFactory])
def test_a_quickly_built_object_is_like_any_other_of_its_class(cls):
    built = quick_constructor(cls)(3, suit=Suit.HEARTS)
    assert type(built) is cls
    assert {built} == {cls(3, Suit.HEARTS, False), pickle.loads(pickle.dumps(built))}
    with pytest.raises(FrozenInstanceError):
        built.number = 4


def test_a_class_keeps_its_own_checks_and_its_own_constructor():
    with pytest.raises(TypeError, match="a bid's suit is a Suit"):
        quick_constructor(Bid)(3, "hearts")
    assert quick_constructor(Keep)([9, 5]).cards == (5, 9)
