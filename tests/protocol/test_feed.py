"""What a seat is sent."""

from arena.games.cards import DECK
from arena.games.chance import Chance
from arena.games.match import Match
from arena.protocol.codec import codec_for
from arena.protocol.feed import Feed, bot_seed
from arena.protocol.settings import decode_settings
from tests.games.tally import Add, Added, Tallies, Tally

SEED = bytes(range(16))
CODEC = codec_for(Tally)


def new_feed(players=2):
    return Feed(Match(Tally(players), Chance(SEED)), SEED)


def events_in(message):
    return [CODEC.decode_event(data) for data in message.events]


def test_the_start_gives_the_table_every_option_and_the_seats_own_parameters():
    start = new_feed(3).start(2, {"depth": 4})
    assert (start.game, start.rules_version, start.players, start.seat) == ("tally", 1, 3, 2)
    assert decode_settings(start.options) == {"rounds": 2, "teams": False}
    assert decode_settings(start.params) == {"depth": 4}


def test_a_bots_seed_has_its_golden_value():
    # printf '4:seed:1:arena:bot' | openssl dgst -shake256 -xoflen 16
    assert bot_seed(b"seed", 1).hex() == "15f213eb8aeacc2fd2498b6bb935c36e"


def test_a_bots_seed_reproduces_neither_the_deal_nor_another_seats_seed():
    starts = [new_feed(4).start(seat, {}) for seat in range(4)]
    seeds = {start.seed for start in starts}
    assert len(seeds) == 4
    for start in starts:
        assert not any(SEED[i : i + 4] in start.SerializeToString() for i in range(13))
        assert Chance(start.seed).shuffled(DECK, "deal") != Chance(SEED).shuffled(DECK, "deal")
        assert not seeds & {bot_seed(start.seed, seat) for seat in range(4)}


def test_a_turn_brings_the_view_the_choices_and_what_the_seat_was_told():
    feed = new_feed()
    feed.match.play(Add(2))
    turn = feed.turn(feed.match.next_question())
    assert turn.turn == 1
    assert CODEC.decode_view(turn.view) == Tallies((2, 0))
    assert CODEC.decode_choices(turn.choices) == (Add(0), Add(1), Add(2))
    assert events_in(turn) == [Added(0, None)]


def test_each_event_is_sent_once_and_the_end_brings_the_rest():
    feed = new_feed()
    received = [[], []]
    while (legal := feed.match.next_question()) is not None:
        received[feed.match.state.to_move] += events_in(feed.turn(legal))
        feed.match.play(legal[feed.match.state.to_move])
    for seat in (0, 1):
        end = feed.end(seat)
        assert received[seat] + events_in(end) == feed.match.state.events(seat)
        assert (list(end.places), list(end.scores)) == ([2, 1], [1, 2])


def test_an_event_for_one_seat_reaches_no_other():
    feed = new_feed()
    feed.match.state.tell([1], Added(1, 9))
    feed.match.state.announce(Added(0, 5))
    assert events_in(feed.end(0)) == [Added(0, 5)]
    assert events_in(feed.end(1)) == [Added(1, 9), Added(0, 5)]


def test_retelling_gives_the_turns_as_first_sent_and_leaves_out_forced_moves():
    live = new_feed()
    live.match.play(Add(2))
    sent = live.turn(live.match.next_question())
    assert list(new_feed().retell([Add(2), Add(0), Add(1), Add(1)], 1)) == [(2, sent)]
    assert list(new_feed().retell([Add(2)], 1)) == [(2, sent)]
