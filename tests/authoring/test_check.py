"""A bot's trial, with real processes at tables of two."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from arena.authoring.check import ENOUGH_MATCHES, MOST_MATCHES, check_bot
from arena.bots.source.samples import competent_samples
from arena.games.registry import BUILT_IN, find_game
from arena.protocol.record import FaultKind
from arena.referee.job import Block, Job, Setup
from tests.referee.harness import PATIENT, acting, play_job, program


def trial(bot, game="perudo", **options):
    return check_bot(bot, Setup(find_game(game)(2, options), PATIENT), b"seed")


def test_a_sound_bot_is_deterministic_and_a_kind_that_cannot_come_is_sought_then_named(tmp_path):
    found = trial(program(tmp_path, "sound"), lives=1)
    assert (found.faults, found.deterministic, found.repeated) == ([], True, ENOUGH_MATCHES)
    assert (found.unreached, len(found.matches)) == (["interject"], MOST_MATCHES)
    assert found.met["turn"] == found.asked > 0
    assert {played.seat for played in found.matches} == {0, 1}


def test_a_crash_in_a_rare_kind_of_move_is_found_with_its_turn(tmp_path):
    bot = acting(tmp_path, "rare", "assert turn.view.move.name != 'REFIT', 'no refits'")
    found = trial(bot, "ship-treasure")
    played, fault = found.faults[0]
    assert (fault.kind, fault.reason) == (FaultKind.CRASH, "raised AssertionError: no refits")
    asked = [(q.move, q.state.view(q.seat).move.name) for q in played.questions(found.game)]
    assert asked[-1] == (fault.move, "REFIT")
    assert found.deterministic is None


def test_the_first_timeout_ends_a_trial_that_has_many_matches_open(tmp_path):
    bot = acting(tmp_path, "stuck", "if self.seat: time.sleep(120)")
    clock = replace(PATIENT, move_time_s=0.5, bank_s=0)
    found = check_bot(bot, Setup(find_game("perudo")(2, {"lives": 1}), clock), b"seed")
    assert [fault.kind for _, fault in found.faults] == [FaultKind.TIMEOUT]


def test_progress_counts_up_to_its_total_and_only_the_bot_has_a_process(tmp_path):
    heard, bots = [], set()

    def listen(done, total):
        heard.append((done, total))
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                bots.update(file.name for file in Path(child.cwd()).glob("*.py"))

    check_bot(program(tmp_path, "sound"), Setup(find_game("perudo")(3), PATIENT), b"", listen)
    total = 2 * ENOUGH_MATCHES
    assert heard == sorted(heard) and set(heard) == {(done, total) for done in range(total + 1)}
    assert bots == {"sound.py"}


def test_a_trial_keeps_to_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARENA_CACHE", "cache")
    setup, seen = Setup(find_game("perudo")(2), PATIENT), set()
    check_bot(program(tmp_path, "sound"), setup, b"", lambda *_: seen.add(Path.cwd()), brief=True)
    assert seen == {tmp_path} and (tmp_path / "cache/bytecode").is_dir()


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_samples_in_a_trial_play_as_they_do_in_processes_of_their_own(name):
    setup, samples = Setup(find_game(name)(), PATIENT), competent_samples(name)
    first = check_bot(samples[0], setup, b"seed", brief=True).matches[0].record
    seating = [samples[0], *(samples * 2)[: setup.game.players - 1]]
    block = Block(0, first.seed, (tuple(range(len(seating))),))
    [played] = play_job(Job(setup, dict(enumerate(seating)), (block,)))
    assert played.record.actions(setup.game) == first.actions(setup.game)


def test_a_bot_that_remembers_other_matches_is_not_deterministic(tmp_path):
    body = (
        "def act(self, turn):\n    return turn.legal_actions[next(asked) % len(turn.legal_actions)]"
    )
    top = "import itertools\nasked = itertools.count()"
    found = trial(program(tmp_path, "counting", body, top), lives=1)
    assert (found.faults, found.deterministic) == ([], False)
    assert found.divergence.first != found.divergence.second


IN_A_GLOBAL = """
    max_tables = {tables}

    def start(self):
        {reset}

    def act(self, turn):
        assert owner.setdefault("match", self) is self or {excuse}
        return {chance}.choice(turn.legal_actions)
"""


@pytest.mark.parametrize(
    ("tables", "reset", "excuse", "chance", "fails"),
    [
        (256, "owner.clear()", "False", "self.rng", True),
        (256, "owner.clear()", "False", "random", True),
        (256, "owner.clear()", "next(slips) != 3", "self.rng", True),
        (1, "pass", "False", "self.rng", True),
        (1, "owner.clear()", "False", "self.rng", False),
    ],
)
def test_state_in_a_global_is_named_as_the_cause_until_the_advice_is_taken(
    tmp_path, tables, reset, excuse, chance, fails
):
    body = IN_A_GLOBAL.format(tables=tables, reset=reset, excuse=excuse, chance=chance)
    top = "import itertools, random\nowner, slips = {}, itertools.count()"
    found = trial(program(tmp_path, "sharing", body, top))
    assert (bool(found.faults), found.shares_state) == (fails, fails)


@pytest.mark.parametrize(
    "statements",
    [
        "assert self.seat == 0",
        # It fails once, by a chance that Arena does not control.
        "self.rng.seed(os.urandom(8)); assert next(asked) != 100",
    ],
)
def test_a_fault_that_comes_alone_too_or_may_be_luck_is_not_put_down_to_shared_state(
    tmp_path, statements
):
    found = trial(acting(tmp_path, "faulty", statements, "asked = iter(range(10**9))"))
    assert len(found.matches) > 1 and found.faults
    assert not found.shares_state
