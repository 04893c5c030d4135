"""Answering whatever goes wrong with a helpful page, or with JSON under /api/."""

import logging
import re
from typing import NamedTuple

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DBAPIError
from starlette.exceptions import HTTPException

from arena.errors import ArenaError, InputError
from arena.text import printable
from arena.web.context import render

_LONGEST_MESSAGE = 800
_TERMINAL_HINT = re.compile(r" (To list them: arena \w+|arena \w+ lists them\.)$")

_log = logging.getLogger(__name__)


class Problem(NamedTuple):
    status: int
    message: str


def explain_failures(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, ArenaError):
        app.add_exception_handler(kind, _answer)


def describe(error: Exception) -> Problem:
    status, message = _diagnose(error)
    return Problem(status, printable(message[:_LONGEST_MESSAGE]))


def _diagnose(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail.replace("Not Found", "There is no such page.")
    if isinstance(error, RequestValidationError):
        return 422, " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
    if isinstance(error, InputError) and not isinstance(error.__cause__, DBAPIError):
        # The store raises these for the ids and names that it does not know.
        return 404, _TERMINAL_HINT.sub("", str(error))
    _log.error("%s", error)  # It names paths and hosts, which are no business of a reader's.
    return 503, "The results cannot be read just now. The server's log says why."


def _answer(request: Request, error: Exception) -> Response:
    status, message = describe(error)
    if request.scope["path"].startswith(("/api/", "/health")):
        response: Response = JSONResponse({"detail": message}, status)
    else:
        was_sent = request.method == "POST" or status == 401
        values = {"code": status, "message": message, "was_sent": was_sent}
        response = render(request, "failure.html", status, **values)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response
