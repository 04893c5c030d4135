"""Regenerate the golden playthrough of every rules version of every built-in game.

Each has two files. The .json is a stored match: it is written once and never again, since it
stands for the matches in people's databases. The .txt is what today's code makes of that match.
"""

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from arena.conformance.playout import Playout
from arena.conformance.styles import STYLES
from arena.games.chance import Chance, derive
from arena.games.contract import AnyGame
from arena.games.match import Match
from arena.games.options import spell_value
from arena.games.registry import BUILT_IN
from arena.games.rng import StableRandom
from arena.protocol.feed import Feed
from arena.protocol.record import MatchRecord, pack_replay
from arena.text import listed

GOLDENS = Path(__file__).parent.parent / "tests" / "conformance" / "goldens"
GAMES: dict[str, type[AnyGame]] = {
    f"{game.name}-v{game.version}": game
    for targets in BUILT_IN.values()
    for game in map(resolve_name, targets)
}

_CANDIDATES = 100
_READABLE_MOVES = 400


def new_stored_match(game: AnyGame) -> dict[str, Any]:
    """Of some random matches, store the one with the most kinds of event that is short enough."""
    rng = StableRandom()
    playouts = (
        Playout(game, derive(b"golden", game.name, n), STYLES[n % len(STYLES)], rng)
        for n in range(_CANDIDATES)
    )
    best = max(playouts, key=_merit)
    assert best.end.result
    return {
        "players": game.players,
        "options": dict(game.options),
        "seed": best.seed.hex(),
        "moves": len(best.actions),
        "places": best.end.result.places,
        "scores": best.end.result.scores,
        "replay": b64encode(pack_replay(game, best.actions, [0.0] * len(best.actions))).decode(),
    }


def _merit(playout: Playout) -> tuple[bool, int, int]:
    moves = len(playout.actions)
    return moves <= _READABLE_MOVES, len(set(map(type, playout.events()))), -moves


def read_stored_match(name: str) -> tuple[AnyGame, MatchRecord, dict[str, Any]]:
    stored = json.loads((GOLDENS / f"{name}.json").read_text(encoding="utf-8"))
    seed, replay = bytes.fromhex(stored["seed"]), b64decode(stored["replay"])
    game = GAMES[name](stored["players"], stored["options"])
    return game, MatchRecord(seed, stored["moves"], replay, ()), stored


def playthrough(game: AnyGame, record: MatchRecord) -> str:
    return "".join(f"{line}\n" for line in (*_story(game, record), *_digests(game, record)))


def _story(game: AnyGame, record: MatchRecord) -> Iterator[str]:
    options = "".join(f", {name}={spell_value(value)}" for name, value in game.options.items())
    yield f"{game.title}, rules version {game.version}: {game.players} players{options}"
    names = [f"seat-{seat}" for seat in range(game.players)]
    for step in record.steps(game):
        yield f"{step.move}. seat-{step.seat}: {step.action!r}" if step.move else "The deal"
        for notice in step.match.state.log[step.log_start :]:
            told = "" if notice.seats is None else f"[only seat {listed(sorted(notice.seats))}] "
            yield f"    {told}{game.describe(notice.event, names)}"
            if notice.others is not None:
                yield f"    [the others] {game.describe(notice.others, names)}"
    yield repr(step.match.result())


def _digests(game: AnyGame, record: MatchRecord) -> Iterator[str]:
    for seat in range(game.players):
        feed = Feed(Match(game, Chance(record.seed)), record.seed)
        start = feed.start(seat, {})
        turns = [turn for _, turn in feed.retell(record.actions(game), seat)]
        sent = b"".join(each.SerializeToString() for each in (start, *turns, feed.end(seat)))
        digest = hashlib.sha256(sent).hexdigest()[:32]
        yield f"seat-{seat} is sent {len(turns)} turns in {len(sent)} bytes: {digest}"


def main() -> None:
    GOLDENS.mkdir(exist_ok=True)
    for name, game_class in GAMES.items():
        path = GOLDENS / f"{name}.json"
        if not path.exists():
            path.write_text(json.dumps(new_stored_match(game_class())) + "\n", encoding="utf-8")
        game, record, _ = read_stored_match(name)
        path.with_suffix(".txt").write_text(playthrough(game, record), encoding="utf-8")


if __name__ == "__main__":
    main()
