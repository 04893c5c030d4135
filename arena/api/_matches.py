"""Recorded matches, read as they are needed."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from arena.api._arguments import StrPath, path_text
from arena.api._display import Page, Table
from arena.api._results import frame
from arena.cli.match_filters import match_filter
from arena.cli.render.story import story_json
from arena.errors import InputError
from arena.games import match as driving
from arena.store.engine.location import Location
from arena.store.matches import WholeMatch, get_match, get_matches, stream_match_ids
from arena.store.opening import open_database
from arena.text import counted

if TYPE_CHECKING:
    import pandas

_LISTED = 10


class Seat(NamedTuple):
    bot: str
    version: int
    place: int
    score: float
    fault: str | None


class Match:
    """One recorded match. In a notebook it shows as the replay viewer."""

    id: int
    tournament: int
    game: str
    moves: int
    seats: tuple[Seat, ...]

    def __init__(self, whole: WholeMatch, location: Location) -> None:
        self._whole, self._location, summary = whole, location, whole.summary
        self.id, self.tournament = summary.id, summary.tournament_id
        self.game, self.moves = summary.ladder.game, summary.moves
        self.seats = tuple(
            Seat(bot.name, bot.number, s.place, s.score, s.fault.kind.value if s.fault else None)
            for bot, s in zip(summary.versions, summary.seats, strict=True)
        )

    @property
    def events(self) -> list[Any]:
        """Everything that happened, secrets included, as the game's own classes."""
        return self._ending.state.events(None)

    @property
    def rounds(self) -> int:
        return self._ending.rounds()

    def seen_by(self, seat: int) -> list[Any]:
        """The events as one seat was told them."""
        self._whole.check_seat(seat)
        return self._ending.state.events(seat)

    def to_dict(self) -> dict[str, Any]:
        """What `arena replay --json` prints."""
        return story_json(self._with_logs(), None)

    def __repr__(self) -> str:
        return f"<Match {self.id} of {self.game}: {self._order}>"

    def _repr_html_(self) -> str:
        from arena.web.render.standalone import standalone_replay

        whole = self._with_logs()
        whole.ending()  # One that no longer replays says so.
        return (
            f'<iframe title="Match {self.id}" sandbox="allow-scripts" allow="fullscreen" '
            'style="width:100%;height:700px;border:0;border-radius:8px" '
            f'srcdoc="{escape(standalone_replay(whole))}"></iframe>'
        )

    @property
    def _order(self) -> str:
        finishers = self._whole.summary.finishers()
        return ", ".join(f"{seat.place}. {version.label}" for _, version, seat in finishers)

    @cached_property
    def _ending(self) -> driving.Match:
        return self._whole.ending()

    def _with_logs(self) -> WholeMatch:
        with open_database(self._location.given) as database:
            return get_match(database, self.id)


class Matches(Sequence[Match]):
    """Oldest first. It holds only their ids, so looping over any number takes level memory."""

    def __init__(self, ids: Sequence[int], location: Location) -> None:
        self._ids, self._location = ids, location

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> "Matches": ...
    def __getitem__(self, index: int | slice) -> "Match | Matches":
        if isinstance(index, slice):
            return Matches(self._ids[index], self._location)
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no [{index}] among {self._count}.")
        [match] = Matches([self._ids[index]], self._location)
        return match

    def __iter__(self) -> Iterator[Match]:
        with open_database(self._location.given) as database:
            for whole in get_matches(database, self._ids):
                yield Match(whole, self._location)

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each seat of each match. This needs pandas, and replays them all."""
        rows = []
        for match in self:
            shared = {"match": match.id, "tournament": match.tournament, "game": match.game}
            shared |= {"moves": match.moves, "rounds": match.rounds}
            rows += [shared | {"seat": n} | seat._asdict() for n, seat in enumerate(match.seats)]
        return frame(rows)

    def __repr__(self) -> str:
        return self._page().text()

    def _repr_html_(self) -> str:
        return self._page().html()

    @property
    def _count(self) -> str:
        return counted(len(self), "match", "matches")

    def _page(self) -> Page:
        rows = [(str(m.id), m.game, f"{m.moves:,}", m._order) for m in self[:_LISTED]]
        table = Table(("Match", "Game", "Moves", "Finishing order"), rows, left=(1, 3))
        more = f"And {len(self) - _LISTED:,} more." * (len(self) > _LISTED)
        return Page(self._count, [table, more] if rows else [])


def replay(match: int, *, db: StrPath | None = None) -> Match:
    """One match, by its id."""
    with open_database(path_text(db)) as database:
        return Match(get_match(database, match), database.location)


def matches(
    *,
    tournament: int | None = None,
    ladder: int | None = None,
    bot: str | None = None,
    against: str | None = None,
    won: bool = False,
    lost: bool = False,
    faults: bool = False,
    limit: int | None = None,
    db: StrPath | None = None,
) -> Matches:
    """The recorded matches that fit. `bot` is a stored name, such as "mine" or "mine@3"."""
    if limit is not None and limit < 1:
        raise InputError("--limit must be 1 or more. Leave it out for every match.")
    if not all(isinstance(each, str | None) for each in (bot, against)):
        raise InputError('Name a bot here as it is stored, such as "mine" or "mine@3".')
    wanted = match_filter(tournament, ladder, bot, against, won, lost, faults)
    with open_database(path_text(db)) as database:
        ids = array("q", stream_match_ids(database, wanted))
        return Matches(ids[-limit:] if limit else ids, database.location)
