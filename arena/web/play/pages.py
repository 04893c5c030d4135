"""The pages of play: choosing a table, sitting at it, and its replay afterwards."""

import secrets
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.datastructures import QueryParams
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import BaseModel, StrictInt

from arena.bots.source.samples import competent_samples
from arena.errors import InputError
from arena.games.options import spell_value
from arena.protocol.record import MatchRecord
from arena.web import scenes
from arena.web.context import Context, RequestContext, render, urls_for
from arena.web.data.lookup import Seat
from arena.web.guard import refuse_other_sites, small_body
from arena.web.play.menu import Choice, Menu
from arena.web.play.tables import OpenTable, Tables
from arena.web.render.replay import persons_document

router = APIRouter(prefix="/play", dependencies=[Depends(refuse_other_sites)])

_COOKIE = "arena_table"
_PATIENCE_S = 0.25


class _Answer(BaseModel):
    move: StrictInt
    choice: StrictInt | None
    """The number of a legal action, or None for a hint."""


def _table(request: Request, table_id: str) -> OpenTable:
    tables: Tables = request.app.state.tables
    return tables.find(table_id)


async def _choice(request: Request) -> Choice:
    form = QueryParams(await small_body(request))
    options = {key.removeprefix("option-"): v for key, v in form.items() if key[:7] == "option-"}
    players = form.get("players", "")
    return Choice(
        form.get("game", ""),
        int(players) if players.isdecimal() and len(players) < 5 else None,
        {name: value for name, value in options.items() if value.strip()},
        form.getlist("opponent"),
        form.get("adviser", ""),
        form.get("key", ""),
    )


async def _answer(request: Request) -> _Answer:
    try:
        return _Answer.model_validate_json(await small_body(request))
    except ValueError:
        raise HTTPException(422, "That is not a move.") from None


Table = Annotated[OpenTable, Depends(_table)]


@router.get("")
def choose(context: Context, game: str = "", bot: str = "") -> Response:
    menu: Menu = context.request.app.state.menu
    return _form(context, Choice(game or menu.games()[0].name, None, opponents=[bot] * bool(bot)))


@router.post("")
def sit_down(context: Context, choice: Annotated[Choice, Depends(_choice)]) -> Response:
    try:
        return _open(context, choice.key, choice)
    except InputError as error:
        return _form(context, choice, str(error), 422)
    except HTTPException as error:
        return _form(context, choice, error.detail, error.status_code)


@router.get("/{table_id}")
def table_page(request: Request, table: Table) -> Response:
    game = table.seating.setup.game
    return render(request, "table.html", table=table, game=game, viewer=_viewer(request, table))


@router.get("/{table_id}/state")
def state(table: Table, after: int = -1) -> Response:
    found = table.look(after, _PATIENCE_S)
    return JSONResponse(found) if found["serial"] > after else Response(status_code=204)


@router.post("/{table_id}/move")
def move(table: Table, answer: Annotated[_Answer, Depends(_answer)]) -> Response:
    return JSONResponse(table.look(table.answer(answer.move, answer.choice), _PATIENCE_S))


@router.post("/{table_id}/rematch")
def rematch(context: Context, table: Table) -> Response:
    table.close("You have begun another match.")
    return _open(context, table.id, table.choice or table)


@router.post("/{table_id}/leave")
def leave(request: Request, table: Table) -> Response:
    table.close("You have left this table.")
    game = table.seating.setup.game.name
    return RedirectResponse(urls_for(request)("play", game=game) or "", 303)


@router.get("/{table_id}/replay")
def replay_page(request: Request, table: Table) -> Response:
    _record(table)
    values = {"table": table, "game": table.seating.setup.game, "viewer": _viewer(request, table)}
    return render(request, "table_replay.html", 200, **values)


@router.get("/{table_id}/replay.json")
def document(table: Table, seat: Seat = None) -> Response:
    seating = table.seating
    if seat is not None and seat >= seating.setup.game.players:
        raise HTTPException(404, f"This table has no seat {seat}.")
    seats = list(seating.bots)
    logs_of = [seats[place] for place in table.logs_of]
    return JSONResponse(persons_document(seating.terminal(), _record(table), seat, logs_of))


def _record(table: OpenTable) -> MatchRecord:
    if table.record is None:
        raise HTTPException(403, "The whole replay opens only once the match has been played out.")
    return table.record


def _open(context: RequestContext, key: str, like: Choice | OpenTable) -> Response:
    """A browser has one table at a time, so that starting afresh does not use them all up."""
    request = context.request
    tables: Tables = request.app.state.tables
    if isinstance(like, Choice):
        seating, logs_of = request.app.state.menu.seating(like, context.found, context.visibility)
    else:
        seating, logs_of = like.seating.rematch(), like.logs_of

    def open_table() -> OpenTable:
        with suppress(HTTPException):
            tables.find(request.cookies.get(_COOKIE, "")).close("You have begun another match.")
        return tables.open(seating, logs_of)

    table = tables.once(key, open_table)
    table.choice = like if isinstance(like, Choice) else None
    response = RedirectResponse(urls_for(request)(f"play/{table.id}") or "", 303)
    response.set_cookie(_COOKIE, table.id, httponly=True, samesite="lax")
    return response


def _form(
    context: RequestContext, choice: Choice, problem: str = "", status: int = 200
) -> Response:
    state = context.request.app.state
    menu: Menu = state.menu
    game, database = menu.find_game(choice.game), context.found
    stored = menu.stored(database, game.name, context.visibility) if database else []
    under_way = None
    with suppress(HTTPException):
        under_way = state.tables.find(context.request.cookies.get(_COOKIE, ""))
    return context.page(
        "play.html",
        status=status,
        problem=problem,
        choice=choice,
        key=secrets.token_urlsafe(8),
        is_fixed=menu.is_fixed,
        games=menu.games(),
        usual=menu.usual(game).game,
        spell=spell_value,
        samples=menu.samples(game.name),
        fillers=[each.name for each in competent_samples(game.name)],
        stored=stored,
        advisers=[*filter(context.visibility.owns, stored)],
        under_way=under_way if under_way and under_way.is_open else None,
    )


def _viewer(request: Request, table: OpenTable) -> dict[str, Any]:
    game, names = table.seating.setup.game, table.seating.terminal().names
    path = f"play/{table.id}/replay.json"
    return scenes.viewer_for(urls_for(request), game.name, game.version, path, names)
