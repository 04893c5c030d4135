"""How the pages spell ladders, bots and numbers. The templates have each of these as a filter."""

import zlib
from collections.abc import Mapping
from datetime import datetime

from arena.errors import InputError
from arena.games.options import spell_value
from arena.games.registry import find_game
from arena.protocol.settings import Scalar
from arena.store.ladders import Ladder
from arena.store.tournaments import Kind, Tournament
from arena.text import seconds


def game_title(name: str) -> str:
    """A game whose plug-in is gone still has its results, under its bare name."""
    try:
        return find_game(name).title
    except InputError:
        return name


def assignments(values: Mapping[str, Scalar]) -> list[str]:
    return [f"{name}={spell_value(value)}" for name, value in values.items()]


def conditions(ladder: Ladder) -> list[str]:
    """What sets a ladder apart within its game. Options at their defaults go without saying."""
    try:
        usual = find_game(ladder.game, ladder.rules_version)(ladder.players).options
    except InputError:
        usual = {}
    unusual = {name: value for name, value in ladder.options.items() if usual.get(name) != value}
    phrases = [f"{ladder.players} players", *assignments(unusual)]
    phrases += [f"{seconds(ladder.move_time_s)} a move", f"{seconds(ladder.bank_s)} bank"]
    return phrases + [f"rules version {ladder.rules_version}"] * (ladder.rules_version > 1)


def format_name(tournament: Tournament) -> str:
    names = {Kind.COMPARE: "Comparison", Kind.CONTINUOUS: "Continuous ladder"}
    return names.get(tournament.kind, tournament.schedule.replace("-", " ").capitalize())


def suit_of(name: str) -> int:
    """Which of the four suits a bot's badge has."""
    return zlib.crc32(name.encode(errors="replace")) % 4


def number(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) else f"{value:,.2f}"


def elo(value: float) -> str:
    return str(round(value))


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def duration(time_s: float | None) -> str:
    if time_s is None:
        return "–"
    return "<0.1 ms" if time_s < 0.0001 else seconds(float(f"{time_s:.2g}"))


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def moment(when: datetime) -> str:
    local = when.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M}"


FILTERS = (
    *(game_title, assignments, conditions, format_name, suit_of),
    *(number, elo, percent, duration, ordinal, moment),
)
