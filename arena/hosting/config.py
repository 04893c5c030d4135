"""A competition, as its config file describes it."""

import logging
from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field, InstanceOf, PlainValidator, StrictInt, ValidationInfo

from arena.bots.prompts.access import ADVISED_MOVE_TIME_S, ModelAccess
from arena.bots.sandbox.limits import Limits
from arena.entrant.choosing import choose_game
from arena.errors import InputError
from arena.games.registry import find_game, game_names
from arena.hosting.prompts import PromptTerms
from arena.hosting.remote.config import RemotePort
from arena.hosting.times import moment_text, read_moment, read_zone
from arena.referee.job import Setup
from arena.store.competition.teams import Team
from arena.textfiles.toml import read_toml
from arena.textfiles.validation import Settings, Switch, Text, advice, check_keys
from arena.tournament.quantities import read_size_bytes
from arena.tournament.request import Bots, Cluster, Count, TableSettings, Workers
from arena.tournament.resolve import Conditions
from arena.workers.local import default_worker_count

log = logging.getLogger(__name__)

_NO_GAMES = "needs a table for each game, such as [games.perudo]."


class GameConfig(TableSettings):
    """One game of a competition."""

    name: str = Field(exclude=True)
    models: InstanceOf[ModelAccess] = Field(default=ModelAccess(), exclude=True)
    first_matches: Count = 100
    """How many matches a new version gets ahead of everyone else."""
    matches_an_hour: Count = 3600
    """The ladder's pace beyond those, which bounds how fast the database grows."""
    baselines: Bots = ()
    """The BOTs that entries are graded against. With none, the competent samples."""

    @cached_property
    def setup(self) -> Setup:
        """It always asks for the sandbox."""
        game = find_game(self.name)(self.players, self.options)
        limits = Limits(True, self.memory_bytes or Limits.memory_bytes)
        return Setup(game, self.clock, limits, models=self.models)

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.setup, "on", None)


def _game_configs(games: object, info: ValidationInfo) -> dict[str, GameConfig]:
    path = info.context
    if not (games and isinstance(games, dict) and all(isinstance(g, dict) for g in games.values())):
        raise InputError(f"{path} {_NO_GAMES}")
    check_keys(games, game_names(), f"In {path}, [games]")
    models = prompts.access if (prompts := info.data.get("prompts")) else ModelAccess()
    return {n: _game_config(n, games[n], f"{path} [games.{n}]", models) for n in games}


def _game_config(
    name: str, table: Mapping[str, Any], source: str, models: ModelAccess
) -> GameConfig:
    for key in table.keys() & Competition.known_keys():
        raise InputError(f"{source} has {key}, which belongs above the first [table]. Move it up.")
    config = GameConfig.read(table, source, name=name, models=models)
    try:
        _ = config.setup
    except InputError as error:
        raise InputError(f"In {source}: {error}") from None
    return config


def _remote_port(table: object, info: ValidationInfo) -> RemotePort:
    if not isinstance(table, dict):
        raise ValueError("It must be a table: [remote], and then port = 50051")
    return RemotePort.read(table, f"{info.context} [remote]", folder=info.data["folder"])


def _prompt_terms(table: object, info: ValidationInfo) -> PromptTerms:
    if not isinstance(table, dict):
        raise ValueError("It must be a table: [prompts], with base-url, models and token-budget.")
    return PromptTerms.read(table, f"{info.context} [prompts]")


_Moment = Annotated[
    datetime, PlainValidator(lambda given, info: read_moment(given, info.data.get("zone")))
]
_UploadSize = Annotated[int, PlainValidator(partial(read_size_bytes, least="1KB", most="100MB"))]


class Dates(NamedTuple):
    opens: datetime | None
    closes: datetime


class FollowedDates:
    """The dates as the file has them now, so that a server and the commands never disagree."""

    def __init__(self, path: Path, dates: Dates) -> None:
        self._path, self._dates = path, dates
        self._stamp = self._file_stamp()

    def current(self) -> Dates:
        if (stamp := self._file_stamp()) != self._stamp:
            try:
                self._dates = (edited := read_competition(self._path)).dates
                log.info(
                    "The config was edited, and entries close on %s. Only opens and closes "
                    "change without a restart.",
                    edited.when(edited.closes),
                )
            except InputError as error:
                log.warning("The dates stay as they were. %s", error)
            self._stamp = stamp
        return self._dates

    def _file_stamp(self) -> tuple[int, int] | None:
        try:
            found = self._path.stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size


class Competition(Settings):
    path: Path = Field(exclude=True)
    followed: InstanceOf[FollowedDates] | None = Field(default=None, exclude=True)
    folder: Path = Field(exclude=True)
    """Where the config's relative paths start."""
    name: Text = "Arena competition"
    zone: Annotated[tzinfo | None, PlainValidator(read_zone)] = Field(
        default=None, alias="time-zone"
    )
    """Where times are shown, and read if they have no offset. None is this machine's zone."""
    opens_as_read: _Moment | None = Field(default=None, alias="opens")
    closes_as_read: _Moment = Field(
        alias="closes",
        description="does not say when entries close. Above its first [table], add a line such "
        "as: closes = 2027-03-12 17:00:00",
    )
    prompts: Annotated[PromptTerms | None, PlainValidator(_prompt_terms)] = None
    game_configs: Annotated[Mapping[str, GameConfig], PlainValidator(_game_configs)] = Field(
        alias="games", description=_NO_GAMES
    )
    """By the name of the game."""
    upload_bytes: _UploadSize = Field(default=10 << 20, alias="upload-size")
    submissions_an_hour: Count = 20
    """For each team."""
    requirements: Switch = True
    """Whether a bot may have Python packages installed for it."""
    play_tables: Annotated[
        StrictInt, Field(ge=0, le=200), advice("Give a whole number from 0 to 200.")
    ] = 8
    """How many people may play in the browser at once."""
    play_entries: Switch = False
    """Whether they may play the teams' entries, and not only the samples."""
    backups: Annotated[
        StrictInt, Field(ge=0, le=1000), advice("Give a whole number from 0 to 1,000.")
    ] = 7
    backup_folder: Text = "backups"
    workers: Workers = Field(default_factory=default_worker_count)
    cluster: Cluster | None = None
    """The Dask scheduler whose workers play the ladder, the final and the grades."""
    remote: Annotated[RemotePort | None, PlainValidator(_remote_port)] = None

    def following_its_file(self) -> "Competition":
        return self.model_copy(update={"followed": FollowedDates(self.path, self.dates)})

    @property
    def dates(self) -> Dates:
        as_read = Dates(self.opens_as_read, self.closes_as_read)
        return self.followed.current() if self.followed else as_read

    @property
    def opens(self) -> datetime | None:
        return self.dates.opens

    @property
    def closes(self) -> datetime:
        return self.dates.closes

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

    def where_to_play(self, workers: int | None, cluster: str | None) -> dict[str, object]:
        """Return a request's keys: these, if either is given, or else the config's choice."""
        if workers is not None or cluster is not None:
            return {"workers": workers, "cluster": cluster}
        return {"cluster": self.cluster} if self.cluster else {"workers": self.workers}

    def chosen_games(self, game: str | None) -> list[GameConfig]:
        """Return the one that is named, or else all."""
        return [self.game_config(game)] if game else list(self.game_configs.values())

    def game_config(self, game: str | None) -> GameConfig:
        """Find a game by name. A competition of one game needs none."""
        return self.game_configs[choose_game(game, list(self.game_configs))]


def read_competition(path: Path) -> Competition:
    whole = path.absolute()
    competition = Competition.read(read_toml(path), str(path), path=whole, folder=whole.parent)
    if competition.opens and competition.opens >= competition.closes:
        raise InputError(
            f"In {path}, the competition closes ({competition.when(competition.closes)}) no later "
            f"than it opens ({competition.when(competition.opens)}). Change one of them."
        )
    if competition.prompts and competition.cluster:
        raise InputError(f"{path} has both [prompts] and a cluster, which cannot play them.")
    for game in competition.game_configs.values() if competition.prompts else ():
        if "move_time_s" not in game.model_fields_set:
            raise InputError(
                f"{path} has [prompts], and a model needs longer than the usual second for a move. "
                f'Under [games.{game.name}], add, say: move-time = "{ADVISED_MOVE_TIME_S}s"'
            )
    return competition
