"""Answering whatever goes wrong with a helpful page, or with JSON under /api/."""

import logging
import re
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DBAPIError
from starlette.exceptions import HTTPException

from arena.errors import ArenaError, InputError
from arena.text import printable
from arena.web.visit import render

_LONGEST_MESSAGE = 400
_TERMINAL_HINT = re.compile(r" (To list them: arena \w+|arena \w+ lists them\.)$")

_log = logging.getLogger(__name__)


def explain_failures(app: FastAPI) -> None:
    for kind in (HTTPException, RequestValidationError, ArenaError):
        app.add_exception_handler(kind, _explain)


def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        message = "There is no such page." if error.detail == "Not Found" else error.detail
        return _answer(request, error.status_code, message, error.headers)
    if isinstance(error, RequestValidationError):
        problems = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
        return _answer(request, 422, " ".join(problems))
    if isinstance(error, InputError) and not isinstance(error.__cause__, DBAPIError):
        # The store raises these for the ids and names that it does not know.
        return _answer(request, 404, _TERMINAL_HINT.sub("", str(error)))
    _log.error("%s", error)  # It names paths and hosts, which are no business of a reader's.
    return _answer(request, 503, "The results cannot be read just now. The server's log says why.")


def _answer(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    message = printable(message[:_LONGEST_MESSAGE])
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"detail": message}, status, headers)
    response = render(request, "failure.html", status, code=status, message=message)
    response.headers.update(headers or {})
    return response
