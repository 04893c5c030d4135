"""Options and parameters on the wire."""

from hypothesis import example, given
from hypothesis import strategies as st

from arena.protocol.settings import decode_settings, encode_settings
from arena.protocol.v1.referee_pb2 import MatchStart

SCALARS = st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats() | st.text("aé♥ ")


@given(st.dictionaries(st.text("abc"), SCALARS))
@example({"a": False, "b": 0, "c": 0.0, "d": ""})
def test_settings_arrive_with_their_values_and_types(values):
    data = MatchStart(params=encode_settings(values)).SerializeToString()
    received = decode_settings(MatchStart.FromString(data).params)
    assert repr(received) == repr(dict(sorted(values.items())))


def test_the_order_in_which_settings_were_given_does_not_show():
    assert encode_settings({"b": 1, "a": 2}) == encode_settings({"a": 2, "b": 1})
