"""An organiser's changes. Each is posted twice: to see what it does, and then to agree."""

import base64
import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from arena.errors import InputError
from arena.hosting.change import Change
from arena.hosting.closing.deadlines import left_out, require_close, still_submitting
from arena.hosting.closing.final import finalists, find_final, too_few
from arena.hosting.closing.grades import Grader
from arena.hosting.enrolment.changes import enrolling, replacing, tokens_csv
from arena.hosting.enrolment.class_list import read_class_list
from arena.hosting.server import CompetitionServer
from arena.hosting.team_changes import extending, retiring
from arena.store.competition.teams import find_team
from arena.text import counted, printable, some
from arena.textfiles.decoding import MEGABYTE
from arena.web.competition.identity import Admin, Hosted
from arena.web.competition.receiving import bounded
from arena.web.competition.rendering import page, redirect
from arena.web.guard import refuse_other_sites

router = APIRouter(include_in_schema=False, dependencies=[Depends(refuse_other_sites)])

Fields = Mapping[str, str]

_MOST_BYTES = 2 * MEGABYTE
_AS_FIELDS = {
    "--member-column": "“Columns of members”",
    "--team-column": "“Column of teams”",
    "--replace --anonymous": "tick both boxes below.",
    "--replace": "“This is the whole class”",
    "--encoding": "“Encoding”",
}


async def _fields(request: Request, _: Admin) -> dict[str, str]:
    """A file becomes the field `content`, so that the second post can bring it again."""
    too_large = HTTPException(413, "A class list may have 1 MB at most.")
    fields = {}
    body = bounded(request, _MOST_BYTES, too_large)
    async with body.form(max_files=1, max_fields=12, max_part_size=_MOST_BYTES) as form:
        for key, value in form.items():
            if isinstance(value, str):
                fields[key] = value
            elif len(content := await value.read()) > MEGABYTE:
                raise too_large
            else:
                fields["content"] = base64.urlsafe_b64encode(content).decode()
                fields["file"] = printable(value.filename or "the list")[:100]
    return fields


@router.post("/organiser/{action}")
def change(
    request: Request,
    host: Hosted,
    account: Admin,
    action: str,
    fields: Annotated[dict[str, str], Depends(_fields)],
) -> Response:
    if action not in _ACTIONS:
        raise HTTPException(404, "There is no such page.")
    agreed = fields.pop("agreed", None)
    ask = partial(page, request, "confirm.html", action=action, fields=fields)
    try:
        # What it will do is worked out again, and cannot change before it is done.
        with host.database.all_or_nothing() if agreed else nullcontext():
            planned = _ACTIONS[action](host, fields, account.member)
            if agreed != (digest := _digest(planned, fields)):
                effects = [_in_a_form(each) for each in planned.effects]
                return ask(change=planned, effects=effects, digest=digest, is_again=bool(agreed))
            issued = planned.commit(host.database, account.member)
    except InputError as error:
        if error.__cause__:  # The database's trouble.
            raise
        return ask(422, change=None, problem=_in_a_form(printable(str(error))))
    if isinstance(issued, list) and issued:
        as_file = base64.b64encode(tokens_csv(issued).encode()).decode()
        return page(request, "issued.html", issued=issued, as_file=as_file)
    name = fields.get("team")
    return redirect(request, "team", name=name) if name else redirect(request, "organiser")


def _digest(planned: Change[object], fields: Fields) -> str:
    given = sorted((key, value) for key, value in fields.items() if value)
    return hashlib.sha256(ascii((planned.what, planned.effects, given)).encode()).hexdigest()


def _in_a_form(sentence: str) -> str:
    for flag, label in _AS_FIELDS.items():
        sentence = sentence.replace(flag, label)
    sentence = re.sub("`([^`]*)`", r"“\1”", sentence)
    return sentence.replace("arena host extend TEAM now", "see the team's page.")


def _import(host: CompetitionServer, fields: Fields, who: str) -> Change[object]:
    try:
        data, source = base64.urlsafe_b64decode(fields["content"]), printable(fields["file"])
    except (KeyError, ValueError):
        raise InputError("Choose a file first.") from None
    members = [each for each in fields.get("members", "").split(";") if each.strip()]
    encoding, teams = (fields.get(key, "").strip() or None for key in ("encoding", "teams"))
    listed = read_class_list(data, source, encoding, members, teams)
    options = {key: key in fields for key in ("replace", "anonymous")}
    return enrolling(host.database, listed, f"Import {source}", **options)


def _token(host: CompetitionServer, fields: Fields, who: str) -> Change[object]:
    return replacing(host.database, fields.get("member", ""))


def _extend(host: CompetitionServer, fields: Fields, who: str) -> Change[object]:
    team = find_team(host.database, fields.get("team", ""))
    return extending(host.database, host.competition, team, fields.get("until"))


def _retire(host: CompetitionServer, fields: Fields, who: str) -> Change[object]:
    team = find_team(host.database, fields.get("team", ""))
    return retiring(host.database, team, undo="undo" in fields)


def _final(host: CompetitionServer, fields: Fields, who: str) -> Change[object]:
    database, competition, effects = host.database, host.competition, []
    require_close(database, competition)
    for game, game_config in competition.game_configs.items():
        versions = finalists(database, competition, game)
        begun = None if too_few(game, versions) else find_final(database, game_config, versions)
        stage = (
            "is over already" if begun and begun.finished_at else "goes on" if begun else "begins"
        )
        field = counted(len(versions), "entry", "entries")
        effects.append(too_few(game, versions) or f"The final of {game} {stage}, with {field}.")
        effects += left_out(database, competition, game)
    return _started(host, "The final", ["final"], [*effects, "No grade changes."], who)


def _grades(host: CompetitionServer, fields: Fields, who: str) -> Change[object]:
    database, competition, effects = host.database, host.competition, []
    regrade = "regrade" in fields
    if late := still_submitting(database, competition):
        effects.append(f"{some(team.name for team in late)} may still submit.")
    for game, game_config in competition.game_configs.items():
        effects += Grader(database, competition, game_config, regrade=regrade).effects()
        effects += left_out(database, competition, game)
    return _started(host, "The grading", ["grades", *["--regrade"] * regrade], effects, who)


def _started(
    host: CompetitionServer, title: str, words: list[str], effects: list[str], who: str
) -> Change[object]:
    host.closing.require_idle()
    where = host.competition.path, host.database.location.given
    start = partial(host.closing.start, title, words, *where, who)
    return Change(f"Start {title.lower()}", effects, start)


_ACTIONS: dict[str, Callable[[CompetitionServer, Fields, str], Change[object]]] = {
    "import": _import,
    "token": _token,
    "extend": _extend,
    "retire": _retire,
    "final": _final,
    "grades": _grades,
}
