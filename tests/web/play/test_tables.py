"""What a table sends, whom it seats, and how it ends."""

import re

import pytest

from arena.games.chance import Chance, derive
from arena.games.match import Match
from arena.games.registry import find_game
from arena.referee.job import Setup
from arena.store.bots import register_versions
from arena.store.matches import MatchFilter, count_matches
from arena.store.opening import open_database
from arena.tournament.seating import Seating
from arena.web.app import create_app
from arena.web.play.tables import Tables
from arena.web.static_site.export import copy_site
from tests.hosting.competitions import Venue, enter, eventually
from tests.processes import children_running, is_alive
from tests.referee.harness import PATIENT, acting
from tests.store.records import begin, really_played, record
from tests.web.seasons import running, season, site_over, text_of  # noqa: F401

CARD = re.compile("(?:10|[2-9JQKA])[♦♣♥♠]")


def sit_down(client, status=303, **form):
    client.cookies.clear()
    answer = client.post("/play", data={"game": "perudo", "players": 2} | form)
    assert answer.status_code == status, text_of(answer)
    return f"/play/{answer.headers['location'].rpartition('/')[2]}" if status == 303 else answer


def settled(client, table):
    def look():
        state = client.get(f"{table}/state").json()
        return state if state.keys() & {"question", "closed"} or state.get("over") else None

    return eventually(look, every_s=0.02)


def dealers():
    return children_running("arena.web.play.dealer")


@pytest.mark.parametrize(
    ("name", "options"),
    [("perudo", {"lives": 2}), ("partners", {"deals": 1}), ("ship-treasure", {"max_rounds": 3})],
)
def test_no_byte_names_a_card_that_the_seat_has_not_seen(tmp_path, name, options):
    game, seed, app = (
        find_game(name)(4, options),
        derive(b"play", name),
        create_app(tmp_path / "no.db"),
    )
    chatty = acting(tmp_path, "chatty", "print(turn.view)")
    sent = {}
    with running(app) as client:
        table = app.state.tables.open(Seating(Setup(game, PATIENT), seed, [chatty], 1), [0])
        path = f"/play/{table.id}"
        while question := settled(client, path).get("question"):
            client.post(f"{path}/move", json={"move": question["move"], "choice": None})
            assert "choice" in settled(client, path)["hint"]
            others = [client.get(path + more) for more in ("", "/replay", "/replay.json?seat=1")]
            assert [each.status_code for each in others] == [200, 403, 403]
            sent[question["move"]] = client.get(f"{path}/state").text + others[0].text
            client.post(f"{path}/move", json={"move": question["move"], "choice": 0})
        whole = client.get(f"{path}/replay.json").text
    match, known, secrets = Match(game, Chance(seed)), set(), 0
    for move, action in enumerate(table.record.actions(game), start=1):
        state = match.state
        known |= set(CARD.findall(repr((state.view(1), state.events(1)))))
        if move in sent:
            offered = set(CARD.findall(repr([*state.legal_actions()])))
            assert set(CARD.findall(sent[move])) <= known | offered
            assert seed.hex() not in sent[move] and '"result"' not in sent[move]
            secrets += len(set(CARD.findall(repr(state.view(2)))) - known)
        match.play(action)
    assert secrets and "View(seat=2" in whole and not any("View(seat=2" in s for s in sent.values())


def test_a_move_counts_once_and_only_if_it_is_legal(tmp_path):
    with site_over(tmp_path / "no.db") as client:
        table = sit_down(client, game="ship-treasure")
        question = settled(client, table)["question"]
        for bad in (-1, len(question["legal"]), "0"):
            answer = client.post(f"{table}/move", json={"move": question["move"], "choice": bad})
            assert answer.status_code == 422
        answer = {"move": question["move"], "choice": 0}
        forged = client.post(f"{table}/move", json=answer, headers={"sec-fetch-site": "cross-site"})
        assert forged.status_code == 403
        for _ in range(3):
            client.post(f"{table}/move", json=answer)
            assert settled(client, table)["question"]["move"] == question["move"] + 1
        assert client.post(f"{table}/move", content=b" " * 40_000).status_code == 413


def test_tables_have_a_limit_and_one_that_is_idle_or_left_leaves_no_process(tmp_path):
    tables = Tables(most=1)
    with site_over(tmp_path / "no.db", tables=tables) as client:
        first = sit_down(client)
        settled(client, first)
        family = [*dealers(), *dealers()[0].children(recursive=True)]
        assert "room for 1 table, and none is free" in text_of(sit_down(client, 429))
        client.post(f"{first}/leave")
        eventually(lambda: not any(map(is_alive, family)))

        tables.idle_s = 2
        second = sit_down(client)
        eventually(lambda: not dealers())
        assert "closed after 2 s without a move" in settled(client, second)["closed"]
        tables.idle_s = 600
        assert client.post(f"{second}/rematch").status_code == 303
        eventually(dealers)
    assert len(family) > 1 and not dealers()


def test_a_double_click_opens_one_table_and_looking_does_not_keep_it_open(tmp_path):
    with site_over(tmp_path / "no.db", tables=Tables(most=1, idle_s=5)) as client:
        table = sit_down(client, key="k")
        assert sit_down(client, key="k") == table
        eventually(lambda: "closed" in client.get(f"{table}/state").json())


def test_a_stored_bot_is_played_from_its_page_and_nothing_is_recorded(tmp_path, sqlite_db):
    with open_database(sqlite_db) as database, site_over(sqlite_db) as client:
        bots = [(acting(tmp_path, name, "pass"), False) for name in ("alpha", "beta")]
        ids = tuple(version.id for version in register_versions(database, bots))
        record(database, begin(database, ids), [really_played(find_game("perudo")(2), 0, ids)])
        before = count_matches(database, MatchFilter())
        assert "play?bot=beta@1&amp;game=perudo" in client.get("/bots/beta@1").text
        assert '<option value="beta@1" selected>' in client.get("/play?game=perudo&bot=beta@1").text
        state = settled(client, sit_down(client, opponent="beta@1"))
        assert "beta" in state["replay"]["names"]
        assert "is not a bot that can be played" in text_of(
            sit_down(client, 422, opponent="../x.py")
        )
        assert "is for 2 to 19 players" in text_of(sit_down(client, 422, players=20))
        assert count_matches(database, MatchFilter()) == before


def test_a_static_copy_has_no_play(season):  # noqa: F811
    files = copy_site(season, title="Arena", replays=0).files
    assert not any(name.startswith("play") for name in files)
    assert not any(b'href="./play' in page or b"Play against it" in page for page in files.values())


def test_a_competition_offers_its_entries_only_if_its_organiser_allows(tmp_path, sqlite_db):
    venue = Venue(tmp_path, sqlite_db)
    with open_database(sqlite_db) as database:
        enter(database, "team-1", "a secret log")
    form = {"game": "perudo", "opponent": "team-1@1", "option-lives": 1}
    with venue.serving() as server:
        assert "team-1" not in server.ask("/play").text
        assert server.ask("/play", method="POST", data=form).status_code == 422
        assert server.ask("/play?game=partners").status_code == 404
    venue.configure(top="play-entries = true")
    with venue.serving() as server:
        asking = form | {"adviser": "team-1@1"}
        assert server.ask("/play", method="POST", data=asking).status_code == 422
        client = server._http
        table = sit_down(client, **form)
        while question := settled(client, table).get("question"):
            client.post(f"{table}/move", json={"move": question["move"], "choice": 0})
        whole = client.get(f"{table}/replay.json")
        venue.organise("retire", "team-1")
        assert client.post(f"{table}/rematch").status_code == 404
    assert "team-1" in whole.json()["names"] and "a secret log" not in whole.text
    assert whole.json()["game"]["options"]["lives"] != 1
    venue.configure(top="play-tables = 0")
    with venue.serving() as server:
        assert server.ask("/play").status_code == 404 and ">Play<" not in server.ask("/").text
