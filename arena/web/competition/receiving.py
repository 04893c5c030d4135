"""Reading a request's body within its limit, and only once its sender has been admitted."""

import math
import os
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from anyio import to_thread
from fastapi import HTTPException, Request
from starlette.datastructures import UploadFile
from starlette.types import Message

from arena.bots.sandbox.limits import size_text
from arena.errors import InputError
from arena.hosting.submissions.intake import SubmissionRefused, team_of
from arena.store.competition.accounts import Account
from arena.store.competition.submissions import Submission
from arena.store.engine.values import now
from arena.web.competition.identity import host_of
from arena.web.competition.turns import Listener

_FORM_BYTES = 4096
"""Room for a form's small fields, and for the wrapping of its file."""
_IN_MEMORY_BYTES = 256 << 10

Upload = tuple[IO[bytes], str]
"""A file and its name."""
Reader = Callable[[Request], AbstractAsyncContextManager[Upload]]


@contextmanager
def refusals() -> Iterator[None]:
    """Give the intake's refusals their statuses."""
    try:
        yield
    except SubmissionRefused as refusal:
        if refusal.retry_after_s is None:
            raise HTTPException(403, str(refusal)) from None
        headers = {"Retry-After": str(math.ceil(refusal.retry_after_s))}
        raise HTTPException(429, str(refusal), headers) from None
    except InputError as error:
        if error.__cause__:  # The database's trouble, which is not the sender's.
            raise
        raise HTTPException(422, str(error)) from None


async def take_submission(
    request: Request, account: Account, game: str | None, read: Reader, params: str = ""
) -> Submission:
    host = host_of(request)
    limit = host.competition.upload_bytes
    too_large = HTTPException(
        413,
        f"An upload may have {size_text(limit)} at most. Leave out what the bot does not need.",
    )
    listener, clicked = Listener(request), read is form_file
    with refusals():
        game = host.competition.game_config(game).name
        async with request.app.state.turns.of(team_of(account), listener):
            await to_thread.run_sync(host.intake.admit, account, now())
            body = bounded(request, limit + _FORM_BYTES, too_large, listener)
            async with read(body) as (file, name):
                at = now()  # It counts as submitted now, however long it waits to be unpacked.
                if file.seek(0, os.SEEK_END) > limit:
                    raise too_large
                file.seek(0)
                upload = (account, game, at, file, name, params)
                return await to_thread.run_sync(
                    lambda: host.intake.receive(*upload, clicked=clicked),
                    limiter=request.app.state.unpacking,
                )


@asynccontextmanager
async def plain_body(name: str, request: Request) -> AsyncIterator[Upload]:
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as file:
        async for piece in request.stream():
            file.write(piece)
        yield file, name


@asynccontextmanager
async def form_file(request: Request) -> AsyncIterator[Upload]:
    async with request.form(max_files=1, max_fields=4) as form:
        upload = form.get("bot")
        if not (isinstance(upload, UploadFile) and upload.filename):
            raise HTTPException(422, "Choose a file first.")
        yield upload.file, upload.filename


async def form_token(request: Request) -> str:
    small = bounded(request, _FORM_BYTES, HTTPException(413, "That is far too long for the form."))
    return str((await small.form(max_files=0)).get("token", ""))


def bounded(
    request: Request, limit: int, too_large: HTTPException, listener: Listener | None = None
) -> Request:
    """Refuse by the declared length at once, and by the true one as soon as it is passed."""
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    received, listen = 0, (listener or Listener(request)).receive

    async def receive() -> Message:
        nonlocal received
        message = await listen()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return Request(request.scope, receive)
