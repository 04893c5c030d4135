"""Choosing one of a competition's games, and with it the table and the limits."""

from collections.abc import Collection, Mapping
from typing import Any

from arena.errors import InputError, did_you_mean
from arena.text import listed


def choose_game(given: str | None, games: Collection[str]) -> str:
    """A competition of one game needs none to be named. The server uses the same words."""
    if given is None and len(games) == 1:
        return next(iter(games))
    if given is None:
        raise InputError(f"Name a game with --game: {listed(games, 'or')}.")
    if given not in games:
        raise InputError(
            f"The competition has no game {given[:60]!r}.{did_you_mean(given[:60], games)} "
            f"It has {listed(games)}."
        )
    return given


def hosted_settings(hosted: Mapping[str, Any], given: Mapping[str, object]) -> dict[str, object]:
    """Fill in a request from a game's terms. Nothing that they decide may be given."""
    fixed = {
        "players": hosted["players"],
        "options": hosted["options"],
        "move-time": f"{hosted['move_time_s']:f}",
        "bank": f"{hosted['bank_s']:f}",
        "start-time": f"{hosted['start_time_s']:f}",
        "memory": f"{hosted['memory_bytes'] >> 10}KB",
    }
    if clashing := [
        f"--{key}".replace("options", "option") for key in fixed if given[key] is not None
    ]:
        raise InputError(f"With --server the competition decides, so leave out {listed(clashing)}.")
    return {**given, **fixed}
