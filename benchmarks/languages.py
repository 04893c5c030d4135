"""Random bots in each language against random Python bots. See docs/performance.md."""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from arena.authoring.starter import LANGUAGES, write_starter
from arena.games.capabilities import locate
from arena.games.registry import BUILT_IN, find_game
from arena.protocol.declared import Declared
from benchmarks.commands import run, write_bot
from benchmarks.ratios import between, run_parts
from benchmarks.speed import ONE_TABLE, rules_alone

MOVES = 30_000


class Bench:
    def __init__(self, given: argparse.Namespace) -> None:
        self._games = given.game or list(BUILT_IN)
        self._repeats = given.repeats

    def cpp(self) -> None:
        for game in self._games:
            self._compare(game, [("cpp", 1), ("cpp", 256)])

    def others(self) -> None:
        for game in self._games:
            self._compare(game, [(each, 256) for each in ("rust", "go", "java", "javascript")])

    def _compare(self, game: str, kinds: list[tuple[str, int]]) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            python = partial(_rate, folder, game, write_bot(folder, "python", top=ONE_TABLE))
            for language, tables in kinds:
                other = partial(_rate, folder, game, _random_bot(folder, game, language, tables))
                [ratio] = between([other], [python], self._repeats)
                ratio.show(f"{game}, {language}, tables = {tables}", "moves/s", "Python, one", 1)


def _random_bot(folder: Path, game: str, language: str, tables: int) -> str:
    """The starter that a plug-in gets, which reads the whole of every turn. It is built here."""
    name, main = f"{language}-{tables}", LANGUAGES[language].main
    write_starter(str(folder / name), find_game(game), LANGUAGES[language])
    source = (locate("arena.authoring:starter_files") / language / f"{main}.txt").read_text()
    action = Declared(find_game(game)).action.name
    (folder / name / main).write_text(source.replace("$action", action))
    settings = folder / name / "bot.toml"
    settings.write_text(settings.read_text().replace("tables = 256", f"tables = {tables}"))
    run(folder, "tournament", "--game", game, "--matches", 1, "--sandbox", "on", name)
    return name


def _rate(folder: Path, game: str, bot: object) -> float:
    """A whole sandboxed tournament, start-up included, with the bot in every seat."""
    matches = round(MOVES / rules_alone(game, 0.3)[1])
    bots = [f"bot-{seat}={bot}" for seat in range(find_game(game).default_players)]
    words = ["tournament", "--game", game, "--matches", matches, "--sandbox", "on", "--json"]
    played = run(folder, *words, *bots)
    if faults := sum(row["faults"] for row in played.json["standings"]):
        raise SystemExit(f"{faults} faults in {game}, so the figures would mean nothing.")
    return float(played.json["asked"] / played.wall_s)


if __name__ == "__main__":
    run_parts(Bench, __doc__)
