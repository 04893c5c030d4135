"""What holds for a bot's process in the sandbox, out of it, and on the portable path."""

import socket

import psutil
import pytest

from arena.bots.process.base import own_wait_s
from arena.bots.source.samples import sample
from tests.bots.projects import (
    BOT,
    eventually,
    final_output,
    output_until,
    snapshot_of,
    start,
)
from tests.processes import is_gone

BURN = """
def burn(seconds):
    began = time.thread_time()
    while time.thread_time() - began < seconds:
        pass
"""
FAMILY = """
if not os.fork():
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    print("ready")
time.sleep(120)
"""
linux_only = pytest.mark.parametrize("mode", ["sandbox", "linux"], indirect=True)


def family_of(process):
    output_until(process, "ready")
    process.survey()
    bot = psutil.Process(process.pid)
    return [bot, *bot.children(recursive=True)]


def test_a_python_bot_dials_the_address_that_it_is_given(launcher):
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(launcher.private_dir / "referee"))
        listener.listen()
        listener.settimeout(60)
        launcher.launch(sample("random").snapshot, f"unix:{listener.getsockname()}", "token")
        with listener.accept()[0] as connection:
            assert connection.recv(14) == b"PRI * HTTP/2.0"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("os._exit(139)", "exited with status 139"),
        ("os.kill(os.getpid(), signal.SIGSEGV)", "was killed by SIGSEGV (a segmentation fault)"),
    ],
)
def test_a_signal_is_told_from_a_status(script, launcher, source, reason):
    quiet = "import faulthandler; faulthandler.disable()"
    process = start(launcher, script(f"{quiet}; print('last words'); {source}"))
    assert eventually(process.exit_reason) == reason
    assert process.read_output() == b"last words\n"
    process.kill()
    assert process.exit_reason() == reason


def test_a_bot_gets_none_of_our_environment_and_no_keyboard(script, launcher, monkeypatch):
    monkeypatch.setenv("OUR_SECRET", "hidden")
    output = final_output(start(launcher, script("print(os.environ, repr(sys.stdin.read()))")))
    assert "hidden" not in output
    assert "'ARENA_TOKEN': 'the-token'" in output
    assert "'PYTHONHASHSEED': '0'" in output
    assert output.endswith(" ''\n")


def test_pausing_resuming_and_killing_reach_a_child_in_another_session(script, launcher):
    process = start(launcher, script(FAMILY))
    family = family_of(process)
    assert len(family) == 2
    process.pause()
    eventually(lambda: all(each.status() == psutil.STATUS_STOPPED for each in family))
    process.resume()
    eventually(lambda: all(each.status() == psutil.STATUS_SLEEPING for each in family))
    process.pause()
    process.kill()
    eventually(lambda: all(map(is_gone, family)))


def test_every_method_is_harmless_after_a_kill(script, launcher):
    process = start(launcher, script("time.sleep(120)"))
    assert process.exit_reason() is None
    process.kill()
    cpu_s = process.cpu_s()
    for method in (process.kill, process.pause, process.resume, process.request_traceback):
        method()
    assert process.survey() is None
    assert process.cpu_s() == cpu_s
    assert process.exit_reason() == "was killed by SIGKILL"


def test_cpu_time_counts_threads_and_children_living_or_not(script, launcher):
    source = f"""{BURN}
import threading
thread = threading.Thread(target=burn, args=[0.1])
thread.start()
thread.join()
if not os.fork():
    burn(0.1)
    os._exit(0)
os.wait()
if not os.fork():
    burn(0.1)
    print("ready")
time.sleep(120)
"""
    process = start(launcher, script(source))
    output_until(process, "ready")
    process.survey()
    bot = psutil.Process(process.pid)
    everyone_s = sum(sum(each.cpu_times()[:4]) for each in (bot, *bot.children()))
    assert everyone_s > 0.25
    assert process.cpu_s() == pytest.approx(everyone_s, abs=0.05)


@linux_only
def test_an_orphan_is_found_charged_and_killed(script, launcher):
    source = f"""{BURN}
if not os.fork():
    os.setsid()
    if os.fork():
        os._exit(0)
    burn(0.15)
    print("ready")
time.sleep(120)
"""
    process = start(launcher, script(source))
    output_until(process, "ready")
    everyone = psutil.Process(process.pid).parent().children()
    before_s = process.cpu_s()
    process.survey()
    assert process.cpu_s() - before_s >= 0.15
    process.kill()
    assert len(everyone) == 2
    assert all(map(is_gone, everyone))


@linux_only
def test_threads_that_share_a_core_are_seen_to_wait(script, launcher):
    source = f"""{BURN}
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
is_parent = os.fork()
burn(0.1)
print("parent" if is_parent else "child", end=" ")
time.sleep(120)
"""
    process = start(launcher, script(source))
    output_until(process, "parent")
    process.survey()
    eventually(lambda: process.waited_s() > 0.05)
    assert own_wait_s() > 0


def test_a_flood_of_output_keeps_its_start_and_its_end(script, launcher):
    source = """
    os.write(1, b"first \\xff")
    for _ in range(300):
        sys.stdout.write("x" * 100_000)
    os.write(2, b"last")
    """
    process = start(launcher, script(source))
    eventually(process.exit_reason)
    process.kill()
    output = process.read_output()
    assert output.startswith(b"first \xffxxx")
    assert output.endswith(b"xxxlast")
    assert b"bytes of output left out" in output
    assert len(output) < 70_000


def test_a_stuck_bot_says_where_it_is(launcher):
    stuck = "import time\ndef ponder():\n    print('ready'); time.sleep(120)\nponder()\n"
    process = start(launcher, snapshot_of({"bot.py": stuck + BOT}))
    output_until(process, "ready")
    process.request_traceback()
    assert "line 3 in ponder" in output_until(process, "<module>")
    assert process.exit_reason() is None


def test_memory_is_added_up_over_the_tree(script, mode, open_launcher):
    launcher = open_launcher(sandbox=mode == "sandbox", memory_bytes=64 << 20)
    process = start(launcher, script("os.fork(); held = b'x' * (40 << 20); time.sleep(120)"))
    assert eventually(process.survey).endswith("its limit of 64 MB")
    assert process.memory_bytes > 64 << 20


@linux_only
def test_memory_that_forks_share_counts_once(script, mode, open_launcher):
    launcher = open_launcher(sandbox=mode == "sandbox", memory_bytes=64 << 20)
    process = start(launcher, script("held = b'x' * (40 << 20)" + FAMILY))
    output_until(process, "ready")
    assert process.survey() is None
    assert process.memory_bytes > 40 << 20


@linux_only
def test_one_vast_allocation_fails_at_once(script, mode, open_launcher):
    launcher = open_launcher(sandbox=mode == "sandbox", memory_bytes=64 << 20)
    assert "MemoryError" in final_output(start(launcher, script("bytes(700 << 20)")))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("os.fork(); os.fork()", "ran 4 processes, over its limit of 3"),
        ("for _ in range(8): spawn(time.sleep, (120,))", "ran 9 threads, over its limit of 8"),
    ],
)
def test_processes_and_threads_are_counted(script, mode, open_launcher, source, reason):
    launcher = open_launcher(sandbox=mode == "sandbox", processes=3, threads=8)
    program = f"from _thread import start_new_thread as spawn\n{source}\ntime.sleep(120)"
    assert eventually(start(launcher, script(program)).survey) == reason
