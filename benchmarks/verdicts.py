"""The wait for a verdict on real bots, against release 0.1.0 in the same run.

NEW is a game's strongest heuristic sample. OLD is the same, but now and then moves at random.
"""

import argparse
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

from arena.bots.source.samples import competent_samples
from arena.games.registry import BUILT_IN
from benchmarks.commands import Run, run_afresh
from benchmarks.ratios import row, run_parts, spread

SLIPS = {
    "ship-treasure": {30: 0.04, 100: 0.135},
    "perudo": {30: 0.0075, 100: 0.025},
    "partners": {30: 0.014, 100: 0.045},
}
"""The share of OLD's moves that are random, by the gap in Elo that it makes. `gaps` checks them."""
TARGET = 8
PATIENCE = 10
"""0.1.0 is stopped once it has taken this many times our median."""
OURS_BETWEEN = 2
LADDER_MATCHES = 4000

_SLIPPING = """

_steady = {name}.act


def _slipping(self, turn):
    move = _steady(self, turn)
    slips = self.rng.random() < {chance}
    return self.rng.choice(turn.legal_actions) if slips else move


{name}.act = _slipping
"""


def write_slipping_bot(folder: Path, game: str, chance: str, top: str = "") -> Path:
    """Write the game's best sample, with an expression for its chance of a random move."""
    name = competent_samples(game)[0].name
    sample = Path("arena/games", game.replace("-", "_"), "support/samples", f"{name}.py")
    slipping = _SLIPPING.format(name=name.title(), chance=chance)
    path = folder / "mine.py"
    path.write_text(f"{sample.read_text('utf-8')}\n\n{top}{slipping}", "utf-8")
    return path


class Bench:
    def __init__(self, given: argparse.Namespace) -> None:
        self._games = given.game or list(BUILT_IN)
        self._repeats = given.repeats
        self._release = str(Path(given.release).absolute())
        self._scratch = tempfile.TemporaryDirectory()

    def gaps(self) -> None:
        """On a ladder among the samples, which seats the bots otherwise than `compare` does."""
        for game in self._games:
            bot = self._bot(game)
            field = [f"{bot}:slip={slip}" for slip in (0, *SLIPS[game].values())]
            field += [sample.name for sample in competent_samples(game)[1:]]
            words = ("--game", game, "--matches", LADDER_MATCHES, "--seed", "gaps", "--in-process")
            print(run_afresh("tournament", *field, *words, "--unrated").output, flush=True)

    def wait(self) -> None:
        for game in self._games:
            for gap, slip in SLIPS[game].items():
                bot = self._bot(game)
                words = ("compare", "--game", game, bot, f"{bot}:slip={slip}", "--sandbox", "on")
                self._race(f"{game}, {gap} Elo", (*words, "--json", "--seed"))

    def _race(self, name: str, words: tuple[object, ...]) -> None:
        """Each run has other deals. Ours are taken before and after each of the release's."""
        ours: list[Run] = []
        theirs: list[float] = []
        for turn in range(self._repeats + 1):
            ours += [run_afresh(*words, f"{turn}-{each}") for each in range(OURS_BETWEEN)]
            if turn < self._repeats:
                limit_s = PATIENCE * median(run.wall_s for run in ours)
                theirs.append(self._release_s((*words, turn), limit_s))
        our_s = [run.wall_s for run in ours]
        ratio = median(map(abs, theirs)) / median(our_s)
        was_stopped = sorted(theirs, key=abs)[len(theirs) // 2] < 0
        row(name, f"{'over ' * was_stopped}{ratio:.1f} × as fast", ratio >= TARGET)
        verdicts = Counter(run.json["verdict"] for run in ours)
        row("  ours", f"{spread(our_s)} s, {spread([run.json['matches'] for run in ours])} matches")
        row("  verdicts", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
        times = (f"{'over ' * (each < 0)}{abs(each):.0f} s" for each in sorted(theirs, key=abs))
        row("  0.1.0", ", ".join(times))

    def _release_s(self, words: tuple[object, ...], limit_s: float) -> float:
        """Negative if it was stopped."""
        try:
            return run_afresh(*words, python=self._release, limit_s=limit_s).wall_s
        except subprocess.TimeoutExpired:
            return -limit_s

    def _bot(self, game: str) -> Path:
        return write_slipping_bot(Path(self._scratch.name), game, 'self.params.get("slip", 0)')


if __name__ == "__main__":
    run_parts(Bench, __doc__)
