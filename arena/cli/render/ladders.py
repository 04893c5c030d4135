"""Saying which ladder is meant."""

from typing import TYPE_CHECKING

from arena.games.options import assignments
from arena.text import seconds

if TYPE_CHECKING:
    from arena.store.ladders import Ladder


def conditions(ladder: "Ladder") -> list[str]:
    """Everything but the game that defines a ladder, as short phrases."""
    return [
        f"{ladder.players} players",
        *assignments(ladder.options),
        f"{seconds(ladder.move_time_s, 9)} a move",
        f"{seconds(ladder.bank_s, 9)} bank",
        *([f"rules version {ladder.rules_version}"] if ladder.rules_version > 1 else []),
    ]


def differences(other: "Ladder", ladder: "Ladder") -> str:
    """What sets another ladder of the same game apart from this one."""
    shared = conditions(ladder)
    phrases = [phrase for phrase in conditions(other) if phrase not in shared]
    if other.rules_version == 1 < ladder.rules_version:
        phrases.append("rules version 1")
    return ", ".join(phrases)


def conditions_in_words(ladder: "Ladder") -> str:
    usual = _usual_options(ladder)
    return ", ".join(phrase for phrase in conditions(ladder) if phrase not in usual)


def table_flags(ladder: "Ladder") -> list[str]:
    """The flags that ask for this game and table again."""
    flags, usual = ["--game", ladder.game], _usual_options(ladder)
    if ladder.players != ladder.rules().default_players:
        flags += ["--players", str(ladder.players)]
    for pair in assignments(ladder.options):
        if pair not in usual:
            flags += ["--option", pair]
    return flags


def _usual_options(ladder: "Ladder") -> list[str]:
    specs = ladder.rules().option_specs
    return assignments({spec.name: spec.default_for(ladder.players) for spec in specs})
