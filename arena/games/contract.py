"""The contract between a game and everything else, none of which knows any game."""

import copy
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from arena.errors import InputError, did_you_mean
from arena.games.capabilities import Capabilities
from arena.games.cards import Card
from arena.games.chance import Chance, Shuffles
from arena.games.options import Option, Value
from arena.text import listed

V = TypeVar("V")  # a view
A = TypeVar("A")  # an action
E = TypeVar("E")  # an event

_new_tuple = tuple.__new__  # Twice as quick as a named tuple's own constructor.


class IllegalAction(ValueError):
    """An action that the rules refuse. The message holds only what the acting seat may know."""


@dataclass(frozen=True, slots=True)
class Result:
    """How a match ended, by seat."""

    places: tuple[int, ...]
    """1 is best, and ties share a place, as in 1, 2, 2, 4. A draw is 1 for all."""
    scores: tuple[float, ...]
    """What the game counts, such as lives or deals won. Ratings use only the places."""

    @classmethod
    def from_scores(cls, scores: Sequence[float]) -> Self:
        """Place the seats by score, highest first."""
        return cls(places_by(scores), tuple(scores))


def places_by(merits: Sequence[Any]) -> tuple[int, ...]:
    """Give each seat its place, the greatest merit first."""
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


class Notice(NamedTuple, Generic[E]):
    """An entry in a match's log: what happened, and who is told what."""

    event: E
    seats: Collection[int] | None = None
    """Who sees `event`; None means everyone."""
    others: E | None = None
    """What the other seats see instead, if anything."""

    def seen_by(self, seat: int | None) -> E | None:
        """The one filter for bots and replays alike. The seat None sees everything."""
        if self.seats is None or seat is None or seat in self.seats:
            return self.event
        return self.others


@lru_cache(maxsize=8192, typed=True)
def shared_notice(event_class: Callable[..., Any], *values: object) -> Notice[Any]:
    """A notice to everyone, built once. It is for an event that comes in few variations."""
    return Notice(event_class(*values))


@dataclass(frozen=True)
class Script(Generic[A]):
    """A match so far, complete enough to play again: every shuffle's outcome and every move."""

    shuffles: Shuffles
    actions: tuple[A, ...]


class State(ABC, Generic[V, A, E]):
    """A match in progress, secrets and all. It changes in place; `copy` makes another."""

    def __init__(self) -> None:
        self.to_move = 0
        """The seat whose move it is, until the match ends."""
        self.result: Result | None = None
        """Set by the game when the match ends."""
        self.log: list[Notice[E]] = []

    @abstractmethod
    def view(self, seat: int) -> V:
        """List what the seat sees now. It works for any seat at any time, the end included."""

    @abstractmethod
    def legal_actions(self) -> Sequence[A]:
        """Each action open to the seat to move, once, in an order that tells no secret."""

    @abstractmethod
    def default_action(self) -> A:
        """A cautious legal move, which the referee plays for a seat that has forfeited."""

    @abstractmethod
    def all_cards(self) -> Sequence[Card]:
        """Every card in the match, wherever it lies, for the check that none is made or lost."""

    @abstractmethod
    def _advance(self, action: A) -> None:
        """Carry out an action that has passed `objection`."""

    def objection(self, action: A) -> str | None:
        """Say why the action is illegal, or return None. The words follow a bot's name.

        For example: "played 9♣, but hearts were led and it holds 4♥ and K♥".
        """
        legal = self.legal_actions()
        if action in legal:
            return None
        examples = listed([*map(repr, legal[:5]), *["others"] * (len(legal) > 5)], "or")
        return f"played {action!r}, but it may only play {examples}"

    def apply(self, action: A) -> None:
        """Play a move for the seat to move, or raise IllegalAction and change nothing."""
        if self.result is not None:
            raise IllegalAction(f"played {action!r}, but the match is over")
        objection = self.objection(action)
        if objection is not None:
            raise IllegalAction(objection)
        self._advance(action)

    def scores(self) -> Sequence[float] | None:
        """The scores so far, if the game has any; they stand when forfeits end a match early."""
        return None

    def announce(self, event: E) -> None:
        """Tell every seat of an event."""
        self.log.append(_new_tuple(Notice, (event, None, None)))

    def tell(self, seats: Collection[int], event: E, others: E | None = None) -> None:
        """Tell only these seats of an event; the rest get `others` in its place, if given."""
        self.log.append(_new_tuple(Notice, (event, seats, others)))

    def events(self, seat: int | None, since: int = 0) -> list[E]:
        """What a seat has been told, from the log's entry `since` on."""
        seen = (notice.seen_by(seat) for notice in self.log[since:])
        return [event for event in seen if event is not None]

    def copy(self) -> Self:
        """Return an independent state with an empty log. Override it to make searches faster."""
        return copy.deepcopy(self, {id(self.log): []})


class Game(ABC, Generic[V, A, E]):
    """A game's rules at one table size with one set of options. It never changes."""

    name: ClassVar[str]
    """As typed after --game: lower-case words joined by hyphens."""
    title: ClassVar[str]
    summary: ClassVar[str]
    """One line for the list of games."""
    rules: ClassVar[str] = ""
    """The rules page, in Markdown, unless `capabilities` names a file."""
    version: ClassVar[int] = 1
    """Any change to how a match plays is a new version, and the old class stays installed."""
    table_sizes: ClassVar[range]
    default_players: ClassVar[int]
    winner_only: ClassVar[bool] = False
    """True when all who do not win share one place."""
    round_name: ClassVar[str] = "round"
    """The game's own word for what `count_rounds` counts."""
    option_specs: ClassVar[tuple[Option, ...]] = ()
    capabilities: ClassVar[Capabilities] = Capabilities()

    view_type: ClassVar[Any]
    """A frozen dataclass."""
    action_type: ClassVar[Any]
    """A frozen dataclass, an enum, or a union of frozen dataclasses; so is `event_type`."""
    event_type: ClassVar[Any]
    choices_type: ClassVar[Any] = None
    """The union of Choices that `legal_actions` returns; None if it returns plain sequences."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """Keep a subclass from inheriting capabilities that were made for other rules."""
        super().__init_subclass__(**kwargs)
        owner: Any = next(base for base in cls.__mro__ if "capabilities" in vars(base))
        if hasattr(owner, "name") and owner.name != cls.name:
            cls.capabilities = Capabilities()
        elif getattr(owner, "version", 1) != cls.version:
            cls.capabilities = replace(
                cls.capabilities, messages=None, encoding=None, positions=None, measures=None
            )

    def __init__(self, players: int | None = None, options: Mapping[str, object] | None = None):
        """Check the table size and the options, given as values or as text; fill in defaults."""
        self.players = self.default_players if players is None else players
        if self.players not in self.table_sizes:
            raise InputError(
                f"{self.name} is for {self.sizes_in_words()} players, not {self.players}."
            )
        specs = {spec.name: spec for spec in self.option_specs}
        values = {name: spec.default_for(self.players) for name, spec in specs.items()}
        for name, given in (options or {}).items():
            if name not in specs:
                valid = listed(f"{spec.name} ({spec.valid})" for spec in specs.values())
                raise InputError(
                    f"{self.name} has no option {name!r}.{did_you_mean(name, specs)} "
                    + (f"It takes {valid}." if specs else "It takes no options.")
                )
            values[name] = specs[name].read(given)
        self.options: Mapping[str, Value] = MappingProxyType(values)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.players}, {dict(self.options)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((type(self), self.players, *self.options.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.players, dict(self.options))

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @classmethod
    def sizes_in_words(cls) -> str:
        sizes = cls.table_sizes
        spans = len(sizes) > 2 and sizes.step == 1
        return f"{sizes[0]} to {sizes[-1]}" if spans else listed(sizes, "or")

    @classmethod
    def variants(cls) -> Iterator[Self]:
        """The game at every table size with every valid mix of options.

        A numeric option is taken at its default and at its two lowest values.
        """
        for players in cls.table_sizes:
            axes = [
                dict.fromkeys([spec.default_for(players), *spec.values[:2]])
                if isinstance(spec.values, range)
                else spec.values
                for spec in cls.option_specs
            ]
            names = [spec.name for spec in cls.option_specs]
            for values in itertools.product(*axes):
                try:
                    yield cls(players, dict(zip(names, values, strict=True)))
                except InputError:
                    continue

    @abstractmethod
    def start(self, chance: Chance) -> State[V, A, E]:
        """Deal a new match."""

    @abstractmethod
    def sample_state(self, seat: int, view: V, events: Sequence[E], rng: Random) -> State[V, A, E]:
        """Invent a full state that agrees with all that the seat to move has seen."""

    @abstractmethod
    def twin(self, script: Script[A], seat: int, rng: Random) -> Script[A]:
        """Return a match as long as this one that differs only in what the seat may not know.

        The leak check requires both to send the seat the same bytes. So decide what is secret
        from the rules, never by looking at views or events, and vary as much of it as you can.
        """

    def describe(self, event: E, names: Sequence[str]) -> str:
        """Tell an event as a sentence, calling each seat by its name."""
        return str(event)

    def count_rounds(self, events: Sequence[E]) -> int:
        """How many rounds a match has begun, given the events that it announced to every seat."""
        return 1


AnyGame = Game[Any, Any, Any]
AnyState = State[Any, Any, Any]
