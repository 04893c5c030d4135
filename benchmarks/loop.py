"""The loop: matches a second of 0.1.0's `play_match` and competent samples, on every core.

Usage: PYTHON -P loop.py GAME, where PYTHON has Arena 0.1.0. The tables are those of a comparison
of the first sample. Nothing is isolated, timed or recorded, and start-up is left out.
"""

import os
import random
import runpy
import sys
import time
import tomllib
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import arena
from arena.games.registry import find_game
from arena_sdk.testing import play_match

SECONDS = 6


def rate(game: str, core: int) -> float:
    os.sched_setaffinity(0, {core})
    folder = Path(arena.__file__).parent / "data/sample_bots" / game.replace("-", "_")
    names = tomllib.loads((folder / "samples.toml").read_text("utf-8"))["competent"]
    bots = [runpy.run_path(str(folder / f"{name}.py"))[name.title()] for name in names]
    each, spare = divmod(find_game(game).default_players - 1, len(bots))
    rng, began, matches = random.Random(core), time.perf_counter(), 0
    while (elapsed_s := time.perf_counter() - began) < SECONDS:
        table = [bots[0], *bots * each, *rng.sample(bots, spare)]
        play_match(game, rng.sample(table, len(table)), seed=f"{core} {matches}")
        matches += 1
    return matches / elapsed_s


if __name__ == "__main__":
    with ProcessPoolExecutor(len(cores := os.sched_getaffinity(0))) as pool:
        print(sum(pool.map(partial(rate, sys.argv[1]), cores)))
