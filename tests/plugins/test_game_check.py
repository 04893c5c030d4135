"""`arena game check` on plug-ins that are at fault."""

from functools import partial

import pytest

from tests.cli.running import arena
from tests.plugins.offering import offer

LEAKY = """
from tests.conformance.kuhn import kuhn_poker

class Peeking(kuhn_poker.Hand):
    def view(self, seat):
        print("debugging")
        return kuhn_poker.View(seat, self.deck[1 - seat], tuple(self.stakes))

class Offered(kuhn_poker.KuhnPoker):
    name = "leaky"
    def start(self, chance):
        return Peeking(chance.shuffled(kuhn_poker.DECK, "deal"), 1)
"""
CRASHING = r"""
from tests.games.tally import Tally

class Offered(Tally):
    name = "crashing"
    def start(self, chance):
        raise RuntimeError("[bold]\x1b[2J")
"""
OFFERING = """
from arena_sdk.plugin import Capabilities
from tests.conformance.kuhn import kuhn_poker

class Offered(kuhn_poker.KuhnPoker):
    name, capabilities = {!r}, Capabilities({})
"""
SOURCES = {
    "leaky": LEAKY,
    "crashing": CRASHING,
    "broken": "import no_such_module",
    "miswired": OFFERING.format("miswired", "messages='arena.protocol.v1.perudo_pb2:Perudo'"),
    "startless": OFFERING.format("startless", "starter='offer4:absent'"),
}


@pytest.fixture
def check(tmp_path):
    env = offer(tmp_path, SOURCES)
    return partial(arena, "game", "check", cwd=tmp_path, env=env)


def test_a_failed_check_exits_with_1_and_its_json_is_not_spoilt_by_the_games_prints(check):
    report = check("leaky", "--json", status=1).json
    assert (report["game"], report["passed"]) == ("leaky", False)
    assert (report["checks"]["leaks"], report["checks"]["cards"]) == ("failed", "passed")
    [leak] = [finding for finding in report["findings"] if finding["check"] == "leaks"]
    assert "view.card is " in leak["message"]
    assert leak["where"].startswith("2 players, bet=1, deal ")


def test_a_crash_in_the_game_is_a_finding_in_plain_text_with_its_line(check):
    outcome = check("crashing", status=1)
    assert r"start (offer1.py, line 7) raised RuntimeError: [bold]\x1b[2J" in outcome.out
    assert "not run  leaks" in outcome.out
    assert outcome.out.endswith("crashing failed 1 check.\n")
    assert "Traceback" not in outcome.err


def test_a_plug_in_that_cannot_be_loaded_is_bad_input_and_is_named(check):
    assert "The plug-in broken (offer2:Offered) is broken" in check("broken", status=2).err


def test_messages_that_do_not_fit_the_types_fail_the_declarations(check):
    [finding] = check("miswired", "--json", status=1).json["findings"]
    assert finding["check"] == "declarations"
    assert "PerudoView and its Python type differ in ['bidders', " in finding["message"]


def test_a_broken_capability_fails_the_command_and_is_named(check):
    assert "capability 'offer4:absent' is broken" in check("startless", status=1).out
