"""Calling on what a game declares as its own measures of play."""

from collections.abc import Iterator, Sequence
from typing import Any

from arena.errors import InputError
from arena.games.capabilities import broken, load
from arena.games.contract import AnyGame

Measured = Iterator[tuple[str, int, bool]]
"""For each chance that a seat had: the measure's name, the seat, and whether it came about."""


def measure(game: AnyGame, public_events: Sequence[Any]) -> list[tuple[str, int, bool]]:
    if (reference := game.capabilities.measures) is None:
        return []
    try:
        found = [(name, seat, happened) for name, seat, happened in load(reference)(public_events)]
    except InputError:
        raise
    except Exception as error:
        raise broken(reference, f"{type(error).__name__}: {error}") from error
    for name, seat, happened in found:
        if not (isinstance(name, str) and seat in range(game.players) and happened in (0, 1)):
            given = (name, seat, happened)
            raise broken(reference, f"it gave {given!r}, not a name, a seat and a bool.")
    return found
