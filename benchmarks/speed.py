"""Random bots' speed against a bare gRPC stream and other platforms. See docs/performance.md."""

import argparse
import json
import math
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from arena.bots.source.samples import competent_samples
from arena.games.chance import Chance, derive
from arena.games.match import Match
from arena.games.registry import BUILT_IN, find_game
from arena.games.rng import StableRandom
from benchmarks.commands import Run, run, run_afresh, write_bot
from benchmarks.floor import floor_rate
from benchmarks.ratios import Measure, Ratios, between, row, run_parts

SHORTEST_RUN_S = 30
CROWD, CROWD_MATCHES = 200, 10_000
ONE_TABLE = "Bot.max_tables = 1"


def tournament(
    game: str, matches: int, *flags: object, bots: int = 0, top: str = "", **options: Any
) -> Run:
    """A whole sandboxed tournament of different random bots, by default one for each seat."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, count = Path(scratch), bots or find_game(game).default_players
        files = [write_bot(folder, f"bot-{n}", top=top) for n in range(count)]
        words = ["tournament", "--game", game, "--matches", matches, "--sandbox", "on", "--json"]
        played = run(folder, *words, *files, *flags, **options)
    if faults := sum(row["faults"] for row in played.json["standings"]):
        raise SystemExit(f"{faults} faults in {game}, so the figures would mean nothing.")
    return played


def rules_alone(game_name: str, seconds: float) -> tuple[float, float]:
    """Random play on one core: decisions a second, and decisions a match."""
    game, rng = find_game(game_name)(), StableRandom()
    began, matches, decisions = time.perf_counter(), 0, 0
    while (elapsed_s := time.perf_counter() - began) < seconds:
        match = Match(game, Chance(derive(b"", "speed", matches)))
        while (legal := match.next_question()) is not None:
            match.play(rng.choice(legal))
            decisions += 1
        matches += 1
    return decisions / elapsed_s, decisions / matches


class Bench:
    def __init__(self, given: argparse.Namespace) -> None:
        self._games = given.game or list(BUILT_IN)
        self._repeats = given.repeats
        self._release = str(Path(given.release).absolute())
        self._peers_python = given.peers

    def batched(self) -> None:
        for game in self._games:
            yardsticks = [_sustained(game, 10_000, python=self._release), floor_rate]
            release, floor = between([_sustained(game, 22_000)], yardsticks, self._repeats)
            release.show(game, "moves/s", "0.1.0", 2)
            floor.show(game, "moves/s", "the floor", 4)

    def single(self) -> None:
        for game in self._games:
            [floor] = between([_sustained(game, 3000, top=ONE_TABLE)], [floor_rate], self._repeats)
            floor.show(f"{game}, one table a process", "moves/s", "the floor", 0.3)

    def workers(self) -> None:
        two, one = _sustained("partners", 28_000), _sustained("partners", 14_000, "--workers", 1)
        between([two], [one], self._repeats)[0].show("partners, two workers", "moves/s", "one", 1.7)

    def scale(self) -> None:
        few, many = (tournament("partners", count, watch_every_s=2) for count in (2000, 20_000))
        ratio, growth = many.wall_s / few.wall_s, many.peak_bytes / few.peak_bytes
        row("ten times the matches: time", f"{ratio:.1f} ×; {many.wall_s:.0f} s", ratio <= 11)
        row("  peak memory", f"{growth:.2f} ×; {many.peak_bytes / 1e6:,.0f} MB", growth < 1.1)

    def rules(self) -> None:
        peers: dict[str, float] = {}
        if self._peers_python:
            command = [self._peers_python, "-P", str(Path(__file__).with_name("peers.py"))]
            output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
            peers = json.loads(output.splitlines()[-1])
        for name, rate in peers.items():
            row(name, f"{rate:,.0f}/s")
        for game in self._games:
            rate = median(rules_alone(game, 1.5)[0] for _ in range(3))
            row(f"{game}, the rules alone", f"{rate:,.0f}/s")
            for name, bridge in peers.items():
                if name.startswith("RLCard"):
                    row(f"  against {name}", f"{rate / bridge:.2f} ×", rate > bridge)

    def small(self) -> None:
        help_s = median(run_afresh("--help").wall_s for _ in range(7))
        row("arena --help", f"{help_s:.2f} s", help_s <= 0.3)
        for game in self._games:
            with tempfile.TemporaryDirectory() as scratch:
                names = [program.name for program in competent_samples(game)]
                words = ["tournament", "--game", game, "--matches", 600, "--json", *names]
                matches = run(Path(scratch), *words).json["matches"]
                size = sum(f.stat().st_size for f in Path(scratch).glob("arena.db*")) / matches
            row(f"{game}, the database for each match", f"{size:,.0f} bytes", size < 2000)

    def crowd(self) -> None:
        for game in self._games:
            # Random play reaches the limit of 100 rounds, and 10,000 such matches take too long.
            flags = ["--option", "max_rounds=10"] if game == "ship-treasure" else []
            before = floor_rate()
            played = tournament(game, CROWD_MATCHES, *flags, bots=CROWD, watch_every_s=15)
            floor = Ratios([_rate(played)], [before, floor_rate()])
            target = 0.5 if game == "partners" else 0.25
            floor.show(f"{game}, {CROWD} bots", "moves/s", "the floor", target)
            row("  peak memory", f"{played.peak_bytes / 1e9:.2f} GB", played.peak_bytes < 4e9)


def _sustained(game: str, guess: float, *flags: object, **options: Any) -> Measure:
    """What measures the rate of a long enough tournament. `guess`, a rate, sizes the first try."""
    matches = 1.15 * SHORTEST_RUN_S * guess / rules_alone(game, 0.3)[1]

    def measure() -> float:
        nonlocal matches
        while True:
            played = tournament(game, math.ceil(matches), *flags, **options)
            matches *= 1.15 * SHORTEST_RUN_S / played.wall_s
            if played.wall_s >= SHORTEST_RUN_S:
                return _rate(played)

    return measure


def _rate(played: Run) -> float:
    return float(played.json["asked"] / played.wall_s)


if __name__ == "__main__":
    run_parts(Bench, __doc__, peers="the Python of an environment made from peers.txt")
