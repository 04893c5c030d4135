"""The port for remote bots of a real server, dialled directly."""

import itertools
from contextlib import ExitStack

import psutil
import pytest
from grpc import StatusCode

from arena.errors import InputError
from arena.hosting.remote.connections import DIALS_A_MINUTE
from arena.protocol.record import FaultKind
from arena.store.competition.accounts import revoke_token
from arena.store.competition.submissions import SubmissionStatus
from arena.store.matches import MatchFilter, stream_whole_matches
from arena.store.opening import open_database
from tests.hosting.competitions import GAME, Venue, enter, eventually, in_hours
from tests.processes import children_running
from tests.referee.dialling import Dialler

TABLE = 'players = 2\nmove-time = "200s"\noptions = { lives = 1 }\n[remote]\nport = 0'


class Port:
    """Each test has teams of its own. A new version plays four matches, and then rests for long."""

    def __init__(self, venue, server, database):
        self.venue, self.server, self.database = venue, server, database
        self.address = f"127.0.0.1:{server.ask('/api/v1/competition').json()['remote']['port']}"
        self._numbers = itertools.count(1)

    def team(self):
        name = f"team-{next(self._numbers)}"
        return name, *self.venue.issue(name)

    def dial(self, token, **hello):
        return Dialler(self.address, token, **hello)

    def matches(self, team, count):
        """The team's first matches. On a slow machine the ladder may go on to more."""

        def found():
            matches = list(stream_whole_matches(self.database, MatchFilter(bot=team)))
            return len(matches) >= count and sorted(matches, key=lambda m: m.summary.id)[:count]

        return eventually(found)

    def faults(self, team, count):
        return [own_seat(match, team).fault for match in self.matches(team, count)]

    def submissions(self, token):
        return self.server.ask("/api/v1/team", token).json()["submissions"]


def names(match):
    return [version.name for version in match.summary.versions]


def own_seat(match, team):
    return match.record.seats[names(match).index(team)]


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    venue = Venue(tmp_path_factory.mktemp("remote"))
    venue.configure(game=TABLE)
    with venue.serving() as server, open_database(venue.db) as database:
        yield Port(venue, server, database)
    assert "Traceback" not in server.log.read_text()


def test_only_a_teams_live_token_is_let_in(port):
    name, revoked = port.team()
    revoke_token(port.database, f"of {name}")
    [organisers] = port.venue.issue(None)
    expected = {
        "": StatusCode.UNAUTHENTICATED,
        "arena_" + "0" * 40: StatusCode.UNAUTHENTICATED,
        revoked: StatusCode.UNAUTHENTICATED,
        organisers: StatusCode.FAILED_PRECONDITION,
    }
    for token, code in expected.items():
        with port.dial(token) as caller:
            assert caller.play_out()[0] is code and caller.starts == []
    with port.dial(port.team()[1], game="partners") as caller:
        code, words = caller.play_out()
        assert code is StatusCode.FAILED_PRECONDITION and GAME in words


def test_each_match_is_a_fresh_deal_with_one_seat_that_moves_round(port):
    name, token = port.team()
    with port.dial(token, tables=100) as bot:
        bot.play(4)
        matches = port.matches(name, 4)
        bot.send(leaving=True)
        assert bot.play_out()[0] is StatusCode.OK
    seats = [start.seat for start in bot.starts][:4]  # A fifth may begin before it leaves.
    assert seats in ([0, 1, 0, 1], [1, 0, 1, 0])
    assert [names(match).index(name) for match in matches] == seats
    assert all(names(match).count(name) == 1 for match in matches)
    assert len({match.record.seed for match in matches}) == 4
    assert port.faults(name, 4) == [None] * 4


def test_another_team_can_neither_answer_for_a_stalled_bot_nor_be_held_up_by_it(port):
    (slow_name, slow_token), (other_name, other_token) = port.team(), port.team()
    with port.dial(slow_token, build="same") as slow:
        waiting = slow.next_turn()
        with port.dial(other_token, build="same") as other:
            other.play(2)
            other.next_turn()
            other.answer(waiting)  # It means the sender's own first match, which is over.
            other.answer(waiting, match=99)
            assert other.play_out()[0] is StatusCode.ABORTED
        assert port.faults(other_name, len(other.starts))[-1].kind is FaultKind.ILLEGAL
        slow.answer(waiting)
        slow.play(4)
    assert port.faults(slow_name, 4) == [None] * 4
    assert not any(slow_name in names(match) for match in port.matches(other_name, 3))
    assert not {s.seed for s in slow.starts} & {s.seed for s in other.starts}


def test_hanging_up_forfeits_one_match_and_coming_back_is_the_same_version(port):
    name, token = port.team()
    with port.dial(token, build="a") as bot:
        bot.next_turn()
    left_in = len(bot.starts)
    eventually(lambda: f"{name}@1 is no longer connected" in port.server.log.read_text())
    assert [*map(bool, port.faults(name, left_in))] == [False] * (left_in - 1) + [True]
    for build, versions in (("a", [1]), ("b", [2, 1])):
        with port.dial(token, build=build) as bot:
            assert bot.hear().HasField("welcome")
            assert [(s["version"], s["kind"]) for s in port.submissions(token)] == [
                (number, "remote") for number in versions
            ]


def test_a_second_connection_takes_over_once_the_first_has_finished_its_match(port):
    name, token = port.team()
    with port.dial(token) as first:
        turn = first.next_turn()
        begun = len(first.starts)
        with port.dial(token) as second:
            second.hear()
            first.answer(turn)
            code, words = first.play_out()
            assert code is StatusCode.FAILED_PRECONDITION and "in its place" in words
            assert len(first.ends) == begun
            second.play(1)
            assert port.faults(name, begun + 1) == [None] * (begun + 1)


def test_a_connection_ends_with_its_token_or_when_an_upload_becomes_the_entry(port):
    (revoked, one), (uploading, another) = port.team(), port.team()
    with port.dial(one) as first, port.dial(another) as second:
        first.hear(), second.hear()
        revoke_token(port.database, f"of {revoked}")
        enter(port.database, uploading, status=SubmissionStatus.ACCEPTED)
        assert first.play_out()[0] is StatusCode.UNAUTHENTICATED
        code, words = second.play_out()
    assert code is StatusCode.FAILED_PRECONDITION and f"{uploading}@2 is now" in words
    assert not any(end.fault for end in first.ends + second.ends)


def test_a_token_may_dial_only_so_often(port):
    _, token = port.team()
    with ExitStack() as stack:
        dials = range(DIALS_A_MINUTE + 1)
        callers = [stack.enter_context(port.dial(token, game="none")) for _ in dials]
        codes = [caller.play_out()[0] for caller in callers]
    assert codes.count(StatusCode.RESOURCE_EXHAUSTED) == 1


def test_the_port_is_on_loopback_and_comes_back_if_its_process_dies(port):
    name, token = port.team()
    [referee] = children_running("arena.hosting.remote.referee", port.server.process.pid)
    listening = [c.laddr.ip for c in referee.net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening in (["127.0.0.1"], ["::ffff:127.0.0.1"])
    with port.dial(token) as bot:
        bot.next_turn()
        referee.kill()
        assert bot.play_out()[0] is StatusCode.UNAVAILABLE
    eventually(lambda: "The port for remote bots failed" in port.server.log.read_text())
    eventually(lambda: port.server.ask("/health").status_code == 200)
    with port.dial(token) as bot:
        bot.play(1)
        assert port.faults(name, 1)[0] is None


def test_there_is_no_port_unless_the_config_asks_for_one(venue):
    assert venue.configure().remote is None
    assert not venue.configure(in_hours(1), game=TABLE).remote.is_exposed_without_tls
    assert venue.configure(game=f'{TABLE}\nlisten = "::"').remote.is_exposed_without_tls


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("", "needs a port"),
        ("port = 70000", "port cannot be 70000. Give a port"),
        ("port = true", "port cannot be True. Give a port"),
        ('port = 1\nlisten = "everywhere"', "listen cannot be"),
        ('port = 1\nhost-name = "https://a"', "host-name cannot be"),
        ('port = 1\ncertificate = "a.pem"', "both certificate and key"),
        ("port = 1\ntables = 0", "tables cannot be"),
        ("prot = 1", "Did you mean port"),
    ],
)
def test_a_mistake_in_the_remote_table_is_named(venue, lines, complaint):
    with pytest.raises(InputError, match=complaint):
        venue.configure(game=f"[remote]\n{lines}")
