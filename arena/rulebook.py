"""The rules page of a game, for the terminal and the site."""

from arena.games.contract import AnyGame
from arena.games.registry import BUILT_IN
from arena.resources import shipped


def rules_page(game: type[AnyGame]) -> str:
    """Return the game's rules in Markdown."""
    if game.name in BUILT_IN:
        return (shipped("docs") / "rules" / f"{game.name}.md").read_text(encoding="utf-8")
    return game.rules or f"# {game.title}\n\n{game.summary}\n"
