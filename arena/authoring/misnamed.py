"""Spotting a `choose_…` method that overrides nothing, so that the default plays in its place."""

import ast
from collections.abc import Mapping

from arena.bots.source.collecting import syntax_of
from arena.games.capabilities import load
from arena.games.registry import find_game
from arena.text import listed


def misnamed_methods(files: Mapping[str, bytes], game_name: str) -> list[str]:
    """Return a note for each that neither the game's base class nor the bot itself calls."""
    if (reference := find_game(game_name).capabilities.bot) is None:
        return []
    base = load(reference)
    known = [name for name in vars(base) if name.startswith("choose_")]
    if not known:
        return []
    written, used = [], set(known)
    for node in syntax_of(files):
        match node:
            case ast.Attribute(attr=name):
                used.add(name)
            case ast.ClassDef(bases=[parent]) if ast.unparse(parent).endswith(base.__name__):
                written += [each.name for each in node.body if isinstance(each, ast.FunctionDef)]
    return [
        f"Nothing calls the method {name}. Those that make moves are {listed(known)}."
        for name in written
        if name.startswith(("choose", "chose")) and name not in used
    ]
