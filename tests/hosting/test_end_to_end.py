"""One small competition, from the first token to the final, through the real commands."""

import csv
import io
import signal
import stat

from tests.cli.running import arena
from tests.hosting.competitions import GAME, broken, eventually, good, in_hours, zipped
from tests.hosting.connecting import connected

CLASS_LIST = "name,team\nmember-1,team-1\nmember-2,team-1\nmember-3,team-2\nmember-4,team-3\n"
WITH_A_REMOTE_PORT = "players = 2\n[remote]\nport = 0"


def test_a_competition_runs_from_the_first_token_to_the_final(venue):
    venue.configure(game=WITH_A_REMOTE_PORT)
    tokens = issue_the_tokens(venue)
    with venue.serving() as server:
        enter_from_the_command_line(venue, server, tokens["member-1"])
        fail_a_trial_and_keep_the_entry(venue, server, tokens["member-2"])
        enter_by_upload(server, tokens["member-3"])
        assert server.verdict(*send(server, tokens["member-4"], broken()))["status"] == "rejected"
        debug_a_ladder_match_at_home(venue, server)
        play_from_home(venue, server, tokens["member-3"])
        assert "Entries are open until" in venue.organise("host", "final", status=2).err
        assert server.ask("/health").json()["healthy"]
    venue.configure(closes=in_hours(0), game=WITH_A_REMOTE_PORT)
    with venue.serving(port=server.port) as server:
        late = venue.at_home("one", "submit", "mybot.py", status=2)
        assert "Entries closed on" in late.err
        with connected(venue, "two", "mybot.py") as remote:
            assert "Entries closed on" in remote.ends(status=1)
        eventually(lambda: "has closed" in server.log.read_text())
        play_the_final(venue, server)
    export_the_grades(venue)
    assert venue.organise("verify", "--json").json["failed"] == 0
    log = server.log.read_text()
    assert "team-1@2 is rejected" in log and "Traceback" not in log and "ERROR" not in log
    assert not any(token in log for token in tokens.values())


def issue_the_tokens(venue):
    (venue.folder / "class.csv").write_text(CLASS_LIST)
    printed = venue.organise("host", "tokens", "import", "class.csv").out
    return {row["name"]: row["token"] for row in csv.DictReader(io.StringIO(printed))}


def send(server, token, content):
    return token, server.submit(token, content)


def enter_from_the_command_line(venue, server, token):
    assert "as member-1, of team-1" in venue.at_home("one", "login", server.url, typed=token).out
    saved = venue.home("one") / "arena" / "logins.json"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    (venue.home("one") / "mybot.py").write_bytes(good())
    assert "team-1@1 passed its trial" in venue.at_home("one", "submit", "mybot.py:n=3,s='4'").out
    assert server.ask("/api/v1/bots/team-1").json()["versions"][0]["params"] == {"n": 3, "s": "4"}


def fail_a_trial_and_keep_the_entry(venue, server, teammates_token):
    (venue.home("one") / "worse.py").write_bytes(broken())
    failed = venue.at_home("one", "submit", "worse.py", status=1).out
    assert 'worse.py", line 5' in failed and "KeyError: 'no such card'" in failed
    assert server.ask("/api/v1/team", teammates_token).json()["entries"] == {GAME: 1}


def enter_by_upload(server, token):
    archive = zipped({"my bot/bot.py": good(), "__MACOSX/my bot/._bot.py": b"\0"})
    sent = server.ask("/team/upload", token, "POST", files={"bot": ("my bot.zip", archive)})
    assert sent.status_code == 303
    [submission] = server.ask("/api/v1/team", token).json()["submissions"]
    assert server.verdict(token, submission["id"])["status"] == "accepted"
    assert server.matches_of("team-2")


def debug_a_ladder_match_at_home(venue, server):
    for match in server.matches_of("team-1"):
        assert [seat["bot"] for seat in match["seats"]].count("team-1") == 1
    match = venue.at_home("one", "entry", "matches", "--json").json["matches"][0]
    debug = ("bot", "debug", "mybot.py", match["id"], "--server", "--json")
    rerun = arena(*debug, cwd=venue.home("one"), env=venue.home_env("one")).json
    assert match["seats"][rerun["seat"]]["bot"] == "team-1"
    assert rerun["asked"] > 0 and rerun["differences"] == []


def play_from_home(venue, server, token):
    venue.at_home("two", "login", server.url, typed=token)
    (venue.home("two") / "mybot.py").write_bytes(good("at home"))
    with connected(venue, "two", "mybot.py") as remote:
        remote.says("Match 4, seat")
        remote.process.send_signal(signal.SIGINT)
        assert "forfeited" not in remote.ends(status=130)
    assert server.ask("/api/v1/team", token).json()["entries"] == {GAME: 2}
    seats = [(s["bot"], s["version"]) for m in server.matches_of("team-2") for s in m["seats"]]
    assert ("team-2", 2) in seats


def play_the_final(venue, server):
    final = venue.organise("host", "final", "--schedule", "knockout", "--matches", 8, "--json")
    finalists = {(row["bot"], row["version"]) for row in final.json["standings"]}
    assert finalists == {("team-1", 1), ("team-2", 1)}  # The upload, and not the remote bot.
    assert final.json["matches"] == 8 and final.json["champion"]
    assert "team-3" in final.err
    assert f"tournaments/{final.json['tournament']}" in server.ask("/").text


def export_the_grades(venue):
    printed = venue.organise("host", "grades", "--matches", 4).out
    rows = {row["team"]: row for row in csv.DictReader(io.StringIO(printed))}
    first = rows["team-1"]
    assert (first["members"], first["version"], first["matches"]) == (
        "member-1; member-2",
        "1",
        "4",
    )
    assert float(first["low"]) <= float(first["score"]) <= float(first["high"])
    assert (rows["team-3"]["members"], rows["team-3"]["score"]) == ("member-4", "")
