"""An entrant's calls to a competition's server."""

import os
import ssl
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from arena.bots.sandbox.limits import size_over, size_text
from arena.bots.source.snapshot import Program
from arena.bots.source.spec import spell_params
from arena.bots.source.uploads import read_upload
from arena.entrant.logins import load_logins, server_address
from arena.errors import ArenaError, InputError

_TIMEOUT_S = 120
_LONGEST_POLL_S = 5.0
_OUTAGE_BORNE_S = 60


class Unreachable(ArenaError):
    """The server is down or restarting, or the network is."""


@dataclass(frozen=True)
class Client:
    server: str
    token: str | None = field(repr=False)
    ca: Path | None = None
    """A certificate authority to trust, beside the machine's."""

    def trust(self) -> ssl.SSLContext:
        """For the site and the referee's port alike: neither certifi's authorities nor gRPC's."""
        context = ssl.create_default_context()
        try:
            if self.ca:
                context.load_verify_locations(self.ca)
        except OSError as error:
            problem = (
                "It holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
            )
            raise InputError(f"Cannot use {self.ca} for --ca. {problem}.") from None
        return context

    @classmethod
    def of(cls, server: str | None) -> Self:
        """Use this server or else the latest login's, with the token saved for it, if any."""
        logins = load_logins()
        if not (server or logins):
            raise InputError("No server is known yet. Name it once with: arena login URL")
        address = server_address(server or list(logins)[-1])
        return cls(address, os.environ.get("ARENA_TOKEN") or logins.get(address))

    def competition(self) -> dict[str, Any]:
        terms = self.call("competition", public=True)
        if "games" not in terms:
            raise self._not_a_competition()
        return terms

    def submit(self, program: Program, game: str, terms: Mapping[str, Any]) -> dict[str, Any]:
        """Send a bot, unless it is plain that it would be turned away."""
        check_upload(program, terms)
        if obstacle := self.call("team")["obstacle"]:
            raise InputError(obstacle)
        params = spell_params(program.params)
        return self.call(
            "team/submissions", {"game": game, "params": params}, program.snapshot.archive
        )

    def team_matches(
        self, *, lost: bool, faults: bool, before: int | None
    ) -> tuple[str, dict[str, Any]]:
        """Return the team's name, and a page of its matches."""
        team = self.call("team")
        if not any(each["version"] for each in team["submissions"]):
            return team["team"], {"matches": [], "older": None}
        wanted = {"result": "lost" if lost else None, "fault": faults, "before": before}
        return team["team"], self.call("matches", {"bot": team["team"], **wanted})

    def await_trial(
        self, submission_id: int, on_wait: Callable[[Mapping[str, Any]], None]
    ) -> dict[str, Any]:
        """Return the submission once it is settled. Until then `on_wait` gets it."""
        heard_at, pause_s = time.monotonic(), 0.3
        while True:
            try:
                submission = self.call(f"team/submissions/{submission_id}")
            except Unreachable:  # The trial outlives a restart of the server.
                if time.monotonic() - heard_at > _OUTAGE_BORNE_S:
                    raise
            else:
                if submission["status"] != "pending":
                    return submission
                heard_at = time.monotonic()
                on_wait(submission)
            time.sleep(pause_s)
            pause_s = min(1.2 * pause_s, _LONGEST_POLL_S)

    def call(
        self,
        route: str,
        query: Mapping[str, str | int | None] | None = None,
        body: bytes | None = None,
        *,
        public: bool = False,
    ) -> dict[str, Any]:
        """GET a route under /api/v1, or POST if there is a body."""
        given = {key: value for key, value in (query or {}).items() if value not in (None, "")}
        headers = {"Content-Type": "application/octet-stream"}
        if not public:
            headers["Authorization"] = f"Bearer {self.sound_token()}".rstrip()
        try:
            response = httpx.request(
                "GET" if body is None else "POST",
                f"{self.server}/api/v1/{route}",
                params=given,
                content=body,
                headers=headers,
                timeout=_TIMEOUT_S,
                follow_redirects=False,  # The token is for this address alone.
                verify=self.trust(),
                proxy=_proxy_for(self.server),
                trust_env=False,
            )
        # The last two come of a proxy of a kind that httpx does not speak.
        except (httpx.RequestError, httpx.InvalidURL, ValueError, ImportError) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise untrusted(self.server, str(error)) from None
            raise Unreachable(f"Cannot reach {self.server}: {str(error).rstrip('.')}.") from None
        if not response.is_success:
            raise self._refusal(response, route)
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise self._not_a_competition()
        return answer

    def sound_token(self) -> str:
        if not self.token:
            raise InputError(f"That needs your token. Give it once with: arena login {self.server}")
        if not (self.token.isascii() and self.token.isprintable()):
            raise InputError("That is no token. Paste the whole of it; it starts with arena_.")
        return self.token

    def _refusal(self, response: httpx.Response, route: str) -> ArenaError:
        status = response.status_code
        if status >= 500:
            return Unreachable(f"{self.server} cannot answer just now ({status}). Try again.")
        if status < 400:
            moved = response.headers.get("Location", "").partition("/api/")[0]
            return InputError(f"{self.server} has moved to {moved}. Use that address instead.")
        if route == "competition":
            return self._not_a_competition()
        try:
            return InputError(str(response.json()["detail"]))
        except (ValueError, LookupError, TypeError):
            return ArenaError(f"{self.server} answered {status} {response.reason_phrase}.")

    def _not_a_competition(self) -> InputError:
        return InputError(f"{self.server} hosts no Arena competition. Check the address.")


def untrusted(address: str, details: str) -> ArenaError:
    if "expired" in details:
        return ArenaError(f"The certificate of {address} has expired. Tell the organiser.")
    return ArenaError(
        f"The certificate of {address} is not trusted here: it is out of date, for another name, "
        "or from an unknown authority. If the organiser gave you that authority's file, name it in "
        "SSL_CERT_FILE, or with arena connect --ca."
    )


def _proxy_for(server: str) -> str | None:
    """Left to itself, httpx would fail on a SOCKS proxy in ALL_PROXY that is not meant for it."""
    address = urlsplit(server)
    proxy = None if proxy_bypass(address.netloc) else getproxies().get(address.scheme)
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def check_upload(program: Program, terms: Mapping[str, Any]) -> None:
    """Refuse at home, and at no cost to the team's limit, what the server would refuse."""
    archive, most = program.snapshot.archive, terms["upload_bytes"]
    if len(archive) > most:
        raise InputError(
            f"Zipped, the bot has {size_over(len(archive), most)}, and the server takes "
            f"{size_text(most)}. List what it does not need in a file called .arenaignore."
        )
    read_upload(archive, program.name, requirements_allowed=terms["requirements"])
