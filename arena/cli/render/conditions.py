"""A run's table and clock, leaving out the options that nobody changed."""

from arena.cli.render.ladders import conditions
from arena.games.options import spell_value
from arena.store.ladders import Ladder


def conditions_in_words(ladder: Ladder) -> str:
    usual = _usual_options(ladder)
    return ", ".join(phrase for phrase in conditions(ladder) if phrase not in usual)


def table_flags(ladder: Ladder) -> list[str]:
    """The flags that ask for this game and table again."""
    flags, usual = ["--game", ladder.game], _usual_options(ladder)
    if ladder.players != ladder.rules().default_players:
        flags += ["--players", str(ladder.players)]
    for name, value in ladder.options.items():
        if (pair := f"{name}={spell_value(value)}") not in usual:
            flags += ["--option", pair]
    return flags


def _usual_options(ladder: Ladder) -> set[str]:
    specs = ladder.rules().option_specs
    return {f"{spec.name}={spell_value(spec.default_for(ladder.players))}" for spec in specs}
