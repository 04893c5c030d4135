"""What a package that adds a game imports. Cards are in `arena_sdk` itself."""

from arena.errors import InputError
from arena.games.capabilities import Capabilities
from arena.games.chance import Chance, StackedChance
from arena.games.choices import Choices
from arena.games.contract import Game, Result, Script, State
from arena.games.options import Option

__all__ = [
    "Capabilities",
    "Chance",
    "Choices",
    "Game",
    "InputError",
    "Option",
    "Result",
    "Script",
    "StackedChance",
    "State",
]
