import socket
from contextlib import contextmanager

import pytest

from arena.errors import ArenaError
from arena.store.competition.submissions import count_pending
from tests.hosting.competitions import GAME, enter, eventually, good, in_hours, zipped

SUBMIT = "/api/v1/team/submissions"


@contextmanager
def unfinished_upload(site, token, framing, start=b""):
    """Send a request but for the end of its body, and yield what reads the answer's status."""
    with socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])), 100) as line:
        head = f"POST {SUBMIT} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        line.sendall(f"{head}{framing}\r\n\r\n".encode() + start)
        yield lambda: int(line.recv(100).split()[1])


@pytest.mark.parametrize(
    ("framing", "start"),
    [
        ("Content-Length: 1000000000", b""),
        ("Transfer-Encoding: chunked", b"2000\r\n" + bytes(0x2000) + b"\r\n"),
    ],
    ids=["declared", "undeclared"],
)
def test_a_large_upload_is_refused_before_it_has_been_sent(venue, open_site, framing, start):
    site, [token] = open_site(top="upload-size = '1KB'"), venue.issue("a")
    with unfinished_upload(site, token, framing, start) as status:
        assert status() == 413


def test_the_size_limit_is_exact(venue, open_site):
    site, [token] = open_site(top="upload-size = '1KB'"), venue.issue("a")
    assert site.ask(SUBMIT, token, "POST", content=b"#" * 1024).status_code == 202
    refusal = site.ask("/team/upload", token, "POST", files={"bot": ("bot.py", b"#" * 1025)})
    assert refusal.status_code == 413 and "1 KB at most" in refusal.text


def test_a_team_over_its_rate_is_refused_unread_but_may_still_go_back(venue, open_site):
    site, (token, other) = open_site(top="submissions-an-hour = 2"), venue.issue("a", "b")
    enter(site.database, "a", "long ago", at=in_hours(-2))
    enter(site.database, "a", "lately", at=in_hours(-0.5))
    no_bot = site.ask(SUBMIT, token, "POST", content=zipped({"../bot.py": b""})).json()
    assert (no_bot["status"], no_bot["version"]) == ("rejected", None)
    with unfinished_upload(site, token, "Content-Length: 100") as status:
        assert status() == 429
    refusal = site.ask(SUBMIT, token, "POST", content=good())
    assert 1500 < int(refusal.headers["Retry-After"]) <= 1800
    assert site.ask(SUBMIT, other, "POST", content=good()).status_code == 202
    assert site.ask("/api/v1/team/entry?version=1", token, "POST").json()["restored"]


def test_a_team_sends_one_upload_at_a_time_and_a_broken_one_costs_nothing(venue, open_site):
    site, [token] = open_site(), venue.issue("a")
    asking = ("/api/v1/team/entry?version=1", token, "POST")

    def is_held():
        with unfinished_upload(site, token, "Content-Length: 100", b"x = "):
            return any(site.ask(*asking).status_code == 429 for _ in range(20))

    eventually(is_held)
    eventually(lambda: site.ask(*asking).status_code == 422)
    assert site.ask("/api/v1/team", token).json()["submissions"] == []


def test_only_a_team_with_an_extension_submits_after_the_close(venue, open_site):
    site, (token, other, boss) = open_site(closes=in_hours(-1)), venue.issue("a", "b", None)
    enter(site.database, "b", at=in_hours(-2))
    venue.organise("host", "extend", "a", in_hours(1).isoformat())
    statuses = [
        site.ask(SUBMIT, t, "POST", content=good()).status_code for t in (token, other, boss)
    ]
    assert statuses == [202, 403, 403] and count_pending(site.database) == 1
    assert site.ask("/api/v1/team/entry?version=1", other, "POST").status_code == 403


def test_nobody_submits_before_the_opening(venue, open_site):
    site = open_site(closes=in_hours(2), top=f"opens = {in_hours(1).isoformat()}")
    refusal = site.ask(SUBMIT, *venue.issue("a"), "POST", content=good())
    assert refusal.status_code == 403 and "Entries open on" in refusal.text


def test_with_several_games_a_submission_names_its_own(venue, open_site):
    site, [token] = open_site(game="[games.partners]"), venue.issue("a")
    assert "Name a game" in site.ask(SUBMIT, token, "POST", content=good()).text
    enter(site.database, "a", game="partners")
    assert site.ask("/api/v1/team", token).json()["entries"] == {GAME: None, "partners": 1}
    elsewhere = site.ask(f"/api/v1/team/entry?version=1&game={GAME}", token, "POST")
    assert elsewhere.status_code == 422 and "passed its trial in perudo" in elsewhere.text


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}],
)
def test_a_post_from_another_site_is_refused(venue, open_site, headers):
    site, [token] = open_site(), venue.issue("a")
    cookie = site.ask("/sign-in", None, "POST", data={"token": token}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and token not in cookie
    form = {"files": {"bot": ("bot.py", good())}}
    for path in ("/team/upload", "/team/entry?version=1", SUBMIT, "/sign-in", "/sign-out"):
        assert site.ask(path, None, "POST", headers, **form).status_code == 403
    assert site.ask("/team/upload", None, "POST", {"Origin": site.url}, **form).status_code == 303
    assert count_pending(site.database) == 1


def test_health_is_503_while_the_ladder_fails(open_site):
    site = open_site()
    assert site.ask("/health").status_code == 200
    site.host.ladder.backoff.failed(ArenaError("The disk is full."))
    answer = site.ask("/health")
    assert answer.status_code == 503 and not answer.json()["ladder"]
