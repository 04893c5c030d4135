"""How the pages spell ladders, bots and numbers. The templates have each of these as a filter."""

import zlib
from collections.abc import Sequence
from datetime import datetime

from arena.errors import InputError
from arena.games.options import assignments
from arena.games.registry import find_game
from arena.store.ladders import Ladder
from arena.store.tournaments import Kind, Tournament
from arena.text import seconds


def game_title(name: str) -> str:
    """A game whose plug-in is gone still has its results, under its bare name."""
    try:
        return find_game(name).title
    except InputError:
        return name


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


def distinction(ladder: Ladder, among: Sequence[Ladder]) -> str:
    """Those of its conditions that some other ladder of its game lacks."""
    others = [conditions(each) for each in among if each.game == ladder.game]
    return ", ".join(x for x in conditions(ladder) if any(x not in other for other in others))


def format_name(tournament: Tournament) -> str:
    names = {Kind.COMPARE: "Comparison", Kind.TUNE: "Tuning", Kind.CONTINUOUS: "Continuous ladder"}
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
    return "–" if time_s is None else seconds(time_s, 2)


def brief(count: int) -> str:
    """A tick on an axis: 500, 20k or 1.5M."""
    if count < 1000:
        return str(count)
    return f"{count / 1e3:g}k" if count < 1e6 else f"{count / 1e6:g}M"


def moment(when: datetime) -> str:
    local = when.astimezone()
    return f"{local.day} {local:%b %Y, %H:%M %Z}"


FILTERS = (
    *(game_title, assignments, conditions, distinction, format_name, suit_of),
    *(number, elo, percent, duration, brief, moment),
)
