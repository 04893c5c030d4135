import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from arena.errors import ArenaError
from arena.store.competition.submissions import count_pending
from arena.web.competition import turns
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


def test_a_new_upload_takes_the_place_of_one_that_has_gone_silent(venue, open_site):
    site, [token] = open_site(), venue.issue("a")
    with unfinished_upload(site, token, "Content-Length: 100", b"x = ") as status:
        eventually(lambda: site.app.state.turns._sending)
        assert site.ask(SUBMIT, token, "POST", content=good()).status_code == 202
        assert status() == 409
    assert len(site.ask("/api/v1/team", token).json()["submissions"]) == 1


def test_silence_ends_an_upload_and_costs_nothing(venue, open_site, monkeypatch):
    monkeypatch.setattr(turns, "SILENCE_S", 0.2)
    site, [token] = open_site(), venue.issue("a")
    with unfinished_upload(site, token, "Content-Length: 100", b"x = ") as status:
        assert status() == 408
    assert site.ask("/api/v1/team", token).json()["submissions"] == []


def test_many_uploads_at_once_cannot_outrun_the_limit(venue, open_site):
    site, [token] = open_site(top="submissions-an-hour = 2"), venue.issue("a")
    with ThreadPoolExecutor(8) as pool:
        sent = list(pool.map(lambda n: site.ask(SUBMIT, token, "POST", content=good(n)), range(8)))
    assert sorted(each.status_code for each in sent) == [202] * 2 + [429] * 6


@pytest.mark.parametrize("content", [good(), zipped({"notes.txt": b""})])
def test_a_double_click_submits_once(venue, open_site, content):
    site, [token] = open_site(), venue.issue("a")
    for _ in range(2):
        sent = site.ask("/team/upload", token, "POST", files={"bot": ("bot.py", content)})
        assert sent.status_code == 303
    assert len(site.ask("/api/v1/team", token).json()["submissions"]) == 1


def test_a_client_that_sends_all_before_it_reads_still_gets_the_refusal(venue, open_site):
    site, [token] = open_site(), venue.issue("a")
    request = Request(site.url + SUBMIT, bytes(11 << 20), {"Authorization": f"Bearer {token}"})
    with pytest.raises(HTTPError, match="413"):
        build_opener(ProxyHandler({})).open(request)


def test_a_retired_team_is_told_so_and_a_refusal_leads_back(venue, open_site):
    site, [token] = open_site(), venue.issue("a")
    venue.organise("retire", "a")
    refusal = site.ask("/team/upload", token, "POST", files={"bot": ("bot.py", good())})
    assert "has retired a" in refusal.text and "Back to my page" in refusal.text
    assert site.ask("/api/v1/team", token).json()["retired"]
    assert ">Sign in</a>" in site.ask("/team/upload", None, "POST").text


def test_the_server_follows_the_dates_in_its_file_unless_that_is_broken(venue, open_site):
    site, [token] = open_site(), venue.issue("a")
    waiting = site.ask(SUBMIT, token, "POST", content=good()).json()
    assert (waiting["ahead"], waiting["wait_s"]) == (0, 2)
    venue.configure(in_hours(-1))
    assert "Entries closed" in site.ask(SUBMIT, token, "POST", content=good()).text
    venue.config.write_text("closes = ")
    assert "Entries closed" in site.ask(SUBMIT, token, "POST", content=good()).text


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
