"""`self.params` is a read-only mapping that notes which names the bot asks for."""

import json
import pickle
from types import MappingProxyType

import pytest

from arena_sdk._params import NotedParams

GIVEN = {"depth": 3, "shipp": 0.7}


def outcome(expression, params):
    try:
        value = eval(expression, {"params": params, "json": json, "pickle": pickle})
    except Exception as error:
        return type(error), str(error)
    return type(value), value


@pytest.mark.parametrize(
    ("expression", "read"),
    [
        ("params['depth']", {"depth"}),
        ("params['ship']", {"ship"}),
        ("params.get('ship', 0.5), params.get('depth')", {"ship", "depth"}),
        ("'ship' in params", {"ship"}),
        ("params.get(3), params.get('\\ud800'), params.get('x' * 99)", set()),
        ("params.get([])", set()),
        ("repr(params), str(params), len(params), bool(params)", set()),
        ("params.update(depth=1)", set()),
        ("list(params)", set(GIVEN)),
        ("list(reversed(params))", set(GIVEN)),
        ("list(params.items())", set(GIVEN)),
        ("list(params.values())", set(GIVEN)),
        ("dict(params)", set(GIVEN)),
        ("dict(**params)", set(GIVEN)),
        ("params.copy()", set(GIVEN)),
        ("pickle.loads(pickle.dumps(params.copy()))", set(GIVEN)),
        ("params | {'depth': 1}", set(GIVEN)),
        ("{'depth': 1, 'other': 2} | params", set(GIVEN)),
        ("params == {'depth': 3, 'shipp': 0.7}", set(GIVEN)),
        ("{} != params", set(GIVEN)),
    ],
)
def test_params_behave_as_a_plain_read_only_mapping_and_note_what_is_read(expression, read):
    noted = NotedParams(GIVEN)
    plain = outcome(expression, MappingProxyType(dict(GIVEN)))
    assert outcome(expression, MappingProxyType(noted)) == plain
    assert noted.read == read
