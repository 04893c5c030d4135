"""What must stay secret because matches are still to be played with it."""

from sqlalchemy import exists, func, select

from arena.store.engine.database import Database
from arena.store.engine.values import equals
from arena.store.tables import blocks, matches, tournaments

_UNFINISHED = tournaments.c.finished_at.is_(None)


def deal_is_sealed(database: Database, match_id: int) -> bool:
    """Say whether some unfinished tournament may yet play this match's deal again."""
    its = (
        select(blocks.c.seed, tournaments.c.seed)
        .select_from(matches.join(tournaments).join(blocks))
        .where(equals(matches.c.id, match_id), blocks.c.number == matches.c.block)
    )
    recorded = (
        select(func.count())
        .where(matches.c.tournament_id == blocks.c.tournament_id)
        .where(matches.c.block == blocks.c.number)
        .scalar_subquery()
    )
    with database.read() as connection:
        for deal_seed, tournament_seed in connection.execute(its).all():
            dealt = exists().where(
                blocks.c.tournament_id == tournaments.c.id, blocks.c.seed == deal_seed
            )
            begun = dealt.where(recorded < blocks.c.size)
            to_come = (tournaments.c.seed == tournament_seed) & ~dealt
            pending = select(tournaments.c.id).where(_UNFINISHED, begun | to_come)
            return connection.scalar(pending.limit(1)) is not None
    return False


def seed_is_sealed(database: Database, seed: bytes) -> bool:
    """Say whether any tournament with this seed is unfinished: several may have been given one."""
    with database.read() as connection:
        pending = exists().where(tournaments.c.seed == seed, _UNFINISHED)
        return bool(connection.scalar(select(pending)))
