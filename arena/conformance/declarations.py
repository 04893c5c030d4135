"""Checking what a game says about itself, before any match is played."""

import dataclasses
import pickle
import typing
from collections.abc import Iterator
from enum import Enum
from types import NoneType
from typing import Any

from arena.conformance.findings import Check, Failure
from arena.errors import InputError
from arena.games.cards import Card
from arena.games.contract import AnyGame
from arena.protocol.codec import codec_for
from arena.protocol.shapes import field_types, members

_SCALARS = (bool, int, float, str, Card, NoneType)


def check_declarations(game_class: type[AnyGame]) -> None:
    for problem in _problems(game_class):
        raise Failure(Check.DECLARATIONS, problem)
    try:
        codec_for(game_class)
    except InputError as error:
        raise Failure(Check.DECLARATIONS, str(error)) from error
    pickle.dumps(game_class())  # That is how a game reaches the workers.


def _problems(game: type[AnyGame]) -> Iterator[str]:
    if min(game.table_sizes) < 2:
        yield f"table_sizes is {game.table_sizes!r}, but a match needs two seats or more."
    seated = {variant.players for variant in game.variants()}
    for players in game.table_sizes:
        if players not in seated:
            yield f"No mix of options is valid for {players} players."
        for spec in game.option_specs:
            if (default := spec.default_for(players)) not in spec.values:
                yield f"The option {spec.name} takes {spec.valid}, but its default is {default!r}."
    seen: set[Any] = set()
    for role in ("view_type", "action_type", "event_type", "choices_type"):
        if (annotation := getattr(game, role)) is not None:
            yield from _type_problems(role, annotation, seen)


def _type_problems(path: str, annotation: Any, seen: set[Any]) -> Iterator[str]:
    kinds = members(annotation)
    names = [kind.__name__ for kind in kinds if dataclasses.is_dataclass(kind)]  # type: ignore[union-attr]
    if len(set(names)) < len(names):
        yield f"{path} has two classes with one name, which the wire cannot tell apart."
    for kind in kinds:
        if kind not in seen:
            seen.add(kind)
            yield from _member_problems(path, kind, seen)


def _member_problems(path: str, kind: Any, seen: set[Any]) -> Iterator[str]:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        settings = kind.__dataclass_params__  # type: ignore[attr-defined]
        if not (settings.frozen and settings.eq):
            yield f"{kind.__name__} must be declared with @dataclass(frozen=True)."
        for name, annotation in field_types(kind).items():
            yield from _type_problems(f"{kind.__name__}.{name}", annotation, seen)
    elif typing.get_origin(kind) is tuple:
        for item in typing.get_args(kind):
            if item is not ...:
                yield from _type_problems(path, item, seen)
    elif not (
        kind in _SCALARS
        or typing.get_origin(kind) is typing.Literal
        or (isinstance(kind, type) and issubclass(kind, Enum))
    ):
        yield (
            f"{path} has the type {kind}, which is mutable or cannot be sent. Use bool, int, "
            "float, str, Card, an enum, a frozen dataclass, or a tuple or union of those."
        )
