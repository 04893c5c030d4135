"""Which matches are rated together: those of a ladder, or of one tournament."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, select

from arena.store.ladders import COUNTS, Ladder, ladder_by_id
from arena.store.tables import matches, tournaments
from arena.store.tournaments import Tournament, tournament_by_id


@dataclass(frozen=True)
class Scope:
    """It holds for the transaction in which it was made."""

    ladder: Ladder
    tournament: Tournament | None = None
    excluded: tuple[int, ...] = ()
    """The ladder's tournaments that an organiser has taken out of the ratings."""

    @classmethod
    def of_ladder(cls, connection: Connection, ladder_id: int) -> "Scope":
        ladder = ladder_by_id(connection, ladder_id)
        query = select(tournaments.c.id).filter_by(ladder_id=ladder.id, excluded=True)
        return cls(ladder, excluded=tuple(sorted(connection.scalars(query))))

    @classmethod
    def of_tournament(cls, connection: Connection, tournament_id: int) -> "Scope":
        tournament = tournament_by_id(connection, tournament_id)
        return cls(tournament.ladder, tournament)

    @property
    def name(self) -> str:
        return f"tournament {self.tournament.id}" if self.tournament else f"ladder {self.ladder.id}"

    @property
    def recorded(self) -> int:
        """Matches are only ever added, so with `excluded` this count tells which there are."""
        return (self.tournament or self.ladder).matches

    @property
    def condition(self) -> ColumnElement[bool]:
        if self.tournament:
            return matches.c.tournament_id == self.tournament.id
        left_out = select(tournaments.c.id).where(~COUNTS)
        return (matches.c.ladder_id == self.ladder.id) & matches.c.tournament_id.not_in(left_out)
