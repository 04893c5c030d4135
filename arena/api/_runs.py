"""The functions that play matches."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

from arena.api import _views as views
from arena.api._arguments import (
    Bots,
    OneBot,
    Ranges,
    StrPath,
    Time,
    bot_arguments,
    db_argument,
    flags,
    one_bot,
    path_text,
    range_flags,
)
from arena.api._progress import notify, progress_for
from arena.api._results import Comparison, Result, Tuning
from arena.errors import ArenaError
from arena.games.options import Value
from arena.tournament.launch import Launch, launch_comparison, launch_tournament
from arena.tournament.run import Run
from arena.tuning.launch import launch_tuning

Sandbox = Literal["auto", "on", "off"]


def tournament(
    game: str | None = None,
    bots: Bots | None = None,
    *,
    matches: int | None = None,
    schedule: str | None = None,
    no_samples: bool = False,
    unrated: bool = False,
    config: StrPath | None = None,
    max_time: Time | None = None,
    token_budget: int | None = None,
    resume: int | bool = False,
    players: int | None = None,
    options: Mapping[str, Value] | None = None,
    seed: str | int | None = None,
    move_time: Time | None = None,
    bank: Time | None = None,
    start_time: Time | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    sandbox: Sandbox | None = None,
    in_process: bool = False,
    memory: str | None = None,
    db: StrPath | None = None,
) -> Result:
    """Play bots against each other, and rank them.

    `bots` is a list, or a dict by name, of classes, paths, samples and stored versions.
    """
    given, began = flags(locals(), "config"), time.monotonic()
    given["bots"] = bot_arguments(bots, game) or None
    file = None if config is None else Path(config)
    with launch_tournament(given, file, resume or False, path_text(db), notify, began) as launch:
        _play(launch, db)
        found = launch.run.to_dict()
    return Result(found, found["standings"], views.of_tournament(found))


def compare(
    game: str | None = None,
    new: OneBot | None = None,
    old: OneBot | None = None,
    *,
    against: Bots | None = None,
    margin: float | None = None,
    max_matches: int | None = None,
    max_time: Time | None = None,
    token_budget: int | None = None,
    resume: int | bool = False,
    players: int | None = None,
    options: Mapping[str, Value] | None = None,
    seed: str | int | None = None,
    move_time: Time | None = None,
    bank: Time | None = None,
    start_time: Time | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    sandbox: Sandbox | None = None,
    in_process: bool = False,
    memory: str | None = None,
    db: StrPath | None = None,
) -> Comparison:
    """Find out whether a new bot is better than an old one."""
    given, began = flags(locals(), "new", "old"), time.monotonic()
    given["bots"] = [*one_bot(new, game), *one_bot(old, game)] or None
    given["against"] = bot_arguments(against, game) or None
    with launch_comparison(given, resume or False, path_text(db), notify, began) as launch:
        _play(launch, db, launch.run.remark)
        found = launch.run.to_dict()
        return Comparison(found, [found], views.of_comparison(launch.run, found))


def tune(
    game: str | None = None,
    bot: OneBot | None = None,
    params: Ranges | None = None,
    *,
    against: Bots | None = None,
    margin: float | None = None,
    max_matches: int | None = None,
    max_time: Time | None = None,
    token_budget: int | None = None,
    resume: int | bool = False,
    players: int | None = None,
    options: Mapping[str, Value] | None = None,
    seed: str | int | None = None,
    move_time: Time | None = None,
    bank: Time | None = None,
    start_time: Time | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    sandbox: Sandbox | None = None,
    in_process: bool = False,
    memory: str | None = None,
    db: StrPath | None = None,
) -> Tuning:
    """Search for a bot's best parameters.

    `params` is like {"bluff": (0.0, 0.5), "rate": "0.001..1:log", "style": ["bold", "meek"]}.
    """
    given, began = flags(locals(), "bot", "params"), time.monotonic()
    given |= {"bots": one_bot(bot, game) or None, "param": range_flags(params)}
    given["against"] = bot_arguments(against, game) or None
    with launch_tuning(given, resume or False, path_text(db), notify, began) as launch:
        _play(launch, db, launch.run.remark)
        found = launch.run.to_dict()
        return Tuning(found, found["parameters"], views.of_tuning(launch.run, found))


def _play(launch: Launch[Run], db: StrPath | None, remark: Callable[[], str] | None = None) -> None:
    def say_how_to_go_on() -> None:
        run, where = launch.run.tournament, db_argument(db)
        notify(f"Stopped, with nothing lost. To go on: {run.command}(resume={run.id}{where})")

    try:
        with progress_for(remark, launch.deadline) as progress:
            launch.play(progress.show)
    except (KeyboardInterrupt, ArenaError):
        say_how_to_go_on()
        raise
    if not launch.run.tournament.finished_at:
        say_how_to_go_on()
