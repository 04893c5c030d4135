"""A static copy of the site. It asks the live app for each page, so both keep the same secrets."""

import asyncio
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import httpx
from fastapi import FastAPI

from arena.errors import ArenaError
from arena.store.engine.database import Database
from arena.store.ladders import Ladder, list_ladders
from arena.store.matches import MatchFilter, MatchSummary, page_of_matches
from arena.store.opening import open_database
from arena.store.standings.leaderboard import ladder_standings
from arena.web import scenes
from arena.web.app import create_app
from arena.web.pages.match import missing_rules
from arena.web.static_site.index import StaticSiteIndex
from arena.web.visibility import PUBLIC


class Copy(NamedTuple):
    files: dict[str, bytes]
    """By their paths within the site's folder."""
    match_ids: list[int]


def copy_site(db: str | Path | None, *, title: str, replays: int) -> Copy:
    """Anyone may read a static site, so it holds no bot's log and no fault's reason."""
    with open_database(db) as database:
        matches = list(islice(_worth_watching(database, replays), replays))
    static_index = StaticSiteIndex(match.id for match in matches)
    app = create_app(db, title=title, identify=lambda request: PUBLIC, static_index=static_index)
    try:
        files = asyncio.run(_fetch_all(app, static_index))
    finally:
        app.state.site.source.close()
    files |= scenes.files_in(scenes.STATIC, "static")
    for game, version in {(match.ladder.game, match.ladder.rules_version) for match in matches}:
        if folder := scenes.scene_folder(game, version):
            files |= scenes.files_in(
                folder, f"static/{scenes.ASSET.format(game=game, version=version)}"
            )
    return Copy(files, static_index.match_ids)


def _worth_watching(database: Database, most: int) -> Iterator[MatchSummary]:
    """Take turns between the ladders and the newest matches. No deal comes twice."""
    sources = [_highlights(database, ladder, most) for ladder in list_ladders(database)]
    turns = zip_longest(_newest(database, MatchFilter(), most), *sources)
    deals = set()
    for match in filter(None, chain.from_iterable(turns)):
        deal = (match.tournament_id, match.block)
        if deal not in deals and not (
            PUBLIC.of_match(database, match).sealed or missing_rules(match)
        ):
            deals.add(deal)
            yield match


def _highlights(database: Database, ladder: Ladder, most: int) -> Iterator[MatchSummary]:
    """Each bot's latest win, from the top down, and then the ladder's newest matches."""
    for row in ladder_standings(database, ladder.id).rows[:most]:
        wins = MatchFilter(ladder_id=ladder.id, bot=row.bot, version=row.version, result="won")
        yield from page_of_matches(database, PUBLIC.narrow(wins), size=1).matches
    yield from _newest(database, MatchFilter(ladder_id=ladder.id), most)


def _newest(database: Database, wanted: MatchFilter, most: int) -> Iterator[MatchSummary]:
    """Go back far enough for `most` deals at the largest tables."""
    wanted = PUBLIC.narrow(wanted)
    page = page_of_matches(database, wanted, size=200)
    yield from page.matches
    for _ in range(most // 10):
        if page.older:
            page = page_of_matches(database, wanted, before=page.older, size=200)
            yield from page.matches


async def _fetch_all(app: FastAPI, static_index: StaticSiteIndex) -> dict[str, bytes]:
    files = {}
    plain = {"Accept-Encoding": "identity"}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), headers=plain) as client:
        for address, file in static_index.pages():
            answer = await client.get(f"http://localhost/{address}")
            if (status := answer.status_code) != 200:
                raise ArenaError(
                    f"The page /{address} cannot be made (status {status}), so nothing was "
                    "written. To check the database: arena verify"
                )
            files[file] = answer.content
    return files
