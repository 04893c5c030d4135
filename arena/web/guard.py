"""What every request and response passes through: the checks of its origin, and the headers."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
"""Pages carry it too, for static hosts. Only a header can forbid framing."""

_SMALL_BYTES = 32 << 10
_DRAIN_S = 3.0
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}
_REFUSAL = (
    "This site does not answer to that host name. "
    "If the name is yours, start the site with: arena serve --allow-host NAME\n"
)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def host_name(header: str) -> str:
    """Return the name in a Host header without its port, or "" if it is malformed."""
    with suppress(ValueError):
        parts = urlsplit(f"//{header}")
        if parts.netloc == header and parts.username is None:
            return parts.hostname or ""
    return ""


def refuse_other_sites(request: Request) -> None:
    """A browser says where a post comes from. SameSite alone would trust a sibling domain."""
    if request.method == "GET":
        return
    if site := request.headers.get("sec-fetch-site"):
        is_ours = site in ("same-origin", "none")
    elif origin := request.headers.get("origin"):
        is_ours = origin.partition("://")[2] == request.headers.get("host")
    else:
        is_ours = True
    if not is_ours:
        raise HTTPException(403, "This came from a page of another site, so it was not accepted.")


async def small_body(request: Request) -> bytes:
    """The body of a post that holds no file."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _SMALL_BYTES:
            raise HTTPException(413, "That is too much to send here.")
    return body


def _closes_after_sending(scope: Scope) -> bool:
    """Closing on a body that is unread resets the connection, and the refusal is never seen."""
    headers = Headers(scope=scope)
    closes = headers.get("connection", "").lower() == "close" and "expect" not in headers
    return closes and scope["method"] == "POST"


class Guard:
    """Checking the Host stops a web page from reading a local site by rebinding its own name."""

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_unread = scope["type"] == "http" and _closes_after_sending(scope)

        async def receive_noted() -> Message:
            nonlocal is_unread
            message = await receive()
            is_unread = is_unread and message.get("more_body", False)
            return message

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                with suppress(TimeoutError):
                    async with asyncio.timeout(_DRAIN_S):
                        while is_unread:
                            await receive_noted()
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif not self._answers_to(host_name(Headers(scope=scope).get("host", ""))):
            await PlainTextResponse(_REFUSAL, 400)(scope, receive, send_guarded)
        else:
            # FastAPI's routes do not know HEAD. The server leaves the body out.
            method = "GET" if scope["method"] == "HEAD" else scope["method"]
            await self._app({**scope, "method": method}, receive_noted, send_guarded)

    def _answers_to(self, name: str) -> bool:
        return self._hosts is None or name in self._hosts or is_loopback(name)
