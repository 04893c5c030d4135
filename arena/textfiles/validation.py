"""Checking the keys of a config file."""

from collections.abc import Collection, Iterable

from arena.errors import InputError, did_you_mean
from arena.text import listed


def check_keys(given: Iterable[str], known: Collection[str], source: str) -> None:
    """Refuse a key that is not known, naming the nearest one that is."""
    for key in given:
        if key not in known:
            raise InputError(
                f"{source} has an unknown key {key!r}.{did_you_mean(key, known)} "
                f"The keys are {listed(known)}."
            )
