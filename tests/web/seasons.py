"""A small database with something of everything, and ways to serve and to crawl a site."""

import dataclasses
import re
import threading
from collections import Counter, deque
from contextlib import contextmanager
from html.parser import HTMLParser
from itertools import combinations
from urllib.parse import urldefrag, urljoin

import httpx
import pytest

from arena.games.registry import find_game
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from arena.store.opening import open_database
from arena.store.tournaments import finish_tournament, store_round
from arena.tournament.schedules import make_schedule
from arena.tournament.schedules.scores import Scores
from arena.web.app import create_app
from arena.web.server import listen, server_for, url_of
from tests.store.records import begin, enter, played, really_played, record

HOSTILE = "<marquee>'a\" #?%&amp;"
OPEN_LOG = "<script>alert('open-log')</script>"
OPEN_REASON = "raised <b>open-reason</b>"
SEALED_LOG, SEALED_REASON = "I hold sealed-log", "played sealed-reason"
OPEN_SEED, SEALED_SEED = b"an open seed....", b"a sealed seed..."
FAULTED_MATCH, SEALED_MATCH = 1, 13
ROUND_ROBIN, UNFINISHED = 1, 2


def duel(block, seating, log=None, reason=None):
    """A match that replays. Seat 0 may have written a log, and crashed as the match ended."""
    match = really_played(find_game("perudo")(2), block, seating)
    first, second = match.record.seats
    if log:
        fault = Fault(FaultKind.CRASH, match.record.moves + 1, reason)
        first = dataclasses.replace(first, log=(LogEntry(1, log),), fault=fault)
    return match._replace(record=dataclasses.replace(match.record, seats=(first, second)))


def play_rounds(database, name, ids, rounds=None, players=2):
    """Play a schedule, or its first rounds, in which the better seed always wins."""
    schedule = make_schedule(name, ids, players, 12, name.encode())
    given = {"schedule": name, "seed": name.encode(), "planned": schedule.total_matches}
    tournament_id, history = begin(database, ids, players, rated=False, **given), []
    while round := schedule.next_round(history):
        store_round(database, tournament_id, round.number, round.to_json())
        if round.number == rounds:
            return tournament_id
        scores, matches = Scores(), []
        for block in schedule.blocks(round):
            for rotation, seating in enumerate(block.seatings):
                places = [
                    1 + sum(ids.index(x) < ids.index(own) for x in seating) for own in seating
                ]
                scores.add(seating, places)
                matches.append(played(block.number, seating, places, rotation, name.encode()))
        record(database, tournament_id, matches, players)
        history.append((round, scores))
    finish_tournament(database, tournament_id, {"champion": ids[0]})
    return tournament_id


def fill_season(database):
    ids = alpha, beta, *_ = enter(database, "alpha", "beta", HOSTILE, "..")
    pairs = list(combinations(ids, 2))
    matches = [duel(n, pair) for n, pair in enumerate(pairs + [x[::-1] for x in pairs])]
    matches[0] = duel(0, (alpha, beta), OPEN_LOG, OPEN_REASON)
    record(database, begin(database, ids, seed=OPEN_SEED, planned=12), matches)
    finish_tournament(database, ROUND_ROBIN)
    (newer,) = enter(database, "beta", code="better")
    begin(database, [newer, alpha], seed=SEALED_SEED, planned=2)
    record(database, UNFINISHED, [duel(99, (newer, alpha), SEALED_LOG, SEALED_REASON)], 2)


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """Tournament 1 has ended. Tournament 2 has played one of the two matches of its deal."""
    path = tmp_path_factory.mktemp("season") / "season.db"
    with open_database(path, create=True) as database:
        fill_season(database)
    return path


def client_for(url):
    # There is no TLS here, and loading the certificates would cost more than most tests.
    return httpx.Client(base_url=url, timeout=120, trust_env=False, verify=False)


@contextmanager
def running(app):
    """Serve an app on a free loopback port, and yield a client for it."""
    with listen("127.0.0.1", 0) as listener:
        server = server_for(app)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with client_for(url_of(listener)) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


def site_over(db, **options):
    return running(create_app(db, **options))


@pytest.fixture(scope="module")
def site(season):
    with site_over(season) as client:
        yield client


class Html(HTMLParser):
    """A page's text, its elements and what it links to."""

    def __init__(self, source):
        super().__init__()
        self.elements, self._texts = [], []
        self.feed(source)
        self.text = " ".join(" ".join(self._texts).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._texts.append(data)

    def values(self, *names):
        return [attrs[name] for _, attrs in self.elements for name in names if attrs.get(name)]

    @property
    def links(self):
        return self.values("href", "src", "data-document")


def text_of(response):
    return Html(response.text).text


def crawl(client):
    """Follow the links that stay on the client's own server. Return the answers by URL."""
    origin = str(client.base_url)
    answers, waiting, alike = {}, deque([origin]), Counter()
    while waiting:
        if (url := waiting.popleft()) in answers or not url.startswith(origin):
            continue
        # Of the many links that differ only in their parameters' values, a few will do.
        alike[shape := re.sub("=[^&]*", "", url)] += 1
        if alike[shape] <= 3:
            answer = answers[url] = client.get(url)
            if "html" in answer.headers["content-type"]:
                waiting += (urldefrag(urljoin(url, link)).url for link in Html(answer.text).links)
    return answers
