"""Actions that a faulty bot might send: out of place, or a near miss of a legal one."""

import dataclasses
import typing
from collections.abc import Sequence
from enum import Enum
from functools import cache
from random import Random
from typing import Any

from arena.games.cards import DECK, JOKER, Card
from arena.games.contract import AnyGame
from arena.protocol.codec import codec_for
from arena.protocol.shapes import field_types, item_type, members

_CARDS = (*DECK, JOKER)
_PLAIN: dict[Any, tuple[Any, ...]] = {
    bool: (False, True),
    int: (-1, 0, 1, 2, 3, 5, 8, 13, 14, 1000, 2**31 - 1),
    float: (-1.0, 0.0, 0.5, 1e300),
    str: ("", "nonsense"),
    type(None): (None,),
}
_field_types = cache(field_types)


def suspect_actions(
    game: AnyGame, legal: Sequence[Any], elsewhere: Sequence[Any], rng: Random, count: int
) -> list[Any]:
    """About 3 × `count` actions, each as it would come off the wire. Some may be legal."""
    codec = codec_for(type(game))
    suspects = rng.choices(elsewhere, k=count)
    for near in (*rng.choices(legal, k=count), *rng.choices(legal, k=count)):
        try:
            action = _altered(game.action_type, near, rng)
            suspects.append(codec.decode_action(codec.encode_action(action)))
        except (ValueError, TypeError):  # The action's own class or the wire has refused it.
            continue
    return list(dict.fromkeys(suspects))


def _altered(annotation: Any, value: Any, rng: Random) -> Any:
    """Change one small part of a value, or now and then all of it."""
    if rng.random() < 0.85:
        if type(value) is int:
            return value + rng.choice((-1, 1))
        if isinstance(value, tuple) and value and (item := item_type(annotation)):
            return _altered_items(item, list(value), rng)
        kind: Any = type(value)
        if dataclasses.is_dataclass(value) and (types := _field_types(kind)):
            parts = {name: getattr(value, name) for name in types}
            name = rng.choice(list(types))
            return kind(**parts | {name: _altered(types[name], parts[name], rng)})
    return _invented(annotation, rng)


def _altered_items(item: Any, items: list[Any], rng: Random) -> tuple[Any, ...]:
    place = rng.randrange(len(items))
    old, new = items[place], _altered(item, items[place], rng)
    items[place : place + 1] = rng.choice(([], [new], [old, old], [old, new], [items[place - 1]]))
    return tuple(items)


def _invented(annotation: Any, rng: Random) -> Any:
    kind = rng.choice(members(annotation))
    if kind in _PLAIN:
        return rng.choice(_PLAIN[kind])
    if kind is Card:
        return rng.choice(_CARDS)
    if typing.get_origin(kind) is typing.Literal:
        return rng.choice(typing.get_args(kind))
    if typing.get_origin(kind) is tuple:
        item = item_type(kind)
        kinds = [item] * rng.randrange(4) if item else typing.get_args(kind)
        return tuple(_invented(each, rng) for each in kinds)
    if issubclass(kind, Enum):
        return rng.choice(list(kind))
    return kind(**{name: _invented(each, rng) for name, each in _field_types(kind).items()})
