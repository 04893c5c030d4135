"""Choosing among a competition's games, in the same words on the server and at home."""

from collections.abc import Collection

from arena.errors import InputError, did_you_mean
from arena.text import listed


def choose_game(given: str | None, games: Collection[str]) -> str:
    """A competition of one game needs none to be named."""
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
