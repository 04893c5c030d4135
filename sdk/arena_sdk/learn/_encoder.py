"""The one translation between a game and arrays, for the environment, the export and the bot."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Any, SupportsIndex

import numpy as np

from arena.errors import InputError
from arena.games.capabilities import load
from arena.games.contract import IllegalAction
from arena.games.registry import find_game
from arena.text import listed
from arena_sdk.learn._encoding import Encoding, Floats, Layout, Mask


class Encoder:
    """Turns what a seat sees into an observation, and its actions into indexes and back."""

    name: str
    """The game, the table size and the encoding's version: "perudo-2p-v1"."""
    layout: Layout
    """The shape of each part of an observation, in order."""
    observation_size: int
    action_count: int

    def __init__(
        self,
        game: str,
        players: int | None = None,
        options: Mapping[str, object] | None = None,
        *,
        rules_version: int | None = None,
    ) -> None:
        self._game = find_game(game, rules_version)(players, options)
        if (reference := self._game.capabilities.encoding) is None:
            raise InputError(f"Version {self._game.version} of {game} has no encoding as arrays.")
        self._features: type[Encoding[Any, Any, Any]] = load(reference)
        self._numbering: Encoding[Any, Any, Any] = self._features(self._game)
        self.name = f"{game}-{self._game.players}p-v{self._numbering.version}"
        self.action_count = self._numbering.action_count
        self.layout = self._numbering.layout
        self.observation_size = 0
        self._spans = []
        for name, shape in self.layout.items():
            start, self.observation_size = (
                self.observation_size,
                self.observation_size + prod(shape),
            )
            self._spans.append((name, slice(start, self.observation_size), shape))

    def observe(self, view: Any, events: Iterable[Any]) -> Floats:
        """Encode a seat's view, with all the events that it has seen in the match."""
        return Observer(self).observe(view, events)

    def split(self, observation: Floats) -> dict[str, Floats]:
        """Name the parts of an observation, or of a batch of them, without copying."""
        batch = observation.shape[:-1]
        return {
            name: observation[..., span].reshape(batch + shape) for name, span, shape in self._spans
        }

    def mask(self, view: Any, legal_actions: Sequence[Any]) -> Mask:
        """Return 1 at the index of each of a turn's `legal_actions`, and 0 elsewhere."""
        mask = np.zeros(self.action_count, np.int8)
        mask.put(self._numbering.legal(view, legal_actions), 1)
        return mask

    def index(self, view: Any, action: Any) -> int:
        """Return the index of an action that is legal for the seat with this view."""
        try:
            return self._numbering.index(view, action)
        except (KeyError, ValueError):
            raise IllegalAction(f"{action!r} has no index in this position") from None

    def action(self, view: Any, index: SupportsIndex) -> Any:
        """Return the action that an index stands for. It is legal if the mask allows the index."""
        number = operator.index(index)
        if not 0 <= number < self.action_count:
            raise IllegalAction(f"an index runs from 0 to {self.action_count - 1}, not {number}")
        try:
            return self._numbering.action(view, number)
        except IndexError:
            raise IllegalAction(f"the index {number} picks a card that is not there") from None


class Observer:
    """One seat's observations through one match. It reads each event only once."""

    def __init__(self, encoder: Encoder) -> None:
        self.__setstate__((encoder, encoder._features(encoder._game)))

    def observe(self, view: Any, new_events: Iterable[Any]) -> Floats:
        for event in new_events:
            self._features.note(event)
        self._draft.fill(0)
        self._features.fill(self._parts, view)
        return self._draft.copy()

    def __getstate__(self) -> object:
        return self._encoder, self._features

    def __setstate__(self, state: Any) -> None:
        """Splitting is slow, so one draft is split once. A copy needs views of its own draft."""
        self._encoder, self._features = state
        self._draft = np.empty(self._encoder.observation_size, np.float32)
        self._parts = self._encoder.split(self._draft)


def check_allowed(mask: Mask, index: object) -> int:
    """Return the index as an int, or raise IllegalAction unless the mask allows it."""
    allowed = np.flatnonzero(mask)
    try:
        number = operator.index(index)  # type: ignore[arg-type]
    except TypeError:
        raise IllegalAction(f"an action's index is a whole number, not {index!r}") from None
    if number not in allowed:
        examples = listed([*allowed[:5], *["others"] * (len(allowed) > 5)], "and")
        raise IllegalAction(f"the mask allows the indexes {examples}, but not {number}")
    return number


def rewards(places: Sequence[int]) -> list[float]:
    """For each seat, the share of its opponents that it beat less the share that beat it."""
    return [
        sum((other > place) - (other < place) for other in places) / (len(places) - 1)
        for place in places
    ]
