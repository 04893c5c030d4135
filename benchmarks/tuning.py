"""Whether `arena tune` finds an optimum planted in a real bot, against random search.

Run `python -m benchmarks.tuning`. The bot is `navigator`, which moves at random the more often
the further three of its six parameters are from their planted values.
"""

import inspect
import random
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.bots.source.spec import spell_params
from arena.tuning.ranges import read_ranges
from benchmarks.commands import run_afresh
from benchmarks.ratios import row, spread
from benchmarks.verdicts import SLIPS, write_slipping_bot

GAME = "ship-treasure"
RANGES = ("aim=0.0..1.0", "depth=1..4", "style=bold,meek,sly")
DECOYS = ("rate=0.001..1:log", "width=1..100", "mood=calm,wild")
MATCHES = 4000
RUNS = 7
CANDIDATES = 20


def slip(params: Mapping[str, Any]) -> float:
    aim, depth = params.get("aim", 0.4), params.get("depth", 2)
    style = params.get("style", "meek")
    return float(0.4 * abs(aim - 0.7) + 0.04 * abs(depth - 3) + 0.06 * (style != "bold"))


def tuned(bot: Path, seed: int) -> Any:
    flags = [word for each in (*RANGES, *DECOYS) for word in ("--param", each)]
    words = ("--game", GAME, "--max-matches", MATCHES, "--seed", seed, "--in-process", "--json")
    return run_afresh("tune", bot, *flags, *words).json


def random_search(bot: Path, seed: int, matches: int) -> Mapping[str, Any]:
    """The winner of a round robin between random candidates."""
    rng, ranges = random.Random(seed), read_ranges([*RANGES, *DECOYS], {})
    drawn = {f"c{n}": {r.name: rng.choice(r.values) for r in ranges} for n in range(CANDIDATES)}
    field = [f"{name}={bot}:{spell_params(params)}" for name, params in drawn.items()]
    words = ("--game", GAME, "--matches", matches, "--seed", seed, "--in-process", "--unrated")
    return drawn[run_afresh("tournament", *field, *words, "--json").json["standings"][0]["bot"]]


def main() -> None:
    elo_a_slip = 100 / SLIPS[GAME][100]
    with tempfile.TemporaryDirectory() as scratch:
        top = "from collections.abc import Mapping\nfrom typing import Any\n"
        top += inspect.getsource(slip)
        bot = write_slipping_bot(Path(scratch), GAME, "slip(self.params)", top)
        ours = [tuned(bot, seed) for seed in range(RUNS)]
        theirs = [random_search(bot, n, run["search_matches"]) for n, run in enumerate(ours)]
    row("Elo short of the optimum: as it was", f"{elo_a_slip * slip({}):.0f}")
    row("  tune", spread([elo_a_slip * slip(run["best"]) for run in ours]))
    row("  random search", spread([elo_a_slip * slip(best) for best in theirs]))
    row("The gain that tune reports", spread([run["elo"] for run in ours]))
    for name in ours[0]["best"]:
        marks = [p["mattered"] for run in ours for p in run["parameters"] if p["name"] == name]
        row(f"{name} mattered in {sum(marks)} of {RUNS}", str([run["best"][name] for run in ours]))


if __name__ == "__main__":
    main()
