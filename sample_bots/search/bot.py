"""Plays any game by imagining the hidden cards and trying its moves out. See docs/search.md.

`search:rollouts=N` sets the work for each searched move, and `search:share=0.8` the most of a
move's time that it may take. Start reading at lookahead.py, then take one game's file.
"""

import pkgutil
from pathlib import Path
from typing import Any

from any_game import AnyGameSearch
from lookahead import check_params

from arena_sdk import Bot, Turn

_FILES = pkgutil.iter_modules([str(Path(__file__).parent)])
_MODULES = [
    __import__(file.name, globals())
    for file in _FILES
    if not file.name.startswith(("bot", "test_"))
]
SPECIALISTS: dict[type, type[Bot]] = {
    each.view_type: each
    for module in _MODULES
    for each in vars(module).values()
    if isinstance(each, type) and hasattr(each, "view_type")
}
"""Each bot in this folder that names the `view_type` that it understands."""


class Search(Bot):
    """Hands the match over to the bot that knows its game."""

    def start(self) -> None:
        check_params(self.params)
        self.specialist: Bot | None = None

    def act(self, turn: Turn[Any, Any, Any]) -> Any:
        if self.specialist is None:
            bot = self.specialist = SPECIALISTS.get(type(turn.view), AnyGameSearch)()
            bot.seat, bot.players, bot.options = self.seat, self.players, self.options
            bot.params, bot.rng = self.params, self.rng
            bot.start()
        return self.specialist.act(turn)
