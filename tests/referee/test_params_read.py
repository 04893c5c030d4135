"""Which parameters a bot read, as it reaches a match's record."""

import pickle
from dataclasses import replace

import pytest

from tests.referee.harness import acting, by_hand, job, play_job, seat_of
from tests.workers.test_in_process import play as play_in_process

GIVEN = {"depth": 3, "shipp": 0.7}


@pytest.mark.parametrize("play", [play_job, play_in_process])
def test_a_record_names_what_each_bot_that_was_given_parameters_looked_for(tmp_path, play):
    reader = acting(tmp_path, "reader", "self.params.get('ship', 0.5), self.params.get('depth')")
    bots = [
        replace(reader, params=GIVEN),
        reader,
        replace(acting(tmp_path, "deaf", "pass"), params=GIVEN),
        replace(acting(tmp_path, "broken", "self.params['ship']"), params=GIVEN),
    ]
    played = pickle.loads(pickle.dumps(play(job(bots, blocks=3))))  # As from a cluster.
    read = {tuple(seat.params_read for seat in each.record.seats) for each in played}
    assert read == {(frozenset({"ship", "depth"}), None, frozenset(), None)}
    seat = seat_of(played[0], 0)
    assert seat == replace(seat, params_read=None)


def test_a_flood_of_names_is_cut_short_but_never_hides_one_that_was_given(tmp_path):
    script = """
    outbox = queue.SimpleQueue()
    hello = pb.Hello(token=os.environ["ARENA_TOKEN"], confirms_ends=True)
    outbox.put(request(hello=hello))
    channel = grpc.insecure_channel(os.environ["ARENA_ADDRESS"], [("grpc.enable_http_proxy", 0)])
    play = channel.stream_stream("/arena.protocol.v1.RefereeService/Play")
    names = ["\\x1b[2J", "x" * 9999, *map(str, range(9999)), "depth"]
    for data in play(iter(outbox.get, None)):
        message = pb.PlayResponse.FromString(data)
        ended = [end.match for end in message.ends]
        read = [pb.ParamsRead(match=match, names=names) for match in [*ended, 77]]
        outbox.put(request(*map(answer, message.turns), ended=ended, params_read=read))
    """
    curious = "[self.params.get(str(n)) for n in range(999)], self.params['depth']"
    bots = [
        by_hand(tmp_path, "flooding", script),
        acting(tmp_path, "curious", curious),
        by_hand(tmp_path, "silent", "converse(lambda turn: [request(answer(turn))])"),
    ]
    (played,) = play_job(job([replace(bot, params=GIVEN) for bot in bots]))
    kept = {*map(str, range(64)), "depth"}
    assert [seat.fault for seat in played.record.seats] == [None] * 3
    assert [seat.params_read for seat in played.record.seats] == [kept, kept, None]
