"""Guests: bots that dial a public lobby themselves, and play beside launched ones."""

import asyncio
from contextlib import ExitStack
from dataclasses import replace

from grpc import StatusCode

from arena.protocol.record import FaultKind
from arena.referee.connection import Refused
from arena.referee.lobby import CALLERS_AN_ADDRESS, lobby
from arena.referee.referee import open_referee
from tests.referee.dialling import Dialler
from tests.referee.harness import PATIENT, STRICT, job, program

GUEST = 0


def visit(folder, behave, matches=1, clock=PATIENT):
    """Play a job for each match. Return the guest's faults, and what `behave` returns."""
    sound, played = program(folder, "sound"), []

    def dial(address):
        with Dialler(address, "token", tables=8) as guest:
            return behave(guest)

    async def host():
        arrivals = asyncio.Queue()
        async with lobby("127.0.0.1:0", arrivals.put, public=True) as address:
            dialling = asyncio.create_task(asyncio.to_thread(dial, address))
            connection = await arrivals.get()
            async with open_referee(job([sound, sound], clock=clock).setup) as referee:
                for first in range(matches):
                    work = replace(job([sound, sound], 1, clock, first=first), programs={1: sound})
                    await referee.play(work, played.append, {GUEST: connection})
            connection.close(Refused("That is all.", StatusCode.FAILED_PRECONDITION))
            return await dialling

    seen = asyncio.run(host())
    assert not any(each.record.seats[1].fault for each in played)
    return [each.record.seats[GUEST].fault for each in played], seen


def test_a_guest_stays_from_job_to_job_and_hears_every_end_before_the_farewell(tmp_path):
    faults, (status, ends) = visit(tmp_path, lambda guest: (guest.play_out(), guest.ends), 3)
    assert faults == [None] * 3
    assert [end.match for end in ends] == [1, 2, 3]
    assert status == (StatusCode.FAILED_PRECONDITION, "That is all.")


def test_a_guest_that_hangs_up_forfeits_and_is_then_a_no_show(tmp_path):
    faults, _ = visit(tmp_path, Dialler.next_turn, 2)
    assert [fault.kind for fault in faults] == [FaultKind.CRASH, FaultKind.NO_SHOW]


def test_a_silent_guest_times_out_and_is_told_why(tmp_path):
    def stall(guest):
        guest.next_turn()
        return guest.play_out()

    [fault], (code, words) = visit(tmp_path, stall, clock=STRICT)
    assert fault.kind is FaultKind.TIMEOUT
    assert code is StatusCode.ABORTED and fault.reason in words


def test_a_public_lobby_keeps_only_so_many_callers_waiting_for_one_address():
    def crowd(address):
        with ExitStack() as stack:
            silent = [stack.enter_context(Dialler(address)) for _ in range(CALLERS_AN_ADDRESS + 1)]
            for caller in silent:
                caller.call.add_callback(lambda: loop.call_soon_threadsafe(turned_away.set))
            asyncio.run_coroutine_threadsafe(turned_away.wait(), loop).result()
            for caller in silent:
                caller.send()
            return [caller.play_out()[0] for caller in silent]

    async def host():
        async with lobby("127.0.0.1:0", asyncio.Queue().put, public=True) as address:
            return await asyncio.to_thread(crowd, address)

    with asyncio.Runner() as runner:
        loop, turned_away = runner.get_loop(), asyncio.Event()
        codes = runner.run(host())
    assert codes.count(StatusCode.RESOURCE_EXHAUSTED) == 1
    assert codes.count(StatusCode.UNAUTHENTICATED) == CALLERS_AN_ADDRESS
