"""Which built-in games offer an encoding, since a game need not."""

from arena.games.registry import BUILT_IN, find_game

ENCODED = [name for name in BUILT_IN if find_game(name).capabilities.encoding]
