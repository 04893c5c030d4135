"""The JSON routes of a competition. Those under /api/v1/team need `Authorization: Bearer TOKEN`."""

from functools import partial
from typing import Annotated, Any

from anyio import to_thread
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response

from arena.authoring.debug.recording import Recording
from arena.bots.source.spec import MAX_PARAMS_LENGTH
from arena.entrant.match_download import download_json
from arena.hosting.server import CompetitionServer
from arena.hosting.submissions.intake import team_of
from arena.reports.finding import played_on
from arena.reports.model import Report
from arena.store.bots import find_version, load_programs, split_reference
from arena.store.competition.submissions import Submission, SubmissionStatus
from arena.web.competition.identity import Hosted, SignedIn, readable_submission
from arena.web.competition.models import CompetitionTerms, Health, OwnTeam, Submitted
from arena.web.competition.receiving import plain_body, refusals, take_submission
from arena.web.context import Context
from arena.web.data.lookup import find_match, replaying
from arena.web.guard import refuse_other_sites

router = APIRouter(tags=["competition"], dependencies=[Depends(refuse_other_sites)])

Game = Annotated[str | None, Query(description="Needed if the competition has several games.")]


@router.get("/health")
def health(host: Hosted, response: Response) -> Health:
    """Answers 503 while the database, the ladder, the trials or the remote port is failing."""
    found = Health.of(host)
    response.status_code = 200 if found.healthy else 503
    return found


@router.get("/api/v1/competition")
def competition(host: Hosted) -> CompetitionTerms:
    """The games, times and limits."""
    return CompetitionTerms.of(host.competition, host.remote)


@router.get("/api/v1/team")
def team(host: Hosted, account: SignedIn) -> OwnTeam:
    """Your team's entries and submissions. This and the routes below it need a bearer token."""
    with refusals():
        view = host.intake.view(team_of(account))
    entries = {game: view.entry(game) for game in host.competition.game_configs}
    return OwnTeam(
        team=view.team.name,
        member=account.member,
        deadline=view.deadline,
        retired=view.team.retired,
        obstacle=host.intake.obstacle_for(account),
        tokens_used=view.tokens_used,
        entries={g: e.version.number if e and e.version else None for g, e in entries.items()},
        submissions=[_submitted(host, each) for each in view.submissions],
    )


@router.post("/api/v1/team/submissions", status_code=202)
async def submit(
    request: Request,
    host: Hosted,
    account: SignedIn,
    game: Game = None,
    name: Annotated[str, Query(description="The name of a lone Python file.")] = "bot.py",
    params: Annotated[str, Query(max_length=MAX_PARAMS_LENGTH, description="`a=1,b=2`")] = "",
) -> Submitted:
    """Submit the request's body: an archive, or one Python file. Its trial comes later."""
    read = partial(plain_body, name)
    taken = await take_submission(request, account, game, read, params)
    return await to_thread.run_sync(_submitted, host, taken)


@router.get("/api/v1/team/submissions/{submission_id}")
def submission(host: Hosted, account: SignedIn, submission_id: int) -> Submitted:
    """One of your team's submissions, with the result of its trial."""
    return _submitted(host, readable_submission(host, account, submission_id))


@router.get("/api/v1/team/submissions/{submission_id}/files", response_class=Response)
def files(host: Hosted, account: SignedIn, submission_id: int) -> Response:
    """Its files, as a zip archive."""
    version = readable_submission(host, account, submission_id).version
    if version is None:
        raise HTTPException(404, "That upload was no bot, so it was not kept.")
    archive = load_programs(host.database, [version.id])[version.id].snapshot.archive
    saved_as = {"Content-Disposition": f'attachment; filename="version-{version.number}.zip"'}
    return Response(archive, media_type="application/zip", headers=saved_as)


@router.post("/api/v1/team/entry")
def restore(host: Hosted, account: SignedIn, version: int, game: Game = None) -> Submitted:
    """Go back to a version that has passed its trial."""
    with refusals():
        game = host.competition.game_config(game).name
        return Submitted.of(host.intake.restore(account, game, version))


@router.get("/api/v1/team/matches/{match_id}")
def match(context: Context, account: SignedIn, match_id: int) -> dict[str, Any]:
    """One of your team's matches, in the form that `arena bot debug --server` reads."""
    versions = find_match(context, match_id).versions
    if not any(map(context.visibility.owns, versions)):
        raise HTTPException(404, f"Your team did not play in match {match_id}.")
    with replaying(context, match_id, None) as (whole, own):
        return download_json(Recording.of(whole), own)


@router.get("/api/v1/team/report")
def report(
    context: Context,
    host: Hosted,
    account: SignedIn,
    game: Game = None,
    bot: Annotated[
        str | None, Query(max_length=100, description="`team@3`. By default your entry.")
    ] = None,
    ladder: Annotated[
        int | None, Query(ge=0, lt=2**31, description="By default its latest.")
    ] = None,
) -> Report:
    """Where your team's bot loses, from the events that every seat was told."""
    with refusals():
        game = host.competition.game_config(game).name
        name, number = split_reference(bot or team_of(account).name)
    version = find_version(context.database, name, number, game)
    if not context.visibility.owns(version):
        raise HTTPException(403, f"{name} is not your team, and only its members get its report.")
    found = context.stats.report(version, played_on(context.database, version, game, ladder))
    if found is None:
        raise HTTPException(404, f"{version} has no match that can be replayed yet.")
    return found


def _submitted(host: CompetitionServer, submission: Submission) -> Submitted:
    waits = submission.status is SubmissionStatus.PENDING
    return Submitted.of(submission, host.trials.wait_for(submission) if waits else None)
