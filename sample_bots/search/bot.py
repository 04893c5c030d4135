"""Plays any game by imagining the hidden cards and trying its moves out. See docs/search.md.

`search:rollouts=N` sets the work for each searched move, and `search:share=0.8` the most of a
move's time that it may take. Start reading at lookahead.py, then take one game's file.
"""

from typing import Any

from any_game import AnyGameSearch
from lookahead import check_params
from partners import PartnersSearch
from perudo import PerudoSearch
from ship_treasure import ShipTreasureSearch

from arena_sdk import Bot, Turn
from arena_sdk.partners import PartnersView
from arena_sdk.perudo import PerudoView
from arena_sdk.ship_treasure import ShipTreasureView

SPECIALISTS: dict[type, type[Bot]] = {
    PartnersView: PartnersSearch,
    PerudoView: PerudoSearch,
    ShipTreasureView: ShipTreasureSearch,
}


class Search(Bot):
    """Hands the match over to the bot that knows its game."""

    def start(self) -> None:
        check_params(self.params)
        self.specialist: Bot | None = None

    def act(self, turn: Turn[Any, Any, Any]) -> Any:
        if self.specialist is None:
            self.specialist = SPECIALISTS.get(type(turn.view), AnyGameSearch)()
            vars(self.specialist).update(vars(self))  # The seat, the options, the rng and so on.
            self.specialist.start()
        return self.specialist.act(turn)
