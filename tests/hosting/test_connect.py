"""`arena connect`, against a real server with TLS."""

import signal

import pytest
import trustme

from arena.store.competition.accounts import revoke_token
from arena.store.matches import MatchFilter, stream_matches
from tests.hosting.competitions import enter, eventually, good, in_hours, needs_sandbox
from tests.hosting.connecting import connected
from tests.processes import is_alive
from tests.referee.harness import BY_HAND

GATED = """import os, time
from arena_sdk import Bot

class Mine(Bot):
    def act(self, turn):
        print("asked with", self.params["mood"])
        open("asked", "w").close()
        while os.path.exists("gate"):
            time.sleep(0.05)
        return self.rng.choice(turn.legal_actions)
"""
DIES_ONCE = f"""import os
{BY_HAND}
def replies(turn):
    if not os.path.exists("../died"):
        os.mkdir("../died")
        os._exit(1)
    return [request(answer(turn))]

converse(replies)
"""


def table(port=0):
    return (
        'players = 2\nmove-time = "200s"\noptions = { lives = 1 }\n'
        f'[remote]\nport = {port}\ncertificate = "cert.pem"\nkey = "key.pem"'
    )


@pytest.fixture
def home(venue):
    """An entrant's folder, with the authority that signed the server's certificate."""
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(venue.folder / "cert.pem")
    certificate.private_key_pem.write_to_path(venue.folder / "key.pem")
    authority.cert_pem.write_to_path(venue.home("me") / "ca.pem")
    return venue.home("me")


def own_matches(database):
    return list(stream_matches(database, MatchFilter(bot="team-1")))


def test_a_bot_outlives_a_restart_and_finishes_its_match_on_ctrl_c(venue, stored, home):
    venue.configure(game=table())
    [token] = venue.issue("team-1")
    enter(stored, "team-2")
    (home / "mybot.py").write_text(GATED)
    (home / "gate").touch()
    with venue.serving() as server:
        venue.at_home("me", "login", server.url, typed=token)
        port = server.ask("/api/v1/competition").json()["remote"]["port"]
        with connected(venue, "me", "mybot.py:mood=calm", "--ca", "ca.pem") as bot:
            eventually((home / "asked").exists)
            assert server.end(signal.SIGTERM) == 0
            bot.says("The server is stopping. Trying again in")
            (home / "asked").unlink()
            venue.configure(game=table(port))
            with venue.serving():
                eventually((home / "asked").exists)
                before, family = len(own_matches(stored)), bot.family()
                bot.process.send_signal(signal.SIGINT)
                bot.says("Finishing this match first")
                (home / "gate").unlink()
                said = bot.ends(status=130)
    matches = own_matches(stored)
    assert len(matches) == before + 1 and f"Match {len(matches)}, seat" in said
    assert not any(seat.fault for match in matches for seat in match.seats)
    assert {str(v) for match in matches for v in match.versions} == {"team-1@1", "team-2@1"}
    assert "asked with calm" in said and token not in said
    assert "Task was destroyed" not in said
    assert "Traceback" not in server.log.read_text()
    assert family and not any(map(is_alive, family))


def test_a_command_bot_is_restarted_after_a_crash_until_it_is_revoked(venue, stored, home):
    venue.configure(game=table())
    [token] = venue.issue("team-1")
    (home / "raw").mkdir()
    (home / "raw" / "bot.toml").write_text('command = ["python", "run.py"]')
    (home / "raw" / "run.py").write_text(DIES_ONCE)
    (home / "partners.py").write_text(
        "from arena_sdk import PartnersBot\nclass It(PartnersBot): ..."
    )
    with venue.serving() as server:
        venue.at_home("me", "login", server.url, typed=token)
        refusal = venue.at_home("me", "connect", "raw", "--ca", "raw/bot.toml", status=2)
        assert "It holds no certificate" in refusal.err
        with connected(venue, "me", "partners.py", "--ca", "ca.pem") as bot:
            assert "a bot for partners, not perudo" in bot.ends(status=2)
        with connected(venue, "me", "raw") as bot:
            assert "is not trusted here" in bot.ends(status=1)
        assert server.ask("/api/v1/team", token).json()["submissions"] == []
        with connected(venue, "me", "raw", "--ca", "ca.pem") as bot:
            bot.says("The bot's process ended")
            bot.says("Match 3, seat")
            revoke_token(stored, "of team-1")
            said = bot.ends(status=2)
    assert "has been revoked" in said
    assert sum(bool(seat.fault) for match in own_matches(stored) for seat in match.seats) == 1


def test_a_server_whose_certificate_is_unusable_does_not_start(venue, home):
    needs_sandbox()
    venue.configure(game=table())
    trustme.CA().private_key_pem.write_to_path(venue.folder / "key.pem")
    refusal = venue.organise("serve", "--config", venue.config, "--port", 0, status=2)
    assert "a matching pair" in refusal.err


def test_source_on_json_lines_is_built_to_connect_and_to_submit(venue, stored, home):
    venue.configure(game=table())
    [token] = venue.issue("team-1")
    venue.at_home("me", "bot", "new", "mybot", "--game", "perudo", "--lang", "go")
    with venue.serving() as server:
        assert "Go" in server.ask("/api/v1/competition").json()["languages"]
        assert "C++, Go, Java" in server.ask("/").text
        venue.at_home("me", "login", server.url, typed=token)
        with connected(venue, "me", "mybot", "--ca", "ca.pem") as bot:
            bot.says("Match 2, seat")
            bot.process.send_signal(signal.SIGINT)
            bot.ends(status=130)
        assert venue.at_home("me", "submit", "mybot", "--json").json["status"] == "accepted"
        (home / "mybot/bot.go").write_text("package main\n\nfunc main() { oops() }\n")
        refused = venue.at_home("me", "submit", "mybot", "--json", status=1).json
    assert "bot.go:3:15: undefined: oops" in refused["report"]
    assert not any(seat.fault for match in own_matches(stored) for seat in match.seats)


def test_an_expired_certificate_is_named_at_both_ends_and_a_renewed_one_is_used(
    venue, stored, home
):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(home / "ca.pem")

    def install(**dates):
        certificate = authority.issue_cert("127.0.0.1", **dates)
        certificate.private_key_pem.write_to_path(venue.folder / "key.pem")
        certificate.cert_chain_pems[0].write_to_path(venue.folder / "cert.pem")

    install(not_after=in_hours(-48))
    venue.configure(game=table())
    [token] = venue.issue("team-1")
    (home / "mybot.py").write_bytes(good())
    assert "expired on" in venue.organise("doctor", status=1).out
    with venue.serving() as server:
        eventually(lambda: not server.ask("/health").json()["remote"])
        venue.at_home("me", "login", server.url, typed=token)
        with connected(venue, "me", "mybot.py", "--ca", "ca.pem") as bot:
            bot.says("The certificate of 127.0.0.1")
        install()
        with connected(venue, "me", "mybot.py", "--ca", "ca.pem") as bot:
            bot.says("Connected.")
        eventually(lambda: server.ask("/health").json()["healthy"])
    assert "expired on" in server.log.read_text()
