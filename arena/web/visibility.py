"""The one place that decides what a reader may see. Pages, documents and JSON all ask here."""

from dataclasses import dataclass, replace

from arena.store.bots import Version
from arena.store.competition.teams import list_teams
from arena.store.deals import deal_is_sealed, seed_is_sealed
from arena.store.engine.database import Database
from arena.store.faults import FaultCount
from arena.store.matches import MatchFilter, MatchSummary
from arena.store.tournaments import Kind, Tournament


@dataclass(frozen=True)
class Disclosure:
    """What one reader may see of one match, beyond its result."""

    sealed: bool
    """Its deal is still in play, so it has no replay from any viewpoint, and no logs."""
    logs_of: tuple[int, ...]
    """The seats whose logs and fault reasons may be shown. Both can quote cards and code."""


@dataclass(frozen=True)
class Visibility:
    """A reader's rights."""

    bot_ids: frozenset[int] | None
    """The bots whose private parts the reader may see; None for all."""

    def owns(self, version: Version) -> bool:
        return self.bot_ids is None or version.bot_id in self.bot_ids

    def sees(self, tournament: Tournament) -> bool:
        """A grading's standings are marks, which are for the organiser to hand out."""
        return self.bot_ids is None or tournament.kind is not Kind.GRADING

    def narrow(self, wanted: MatchFilter) -> MatchFilter:
        """Leave out the matches by which other teams were graded."""
        return replace(wanted, graded_bot_ids=self.bot_ids)

    def of_match(self, database: Database, match: MatchSummary) -> Disclosure:
        if deal_is_sealed(database, match.id):
            return Disclosure(sealed=True, logs_of=())
        seats = (seat for seat, version in enumerate(match.versions) if self.owns(version))
        return Disclosure(sealed=False, logs_of=tuple(seats))

    def reason_for(self, database: Database, fault: FaultCount) -> str | None:
        shown = self.owns(fault.version) and not deal_is_sealed(database, fault.match_id)
        return fault.reason if shown else None

    def seed_of(self, database: Database, tournament: Tournament) -> str | None:
        return None if seed_is_sealed(database, tournament.seed) else tournament.seed.hex()


ORGANISER = Visibility(bot_ids=None)
PUBLIC = Visibility(bot_ids=frozenset())


def anyone(database: Database) -> Visibility:
    """The rights of a reader who cannot sign in. A competition's logs are its teams' own."""
    return PUBLIC if list_teams(database) else ORGANISER
