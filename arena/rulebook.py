"""The rules page of a game, for the terminal and the site."""

from arena.games.capabilities import locate
from arena.games.contract import AnyGame


def rules_page(game: type[AnyGame]) -> str:
    """Return the game's rules in Markdown."""
    if game.capabilities.rules_page:
        return locate(game.capabilities.rules_page).read_text(encoding="utf-8")
    return game.rules or f"# {game.title}\n\n{game.summary}\n"
