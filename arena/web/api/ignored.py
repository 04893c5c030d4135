"""Telling a caller of the parameters that mean nothing. To refuse them would break programs."""

from urllib.parse import quote

from fastapi import Request, Response

_MOST = 10


def ignored_in(request: Request) -> list[str]:
    if not request.query_params:
        return []
    operation = request.app.openapi()["paths"][request.scope["route"].path_format]["get"]
    known = {each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"}
    return [name[:60] for name in request.query_params if name not in known][:_MOST]


def note_ignored(request: Request, response: Response) -> None:
    if ignored := ignored_in(request):
        response.headers["Arena-Ignored-Parameters"] = ", ".join(map(quote, ignored))
