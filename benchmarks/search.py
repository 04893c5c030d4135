"""Whether `search` beats each game's best heuristic sample. See docs/search.md.

Run `python -m benchmarks.search`, with the names of games to try only those.
"""

import sys
import tempfile
from pathlib import Path

from arena.bots.source.samples import competent_samples
from arena.games.registry import BUILT_IN
from benchmarks.commands import run

SEED = "final"


def beats_the_best_sample(game: str) -> bool:
    rival = competent_samples(game)[0].name
    words = ["compare", "--game", game, "search", rival, "--seed", SEED, "--workers", "1"]
    with tempfile.TemporaryDirectory() as scratch:
        found = run(Path(scratch), *words, "--json").json
    print("arena", *words)
    print(
        f"  {found['verdict']} after {found['matches']:,} matches: {found['elo']:+} Elo "
        f"({found['low']} to {found['high']}), faults: {found['faults'] or 'none'}",
        flush=True,
    )
    return bool(found["verdict"] == "better" and not found["faults"])


def main() -> None:
    beaten = [beats_the_best_sample(game) for game in sys.argv[1:] or BUILT_IN]
    sys.exit(not all(beaten))


if __name__ == "__main__":
    main()
