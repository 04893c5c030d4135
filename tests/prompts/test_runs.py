"""Prompt bots through the real commands: with a real model, and with a stand-in for failures."""

import threading
from contextlib import suppress

import pytest

from tests.cli.running import arena
from tests.hosting.competitions import Venue, eventually, zipped
from tests.prompts.llama import llama_server
from tests.prompts.stand_in import KEY, last_legal, stand_in

TABLE = ("--game", "perudo", "--players", 2, "--option", "lives=2", "--seed", 1)


@pytest.fixture
def play(tmp_path, report):
    report("bot", "new", tmp_path / "mybot", "--game", "perudo", "--lang", "prompt")

    def run(env, *flags, bot="mybot:model=small", matches=2, move_time="200s", status=0):
        words = (*TABLE, bot, "random", "--matches", matches, "--move-time", move_time, *flags)
        return arena("tournament", *words, "--json", cwd=tmp_path, env=env, status=status)

    return run


def logs(folder):
    matches = arena("matches", "--logs", "--json", cwd=folder).json_lines
    return [
        str(seat["log"]) for each in matches for seat in each["seats"] if seat["bot"] == "mybot"
    ]


def test_a_real_model_is_asked_counted_and_logged(play, tmp_path):
    (tmp_path / "mybot/prompt.md").write_text("Answer with one line, such as: Move: 1 spades")
    with llama_server(tmp_path) as url:
        env = {"OPENAI_BASE_URL": url, "ARENA_MODEL_REQUESTS": "1", "no_proxy": "*"}
        found = play(env, bot="mybot:model=small,max-tokens=8,temperature=0").json
    [used] = found["tokens"]
    assert found["finished"] and {each["kind"] for each in found["faults"]} <= {"illegal"}
    assert used["input"] > 2000 and 0 < used["output"] <= 8 * 3 * found["asked"]
    assert all(len(log) > 20 for log in logs(tmp_path))


def test_a_mistake_is_explained_and_the_third_is_a_fault(play, tmp_path):
    def answer(request):
        return ["Hmm.", "Move: 13 spades", "Move: 13 hearts"][len(request["messages"]) // 2 - 1]

    with stand_in(answer) as server:
        found = play(server.env).json
    told = [each["content"] for each in server.requests[-1]["messages"]]
    assert "Play to win." in told[0] and "A bid is a number and a suit" in told[3]
    assert "4 cards" in told[5]
    assert [(each["kind"], each["count"]) for each in found["faults"]] == [("illegal", 2)]
    assert found["tokens"] == [{"bot": "mybot", "input": 600, "output": 60}]
    assert all("Let me see." in log and "Hmm." in log for log in logs(tmp_path))


def test_many_matches_wait_at_once_and_a_short_clock_is_pointed_out(play):
    crowd, met = threading.Barrier(8), []

    def answer(request):
        with suppress(threading.BrokenBarrierError):
            met.append(crowd.wait(0.5))
        return last_legal(request)

    with stand_in(answer) as server:
        outcome = play(server.env, "--token-budget", 10**8, matches=48, move_time="9s")
    assert met and outcome.json["faults"] == []
    assert outcome.err.index("--move-time 60s") < outcome.err.index("Tournament 1")


@pytest.mark.parametrize(("status", "said"), [(429, "6 times"), (503, "6 times"), (401, "API_KEY")])
def test_an_outage_stops_the_run_blames_nobody_and_keeps_the_key(play, tmp_path, status, said):
    with stand_in(lambda request: status) as server:
        stopped = play(server.env, status=1)
        assert said in stopped.err and "--resume 1" in stopped.err and KEY not in stopped.err
        assert "OPENAI_BASE_URL" in arena("tournament", "--resume", cwd=tmp_path, status=1).err
        failures = [503, 429]
        server.answer = lambda r: failures.pop() if failures else f"{KEY}\n{last_legal(r)}"
        found = arena("tournament", "--resume", "--json", cwd=tmp_path, env=server.env).json
    assert (found["finished"], found["matches"], found["faults"]) == (True, 2, [])
    assert all("[the key]" in log for log in logs(tmp_path))
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.glob("arena.db*"))


def test_a_slow_model_times_out_but_a_server_that_hangs_is_an_outage(play):
    done = threading.Event()
    with stand_in(lambda request: done.wait(200) and "") as server:
        found = play(server.env, "--bank", 0, move_time="200ms").json
        server.models_status = 503
        stopped = play(server.env, "--bank", 0, move_time="200ms", status=1)
        done.set()
    assert [each["kind"] for each in found["faults"]] == ["timeout"]
    assert found["tokens"][0]["output"] == 2 * 1000
    assert "gave no answer" in stopped.err


@pytest.mark.parametrize("status", [403, 500])
def test_a_prompt_that_alone_breaks_the_endpoint_stops_no_run(play, status):
    with stand_in(lambda request: status if len(request["messages"]) > 1 else "Hello") as server:
        [fault] = play(server.env).json["faults"]
    assert "fails on this bot's request" in fault["reason"]


def test_a_request_that_the_model_cannot_take_is_the_bots_fault(play):
    with stand_in(lambda request: 400) as server:
        [fault] = play(server.env).json["faults"]
    assert fault["reason"] == "sent a request that the endpoint refused: No, Bearer [the key]"


def test_a_budget_stops_the_run_before_it_is_passed(play, tmp_path):
    with stand_in() as server:
        outcome = play(server.env, "--token-budget", 5000, matches=60)
        assert not outcome.json["finished"] and outcome.json["matches"] > 4
        assert "--token-budget" in outcome.err and 3000 < 110 * len(server.requests) <= 5000
        found = arena("tournament", "--resume", "--json", cwd=tmp_path, env=server.env).json
    assert found["finished"] and found["tokens"][0]["input"] == 100 * len(server.requests)


@pytest.mark.parametrize(
    ("bot", "has_endpoint", "reason"),
    [
        ("mybot:model=small", False, "Set OPENAI_BASE_URL"),
        ("mybot", True, "Write mybot:model=NAME"),
        ("mybot:model=small,base_url=x", True, "never come from a bot"),
        ("mybot:model=small,temprature=1", True, "Did you mean temperature?"),
    ],
)
def test_what_is_missing_is_said_and_nothing_is_called(play, tmp_path, bot, has_endpoint, reason):
    with stand_in() as server:
        env = server.env if has_endpoint else server.env | {"OPENAI_BASE_URL": ""}
        assert reason in play(env, bot=bot, status=2).err
    assert not server.requests and not (tmp_path / "arena.db").exists()


def test_a_competition_takes_prompts_only_on_its_organisers_terms(tmp_path, sqlite_db, monkeypatch):
    venue, game = (
        Venue(tmp_path, sqlite_db),
        'players = 2\nmove-time = "200s"\noptions = {lives = 2}',
    )
    [token] = venue.issue("team-1")

    def verdict(server, settings=""):
        files = {"prompt.md": "Win.", "bot.toml": f"[prompt]\n{settings}"}
        return server.verdict(token, server.submit(token, zipped(files)))["report"]

    with stand_in() as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        with venue.serving() as server:
            assert verdict(server) == "This competition takes no prompt bots."
        assert not model.requests

        terms = f'[prompts]\nbase-url = "{model.url}"\nmodels = ["small"]\ntoken-budget = 2000'
        venue.configure(top=terms, game=game, first=200)
        monkeypatch.delenv("OPENAI_BASE_URL")
        with venue.serving() as server:
            assert "asks for large, and may use small" in verdict(server, 'model = "large"')
            path = "/api/v1/team/submissions?name=My prompt.txt"
            sent = server.ask(path, token, "POST", content="Gagnez à tout prix.".encode("utf-16"))
            assert "without a fault" in server.verdict(token, sent.json()["id"])["report"]
            eventually(lambda: server.ask("/api/v1/team", token).json()["tokens_used"] >= 2000)
            assert verdict(server) == "The team's budget of tokens is spent."
            assert "small, with 2,000 tokens a team" in server.ask("/").text
            assert model.url not in server.ask("/api/v1/competition").text
        assert "Gagnez à tout prix." in model.requests[0]["messages"][0]["content"]
        [row] = venue.organise("host", "grades", "--matches", 4, "--json").json["grades"]
    assert (row["matches"], row["faults"]) == (4, 0)
