"""What visitors to a competition's site may play."""

from collections.abc import Sequence

from arena.games.contract import AnyGame
from arena.hosting.config import Competition
from arena.hosting.prompts import stored_prompt
from arena.referee.job import Clock, Setup
from arena.store.bots import Version
from arena.store.competition.submissions import EntryKind, list_entries
from arena.store.engine.database import Database
from arena.web.play.menu import Menu
from arena.web.visibility import Visibility


class CompetitionMenu(Menu):
    """Its games under its limits, against the samples, and the entries if it allows that."""

    is_fixed = True

    def __init__(self, competition: Competition) -> None:
        self._competition = competition

    def games(self) -> list[type[AnyGame]]:
        return [type(each.setup.game) for each in self._competition.game_configs.values()]

    def usual(self, game: type[AnyGame]) -> Setup:
        return self._competition.game_configs[game.name].setup

    def stored(self, database: Database, game: str, reader: Visibility) -> list[Version]:
        if not self._competition.play_entries:
            return []
        return [
            entry.version
            for entry in list_entries(database, game, self._competition.closes)
            if entry.version and entry.kind is EntryKind.FILES and not entry.team.retired
            if not stored_prompt(database, entry.version)
        ]

    def clock(self, database: Database, versions: Sequence[Version], usual: Clock) -> Clock:
        return usual
