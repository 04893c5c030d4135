"""Which built-in games offer an encoding or protobuf messages, since a game need not."""

from arena.games.registry import BUILT_IN, find_game

ENCODED = [name for name in BUILT_IN if find_game(name).capabilities.encoding]
WITH_MESSAGES = [name for name in BUILT_IN if find_game(name).capabilities.messages]
