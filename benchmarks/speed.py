"""Arena's speed against a bare gRPC stream and other platforms. See docs/performance.md.

Run `make bench`, or `python -m benchmarks.speed [PART]... [--repeats N] [--peers PYTHON]`.
"""

import argparse
import json
import math
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from arena.bots.source.samples import competent_samples
from arena.games.chance import Chance, derive
from arena.games.match import Match
from arena.games.registry import BUILT_IN, find_game
from arena.games.rng import StableRandom
from benchmarks.commands import Run, run, write_bot
from benchmarks.floor import floor_rate

SHORTEST_RUN_S = 30
CROWD, CROWD_MATCHES = 200, 10_000
ONE_TABLE = "Bot.max_tables = 1"


def tournament(
    game: str, matches: int, *flags: object, bots: int = 0, top: str = "", watch_s: float = 0
) -> Run:
    """A whole sandboxed tournament of different random bots, by default one for each seat."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, count = Path(scratch), bots or find_game(game).default_players
        files = [write_bot(folder, f"bot-{n}", top=top) for n in range(count)]
        words = ["tournament", "--game", game, "--matches", matches, "--sandbox", "on", "--json"]
        played = run(folder, *words, *files, *flags, watch_every_s=watch_s or None)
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
    """Each public method is one part of the benchmark."""

    def __init__(self, repeats: int, peers_python: str | None) -> None:
        self._repeats = repeats
        self._peers_python = peers_python
        self._floor = median(floor_rate() for _ in range(3))
        self._rates: dict[str, float] = {}
        _row("the floor", f"{self._floor:,.0f}/s")

    def batched(self) -> None:
        for game in BUILT_IN:
            self._rates[game] = self._sustained(game, 3.5)
            self._against_floor(game, self._rates[game], 1.5)

    def single(self) -> None:
        for game in BUILT_IN:
            rate = self._sustained(game, 0.6, top=ONE_TABLE)
            self._against_floor(f"{game}, one table a process", rate, 0.3)

    def workers(self) -> None:
        two = self._rates.get("partners") or self._sustained("partners", 3.5)
        ratio = two / self._sustained("partners", 1.8, "--workers", 1)
        _row("partners, two workers against one", "", f"{ratio:.2f} ×", ratio >= 1.7)

    def scale(self) -> None:
        few, many = (tournament("partners", count, watch_s=2) for count in (2000, 20_000))
        ratio, growth = many.wall_s / few.wall_s, many.peak_bytes / few.peak_bytes
        _row("ten times the matches: time", f"{many.wall_s:.0f} s", f"{ratio:.1f} ×", ratio <= 11)
        _row("  peak memory", f"{many.peak_bytes / 1e6:,.0f} MB", f"{growth:.2f} ×", growth < 1.1)

    def rules(self) -> None:
        peers: dict[str, float] = {}
        if self._peers_python:
            command = [self._peers_python, "-P", str(Path(__file__).with_name("peers.py"))]
            output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
            peers = json.loads(output.splitlines()[-1])
        for name, rate in peers.items():
            _row(name, f"{rate:,.0f}/s")
        for game in BUILT_IN:
            rate = median(rules_alone(game, 1.5)[0] for _ in range(3))
            _row(f"{game}, the rules alone", f"{rate:,.0f}/s")
            for name, bridge in peers.items():
                if name.startswith("RLCard"):
                    _row(f"  against {name}", "", f"{rate / bridge:.2f} ×", rate > bridge)

    def small(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            help_s = median(run(Path(scratch), "--help").wall_s for _ in range(7))
        _row("arena --help", f"{help_s:.2f} s", "", help_s <= 0.3)
        for game in BUILT_IN:
            with tempfile.TemporaryDirectory() as scratch:
                names = [program.name for program in competent_samples(game)]
                words = ["tournament", "--game", game, "--matches", 600, "--json", *names]
                matches = run(Path(scratch), *words).json["matches"]
                size = sum(f.stat().st_size for f in Path(scratch).glob("arena.db*")) / matches
            _row(f"{game}, the database for each match", f"{size:,.0f} bytes", "", size < 2000)

    def crowd(self) -> None:
        for game in BUILT_IN:
            # Random play reaches the limit of 100 rounds, and 10,000 such matches take an hour.
            flags = ["--option", "max_rounds=10"] if game == "ship-treasure" else []
            played = tournament(game, CROWD_MATCHES, *flags, bots=CROWD, watch_s=15)
            target = 0.5 if game == "partners" else 0.25
            self._against_floor(f"{game}, {CROWD} bots", _rate(played), target)
            _row("  peak memory", f"{played.peak_bytes / 1e9:.2f} GB", "", played.peak_bytes < 4e9)

    def _sustained(self, game: str, guess: float, *flags: object, top: str = "") -> float:
        """The median rate of long enough tournaments. `guess`, in floors, sizes the first try."""
        matches = SHORTEST_RUN_S * guess * self._floor / rules_alone(game, 0.3)[1]
        rates: list[float] = []
        while len(rates) < self._repeats:
            played = tournament(game, math.ceil(matches), *flags, top=top)
            if played.wall_s >= SHORTEST_RUN_S:
                rates.append(_rate(played))
            else:
                matches *= 1.3 * SHORTEST_RUN_S / played.wall_s
        return median(rates)

    def _against_floor(self, name: str, rate: float, target: float) -> None:
        ratio = rate / self._floor
        _row(name, f"{rate:,.0f}/s", f"{ratio:.2f} × floor", ratio >= target)


def _rate(played: Run) -> float:
    return float(played.json["asked"] / played.wall_s)


def _row(name: str, figure: str, ratio: str = "", met: bool | None = None) -> None:
    verdict = {True: "on target", False: "MISSES ITS TARGET", None: ""}[met]
    print(f"{name:46}{figure:>13}{ratio:>16}  {verdict}", flush=True)


def main() -> None:
    parts: dict[str, Callable[[Bench], None]] = {
        name: part for name, part in vars(Bench).items() if not name.startswith("_")
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--repeats", type=int, default=3, help="of each 30 s tournament")
    parser.add_argument("--peers", help="the Python of an environment made from peers.txt")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    bench = Bench(given.repeats, given.peers)
    for name in given.parts or parts:
        parts[name](bench)


if __name__ == "__main__":
    main()
