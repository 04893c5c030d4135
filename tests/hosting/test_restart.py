import signal

from arena.store.competition.submissions import count_pending
from arena.store.deals import deal_is_sealed
from arena.store.matches import MatchFilter, stream_match_ids
from tests.hosting.competitions import GAME, enter, good, needs_sandbox


def test_a_killed_server_leaves_no_process_and_loses_nothing(venue, stored):
    venue.configure(pace=1_000_000, game="players = 2\noptions = { lives = 1 }")
    [token] = venue.issue("late")
    enter(stored, "early")
    with venue.serving() as server:
        seen = server.matches_of("early")
        second = venue.organise("serve", "--config", venue.config, "--port", 0, status=1)
        assert "Another server already hosts" in second.err
        submission = server.submit(token, good())
        assert server.end(signal.SIGKILL) == -signal.SIGKILL
    assert count_pending(stored) == 1
    recorded = list(stream_match_ids(stored, MatchFilter()))
    assert {match["id"] for match in seen} <= set(recorded)
    assert not any(deal_is_sealed(stored, match) for match in recorded)
    venue.configure(game="players = 2\noptions = { lives = 1 }")
    with venue.serving() as server:
        assert server.verdict(token, submission)["status"] == "accepted"
        assert server.ask("/api/v1/team", token).json()["entries"] == {GAME: 1}
        assert server.matches_of("late")[0]["tournament"] == seen[0]["tournament"]
    assert "Traceback" not in server.log.read_text()


def test_without_a_sandbox_there_is_no_competition(venue, monkeypatch):
    needs_sandbox()
    monkeypatch.setenv("PATH", str(venue.folder))
    for command in (("serve", "--port", 0), ("host", "final"), ("host", "grades")):
        refusal = venue.organise(*command, "--config", venue.config, status=1)
        assert "needs the sandbox" in refusal.err and "install bubblewrap" in refusal.err
