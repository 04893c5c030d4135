"""Failures of several processes that share tables end as if each match were played alone."""

import asyncio
from dataclasses import replace

from arena.referee.referee import Referee, open_roster
from tests.referee.harness import acting, job, outcomes, play_job, program, seat_of


def play_all_at_once(work):
    """Play a job with every table open from the first move."""
    played = []

    async def play():
        async with open_roster(work.setup) as roster, asyncio.timeout(240):
            for bot in work.programs:
                roster.pace(bot).tables = len(work.blocks)
            await Referee(roster).play(work, played.append)

    asyncio.run(play())
    return played


def test_frail_bots_that_wait_for_one_anothers_processes_finish_their_matches(tmp_path):
    statements = """
        if self.rng.random() < 0.4:
            os._exit(1)
        return turn.legal_actions[0]
    """
    work = job([acting(tmp_path, "frail", statements)] * 2, blocks=2)
    alone = replace(work, setup=replace(work.setup, max_tables=1))
    assert outcomes(work, play_all_at_once(work)) == outcomes(work, play_job(alone))


def test_a_memory_error_among_many_tables_costs_only_the_match_that_raised_it(tmp_path):
    body = f"""
        started = 0

        def start(self):
            It.started += 1
            self.mark = os.path.join({str(tmp_path)!r}, str(self.rng.random()))
            if It.started == 3 and not os.path.exists(once := {str(tmp_path / "once")!r}):
                open(once, "w").close()
                open(self.mark, "w").close()

        def act(self, turn):
            if os.path.exists(self.mark):
                raise MemoryError
            return self.rng.choice(turn.legal_actions)
    """
    played = play_all_at_once(job([program(tmp_path, "hog", body), program(tmp_path, "sound")], 3))
    faults = [fault.reason for each in played if (fault := seat_of(each, 0).fault)]
    assert faults == ["raised MemoryError"]
