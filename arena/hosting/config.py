"""A competition, as its config file describes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

from arena.bots.sandbox.limits import Limits
from arena.entrant.choosing import choose_game
from arena.errors import InputError
from arena.games.registry import game_names
from arena.hosting.remote.config import RemotePort, read_remote_port
from arena.hosting.times import moment_text, read_moment, read_zone
from arena.referee.job import Setup
from arena.store.competition.teams import Team
from arena.textfiles.toml import read_toml
from arena.textfiles.validation import check_keys
from arena.tournament.quantities import read_size_bytes
from arena.tournament.request import MOST_WORKERS, read_cluster, read_count, request_in
from arena.tournament.resolve import Conditions
from arena.workers.local import default_worker_count

_KEYS = (
    *("name", "opens", "closes", "time-zone", "games"),
    *("upload-size", "submissions-an-hour", "requirements", "workers", "cluster", "remote"),
)
_TABLE_KEYS = ("players", "options", "move-time", "bank", "start-time", "memory")
_GAME_KEYS = (*_TABLE_KEYS, "first-matches", "matches-an-hour", "baselines")


@dataclass(frozen=True)
class GameConfig:
    """One game of a competition."""

    setup: Setup
    """It always asks for the sandbox."""
    first_matches: int
    """How many matches a new version gets ahead of everyone else."""
    matches_an_hour: int
    """The ladder's pace beyond those, which bounds how fast the database grows."""
    baselines: tuple[str, ...]
    """The BOTs that entries are graded against. With none, the competent samples."""

    @property
    def name(self) -> str:
        return self.setup.game.name

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.setup, "on", None)


@dataclass(frozen=True)
class Competition:
    name: str
    opens: datetime | None
    closes: datetime
    zone: tzinfo | None
    """Where times are shown, and read if they have no offset. None is this machine's zone."""
    game_configs: Mapping[str, GameConfig]
    """By the name of the game."""
    upload_bytes: int
    submissions_an_hour: int
    """For each team."""
    requirements: bool
    """Whether a bot may have Python packages installed for it."""
    workers: int
    cluster: str | None
    """The Dask scheduler whose workers play the ladder, the final and the grades."""
    remote: RemotePort | None
    folder: Path
    """Where the config's relative paths start."""

    @property
    def trials_at_once(self) -> int:
        """With a single one, a slow bot's would hold up everybody's."""
        return max(2, self.workers)

    def deadline(self, team: Team) -> datetime:
        return max(self.closes, team.extended_to or self.closes)

    def has_opened(self, at: datetime) -> bool:
        return self.opens is None or self.opens <= at

    def when(self, moment: datetime) -> str:
        return moment_text(moment, self.zone)

    def game_config(self, game: str | None) -> GameConfig:
        """Find a game by name. A competition of one game needs none."""
        return self.game_configs[choose_game(game, list(self.game_configs))]


def read_competition(path: Path) -> Competition:
    table = read_toml(path)
    check_keys(table, _KEYS, str(path))
    where = f"In {path},"
    zone = read_zone(table["time-zone"], f"{where} time-zone") if "time-zone" in table else None
    opens, closes = _times(table, path, zone)
    upload = table.get("upload-size", "10MB")
    return Competition(
        name=_of_type(table, "name", "Arena competition", f"{where} name must be text in quotes."),
        opens=opens,
        closes=closes,
        zone=zone,
        game_configs=_game_configs(table.get("games"), path),
        upload_bytes=read_size_bytes(upload, f"{where} upload-size", "1KB", "100MB"),
        submissions_an_hour=_count(table, "submissions-an-hour", 20, where),
        requirements=_of_type(
            table, "requirements", True, f"{where} requirements must be true or false."
        ),
        workers=read_count(
            table.get("workers", default_worker_count()), f"{where} workers", MOST_WORKERS
        ),
        cluster=read_cluster(table["cluster"], f"{where} cluster") if "cluster" in table else None,
        remote=read_remote_port(table["remote"], path) if "remote" in table else None,
        folder=path.absolute().parent,
    )


def _times(
    table: Mapping[str, Any], path: Path, zone: tzinfo | None
) -> tuple[datetime | None, datetime]:
    if "closes" not in table:
        raise InputError(
            f"{path} does not say when entries close. Above its first [table], add a line such "
            "as: closes = 2027-03-12 17:00:00"
        )
    opens = read_moment(table["opens"], f"In {path}, opens", zone) if "opens" in table else None
    closes = read_moment(table["closes"], f"In {path}, closes", zone)
    if opens and opens >= closes:
        raise InputError(
            f"In {path}, the competition closes ({moment_text(closes, zone)}) no later than it "
            f"opens ({moment_text(opens, zone)}). Change one of them."
        )
    return opens, closes


def _game_configs(games: object, path: Path) -> dict[str, GameConfig]:
    if not (games and isinstance(games, dict) and all(isinstance(g, dict) for g in games.values())):
        raise InputError(f"{path} needs a table for each game, such as [games.perudo].")
    check_keys(games, game_names(), f"In {path}, [games]")
    return {
        name: _game_config(name, table, f"{path} [games.{name}]") for name, table in games.items()
    }


def _game_config(name: str, table: Mapping[str, Any], source: str) -> GameConfig:
    for key in table.keys() & set(_KEYS):
        raise InputError(f"{source} has {key}, which belongs above the first [table]. Move it up.")
    check_keys(table, _GAME_KEYS, source)
    request = request_in({"game": name} | {key: table.get(key) for key in _TABLE_KEYS}, source)
    try:
        game = request.rules()
    except InputError as error:
        raise InputError(f"In {source}: {error}") from None
    baselines = table.get("baselines", [])
    if not (isinstance(baselines, list) and all(isinstance(bot, str) for bot in baselines)):
        raise InputError(f'In {source}, baselines must be a list, such as ["random", "a.py"].')
    return GameConfig(
        Setup(game, request.clock, Limits(True, request.memory_bytes or Limits.memory_bytes)),
        first_matches=_count(table, "first-matches", 100, f"In {source},"),
        matches_an_hour=_count(table, "matches-an-hour", 3600, f"In {source},"),
        baselines=tuple(baselines),
    )


def _count(table: Mapping[str, Any], key: str, default: int, where: str) -> int:
    return read_count(table.get(key, default), f"{where} {key}")


def _of_type(table: Mapping[str, Any], key: str, default: object, complaint: str) -> Any:
    value = table.get(key, default)
    if type(value) is not type(default):
        raise InputError(complaint)
    return value
