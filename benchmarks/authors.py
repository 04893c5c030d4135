"""What an author waits for, against release 0.1.0 in the same run. See docs/performance.md."""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from arena.bots.source.samples import competent_samples
from arena.games.registry import BUILT_IN
from benchmarks.commands import Run, busy_machine, run, run_afresh
from benchmarks.ratios import between, row, run_parts, spread

COMPARISON_S = 20
MAX_TIME_S = 10
SANDBOXED = ("--sandbox", "on")


class Bench:
    def __init__(self, given: argparse.Namespace) -> None:
        self._games = given.game or list(BUILT_IN)
        self._repeats = given.repeats
        self._release = str(Path(given.release).absolute())

    def compare(self) -> None:
        for game in self._games:
            ours = [self._comparer(game, *flags) for flags in (SANDBOXED, ["--in-process"])]
            default, inside = between(ours, [partial(self._loop, game)], self._repeats)
            default.show(f"{game}: compare", "matches/s", "the loop", 0.5)
            inside.show(f"{game}: compare --in-process", "matches/s", "the loop", 0.8)

    def memory(self) -> None:
        for game in self._games:
            peak = _comparison(game, 2000, *SANDBOXED, watch_every_s=0.5).peak_bytes
            row(f"{game}: a comparison's peak memory", f"{peak / 1e6:,.0f} MB", peak < 1e9)

    def tournament(self) -> None:
        for game in self._games:
            words = ("tournament", "--game", game, "--seed", "bench", *SANDBOXED)
            self._race(f"{game}: the default tournament", 2, None, *words)

    def check(self) -> None:
        for game in self._games:
            with tempfile.TemporaryDirectory() as scratch:
                new = ["bot", "new", f"{scratch}/mine", "--game", game]
                subprocess.run(
                    [self._release, "-m", "arena", *new], check=True, capture_output=True
                )
                words = ("bot", "check", f"{scratch}/mine", "--game", game, *SANDBOXED)
                self._race(f"{game}: bot check of the starter", 5, None, *words)

    def export(self) -> None:
        for game in self._games:
            with tempfile.TemporaryDirectory() as scratch:
                words = ("tournament", "--game", game, "--seed", "bench")
                run(Path(scratch), *words, python=self._release)
                for path in ("arrays", "lines.jsonl"):
                    database = Path(scratch, "arena.db")
                    self._race(f"{game}: export {path}", 5, database, "export", path)

    def deadline(self) -> None:
        for game in self._games:
            words = ("tournament", "--game", game, "--matches", 10**6, "--max-time", MAX_TIME_S)
            with busy_machine():
                overruns = [run_afresh(*words).wall_s - MAX_TIME_S for _ in range(self._repeats)]
            name = f"{game}: past --max-time, when busy"
            row(name, f"{spread(overruns)} s", max(overruns) <= max(2, MAX_TIME_S / 10))

    def _race(self, name: str, target: float, database: Path | None, *words: object) -> None:
        def wall_s(python: str) -> float:
            return run_afresh(*words, python=python, database=database).wall_s

        ours, theirs = partial(wall_s, sys.executable), partial(wall_s, self._release)
        between([ours], [theirs], self._repeats)[0].show(name, "s", "0.1.0", target)

    def _loop(self, game: str) -> float:
        command = [self._release, "-P", str(Path(__file__).with_name("loop.py")), game]
        return float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    def _comparer(self, game: str, *flags: str) -> "partial[float]":
        """Size a comparison by two shorter ones, and return what measures its rate."""
        matches = 100
        for aim_s in (COMPARISON_S / 4, COMPARISON_S):
            matches = int(aim_s * _rate(game, matches, *flags) * 1.15)
        return partial(_rate, game, matches, *flags)


def _comparison(game: str, matches: int, *flags: str, watch_every_s: float | None = None) -> Run:
    """The strongest sample against itself, with a margin so small that no verdict ends it.

    The other samples are seated as in the loop, since they make Perudo's matches much shorter.
    """
    bot, *others = (sample.name for sample in competent_samples(game))
    flags += tuple(word for name in others for word in ("--against", name))
    words = ("compare", "--game", game, bot, f"{bot}:twin=true", "--margin", 0.01, "--json")
    played = run_afresh(*words, "--max-matches", matches, *flags, watch_every_s=watch_every_s)
    if played.json["faults"] or played.json["matches"] < matches:
        sys.exit(f"The comparison in {game} faulted or stopped early: {played.output}")
    return played


def _rate(game: str, matches: int, *flags: str) -> float:
    played = _comparison(game, matches, *flags)
    return float(played.json["matches"] / played.wall_s)


if __name__ == "__main__":
    run_parts(Bench, __doc__)
