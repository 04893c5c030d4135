"""`arena play`."""

import itertools
from typing import Annotated

import typer

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import notice
from arena.errors import InputError

Bots = Annotated[
    list[str] | None, argument("[BOT]...", "Your opponents. Sample bots fill the other seats.")
]
Seat = Annotated[
    int | None, option("--seat N", "Your seat, from 0. By default it is drawn.", "The table")
]
HintsFrom = Annotated[
    str | None,
    option("--hints-from BOT", "The bot that hint asks. By default a strong sample.", "The table"),
]


def play(
    context: typer.Context,
    game: flags.Game,
    bots: Bots = None,
    players: flags.Players = None,
    options: flags.Options = None,
    seed: flags.Seed = None,
    seat: Seat = None,
    hints_from: HintsFrom = None,
    move_time: flags.MoveTime = None,
    bank: flags.Bank = None,
    start_time: flags.StartTime = None,
    sandbox: flags.Sandbox = None,
    memory: flags.Memory = None,
    db: flags.Db = None,
) -> None:
    """Play a match yourself, against bots.

    Only the bots are on the clock. Nothing is rated or stored.
    """
    from arena.bots.source.samples import competent_samples
    from arena.cli.play.interactive_match import InteractiveMatch
    from arena.games.chance import Chance
    from arena.tournament.request import read_request
    from arena.tournament.resolve import resolve

    bots = bots or []
    players = _table_size(game, len(bots)) if players is None else players
    advisers = [] if hints_from is None else [hints_from]
    given = {"bots": [*bots, *advisers], "players": players}
    asked = resolve(read_request(flags.settings(context) | given), db)
    conditions, rules = asked.conditions, asked.conditions.game
    if len(bots) >= players:
        raise InputError(
            f"A table of {players} has room for you and {players - 1} more, not {len(bots)}. "
            f"Name fewer bots; {game} takes {rules.sizes_in_words()} players."
        )
    if seat is None:
        seat = Chance(asked.seed).shuffled(range(players), "arena:seat")[0]
    elif seat not in range(players):
        raise InputError(f"A table of {players} has seats 0 to {players - 1}, not {seat}.")

    notes = asked.notes()
    if conditions.notice and not all(entry.sample for entry in asked.bots):
        notes.append(conditions.notice)
    for note in notes:
        notice(note)
    named, samples = [entry.program for entry in asked.bots], competent_samples(rules.name)
    adviser = named.pop() if advisers else samples[0]
    spare = sorted(samples, key=lambda sample: sample in named)
    # The bots sit clockwise from the person, and samples after them.
    seats = [(seat + step) % players for step in range(1, players)]
    opponents = dict(zip(seats, itertools.chain(named, itertools.cycle(spare)), strict=False))
    InteractiveMatch(conditions.setup, asked.seed, seat, opponents, adviser).play()


def _table_size(game_name: str, bots: int) -> int:
    """The usual size, or a larger one if the bots need it."""
    from arena.games.registry import find_game

    game = find_game(game_name)
    fitting = (size for size in game.table_sizes if size > bots and size >= game.default_players)
    return next(fitting, game.table_sizes[-1])
