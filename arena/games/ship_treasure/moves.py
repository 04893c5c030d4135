"""The seven kinds of move: their actions, and the choices that list the legal ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import ClassVar

from arena.games.cards import Card, spelled
from arena.games.choices import Choices, subsets
from arena.games.ship_treasure.hands import SHIP_SIZE, Cards, without
from arena.text import counted, listed


class Move(IntEnum):
    """A kind of decision."""

    SHOW = 1
    HIDE = 2
    ATTACK = 3
    DEFEND = 4
    RAID = 5
    KEEP = 6
    REFIT = 7

    def __repr__(self) -> str:
        return f"Move.{self.name}"


@dataclass(frozen=True, slots=True, init=False, repr=False)
class _SeveralCards:
    cards: Cards
    """Given in any order, and kept sorted."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        _set_cards(self, tuple(sorted(cards)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({' '.join(map(repr, self.cards))})"


_set_cards = vars(_SeveralCards)["cards"].__set__  # Quicker than object.__setattr__.


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Show(_SeveralCards):
    """Lay these three treasure cards face up (all, if there are fewer) and the rest face down."""


@dataclass(frozen=True, slots=True)
class Hide:
    """Lay this card of a new ship face down, and the other two face up."""

    card: Card


@dataclass(frozen=True, slots=True)
class Attack:
    """Attack the player in this seat."""

    target: int


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Defend(_SeveralCards):
    """Form a ship from these three treasure cards. `Defend()`, with none, declines."""


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Raid(_SeveralCards):
    """Take these face-up cards of the target; random face-down ones complete the prize."""


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Keep(_SeveralCards):
    """Make these cards, up to six of treasure and prize, the treasure, and discard the rest."""


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Refit(_SeveralCards):
    """Make these three cards of treasure and prize the new ship, and the rest the treasure."""


Action = Show | Hide | Attack | Defend | Raid | Keep | Refit

_new = object.__new__
_hide = cache(Hide)
_attack = cache(Attack)


class _Indexed(Choices[Action]):
    """Makes room for a table that is no field, and so is not compared, printed or sent."""

    __slots__ = ("_picks",)
    _picks: tuple[tuple[int, ...], ...]


_set_picks = vars(_Indexed)["_picks"].__set__


@dataclass(frozen=True, slots=True)
class _Picks(_Indexed):
    cards: Cards
    """The cards to pick from."""
    fewest: int
    most: int

    _action: ClassVar[type[Show | Defend | Raid | Keep | Refit]]
    _source: ClassVar[str]
    _by_position = True

    def __post_init__(self) -> None:
        _set_picks(self, subsets(self.cards, self.fewest, self.most))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.cards, self.fewest, self.most)

    def __len__(self) -> int:
        return len(self._picks)

    def _at(self, index: int) -> Action:
        cards, action = self.cards, _new(self._action)
        _set_cards(action, tuple([cards[i] for i in self._picks[index]]))  # They are in order.
        return action

    def flaw(self, action: Action) -> str | None:
        """Say what is wrong with an action, or return None."""
        if not isinstance(action, self._action):
            return _wrong_kind(self._action)
        picked = action.cards
        if len(without(self.cards, picked)) != len(self.cards) - len(picked):
            lacking = without(picked, self.cards)
            another = "another " if lacking[0] in self.cards else ""
            return f"{another}{lacking[0]!r} is not among {self._source} ({spelled(self.cards)})"
        return self._miscount(len(picked))

    def _miscount(self, count: int) -> str | None:
        if self.fewest <= count <= self.most:
            return None
        fewest = "exactly" if self.fewest == self.most else f"{self.fewest} to"
        return f"it must name {fewest} {counted(self.most, 'card')}, not {count}"


@dataclass(frozen=True, slots=True)
class ShowChoices(_Picks):
    """Show any three of the treasure, or all of a smaller one."""

    _action = Show
    _source = "its treasure cards"


@dataclass(frozen=True, slots=True)
class DefendChoices(_Picks):
    """Defend with any three of the treasure, or with none, which is listed first."""

    _action = Defend
    _source = "its treasure cards"

    def __post_init__(self) -> None:
        _set_picks(self, ((), *subsets(self.cards, SHIP_SIZE, SHIP_SIZE)))

    def _miscount(self, count: int) -> str | None:
        if count in (0, SHIP_SIZE):
            return None
        return f"it must name {SHIP_SIZE} cards, or none to decline, not {count}"


@dataclass(frozen=True, slots=True)
class RaidChoices(_Picks):
    """Take from `fewest` to `most` of the target's face-up cards."""

    _action = Raid
    _source = "the target's face-up cards"


@dataclass(frozen=True, slots=True)
class KeepChoices(_Picks):
    """Keep zero to six of treasure and prize."""

    _action = Keep
    _source = "its treasure and prize"


@dataclass(frozen=True, slots=True)
class RefitChoices(_Picks):
    """Refit with any three of treasure and prize."""

    _action = Refit
    _source = "its treasure and prize"


@dataclass(frozen=True, slots=True)
class HideChoices(Choices[Action]):
    """Hide any one card of the ship."""

    cards: Cards
    """The ship's cards, identical ones listed once."""

    def __len__(self) -> int:
        return len(self.cards)

    def _at(self, index: int) -> Action:
        return _hide(self.cards[index])

    def flaw(self, action: Action) -> str | None:
        if not isinstance(action, Hide):
            return _wrong_kind(Hide)
        if action.card in self.cards:
            return None
        return f"it must hide a card of its ship: {listed(map(repr, self.cards), 'or')}"


@dataclass(frozen=True, slots=True)
class AttackChoices(Choices[Action]):
    """Attack any opponent who has cards."""

    targets: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.targets)

    def _at(self, index: int) -> Action:
        return _attack(self.targets[index])

    def flaw(self, action: Action) -> str | None:
        if not isinstance(action, Attack):
            return _wrong_kind(Attack)
        if action.target in self.targets:
            return None
        return f"it must attack an opponent who has cards: seat {listed(self.targets, 'or')}"


AnyChoices = (
    ShowChoices
    | HideChoices
    | AttackChoices
    | DefendChoices
    | RaidChoices
    | KeepChoices
    | RefitChoices
)


def _wrong_kind(wanted: type[Action]) -> str:
    return f"it must {wanted.__name__.lower()} now, with {wanted.__name__}(…)"
