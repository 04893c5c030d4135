import os
import shutil
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import psutil
import pytest

from arena.bots.process.launcher import Launcher
from arena.bots.sandbox.limits import Limits
from arena.errors import ArenaError, InputError
from tests.bots.projects import (
    BOT,
    eventually,
    final_output,
    forked_script,
    output_until,
    script,
    snapshot_of,
    start,
    write,
)
from tests.processes import is_gone

LAUNCHING = """
import sys
from arena.bots.process.launcher import Launcher
from arena.bots.sandbox.limits import Limits
from tests.bots.projects import output_until, script, start

family = script("os.fork() or (os.setsid(), print('ready')); time.sleep(120)")
with Launcher(Limits(sandbox=sys.argv[1] == "sandbox"), "perudo") as launcher:
    paused, running = start(launcher, family), start(launcher, family)
    for process in (paused, running):
        output_until(process, "ready")
    paused.survey()
    paused.pause()
    print(launcher.private_dir, flush=True)
    sys.stdin.read()
"""


def test_leaving_the_launcher_ends_its_bots_and_leaves_nothing_open(mode):
    us = psutil.Process()
    descriptors = us.num_fds()
    with Launcher(Limits(sandbox=mode == "sandbox"), "perudo") as launcher:
        bot = psutil.Process(start(launcher, script("time.sleep(120)")).pid)
    assert not bot.is_running()
    assert not launcher.private_dir.exists()
    eventually(lambda: us.num_fds() <= descriptors)


def test_a_killed_launcher_leaves_no_process_and_its_folder_goes_later(mode, open_launcher):
    with subprocess.Popen(
        [sys.executable, "-c", LAUNCHING, mode],
        cwd=Path(__file__).parents[3],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as launching:
        folder = Path(launching.stdout.readline().strip())
        everyone = psutil.Process(launching.pid).children(recursive=True)
        open_launcher()
        assert any(folder.glob("bot-*"))
        launching.kill()
    assert len(everyone) >= 4
    eventually(lambda: all(map(is_gone, everyone)))
    open_launcher()
    eventually(lambda: not folder.exists())


def test_a_bot_outlives_the_thread_that_launched_it(launcher):
    launched = []
    waiting = script("time.sleep(0.2); print('ready'); time.sleep(120)")
    thread = threading.Thread(target=lambda: launched.append(start(launcher, waiting)))
    thread.start()
    thread.join()
    output_until(launched[0], "ready")
    assert launched[0].exit_reason() is None


def test_the_private_folder_is_short_whatever_tmpdir_is(tmp_path, monkeypatch, open_launcher):
    (deep := tmp_path / ("long " * 20)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(deep))
    folder = open_launcher().private_dir
    assert len(str(folder)) < 80
    assert folder.stat().st_mode & 0o777 == 0o700


def test_a_bot_starts_from_bytecode_and_loads_nothing_heavy(open_launcher):
    source = """
    import os, sys
    for name in ("google.protobuf", "arena.games.perudo.game", "arena_sdk._client"):
        assert os.path.exists(sys.modules[name].__cached__), name
    print(sorted({"numpy", "grpc", "ssl", "site", "psutil", "asyncio"} & sys.modules.keys()))
    import asyncio, grpc.aio, ssl
    async def dial_nobody():
        await grpc.aio.insecure_channel("unix:nobody").close()
    asyncio.run(dial_nobody())
    print(grpc.aio.Channel.__name__)
    os._exit(0)
    """
    assert final_output(start(open_launcher(), snapshot_of({"bot.py": source}))) == "[]\nChannel\n"


def test_a_fork_inherits_nothing_from_the_bots_before_it(launcher):
    source = """
    import arena_sdk, random
    print(hasattr(arena_sdk, "note"), random.random(), os.environ["ARENA_TOKEN"])
    arena_sdk.note = "a deal"
    """
    first, second = (final_output(start(launcher, forked_script(source))).split() for _ in "12")
    assert first[::2] == second[::2] == ["False", "the-token"]
    assert first[1] != second[1]


@pytest.mark.parametrize("mode", ["sandbox", "linux"], indirect=True)
def test_bots_play_on_and_start_cold_once_the_fork_server_is_killed(launcher):
    running = start(launcher, forked_script("print('ready'); time.sleep(120)"))
    output_until(running, "ready")
    server = psutil.Process(running.pid).parent().parent()
    assert server.parent() == psutil.Process()
    server.kill()
    eventually(lambda: is_gone(server))
    assert final_output(start(launcher, forked_script("print('ran')"))) == "ran\n"
    assert running.exit_reason() is None


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path, monkeypatch, open_launcher):
    monkeypatch.setenv("ARENA_CACHE", str(write(tmp_path, {"file": ""}) / "file"))
    assert final_output(start(open_launcher(), script("print('ran')"))) == "ran\n"


def test_a_crash_at_import_shows_the_bots_frames_only(open_launcher):
    process = start(open_launcher(), snapshot_of({"bot.py": "open('weights.bin')" + BOT}))
    lines = final_output(process).splitlines()
    assert process.exit_reason() == "exited with status 1"
    assert [line for line in lines if "File " in line] == ['  File "bot.py", line 1, in <module>']
    assert "put them in a folder" in lines[-1]


def test_what_the_sdk_lets_through_ends_a_bot_with_its_traceback(launcher):
    process = start(launcher, forked_script("raise GeneratorExit('enough')"))
    assert final_output(process).endswith("GeneratorExit: enough\n")


def test_a_bot_finds_python_as_a_script_would(open_launcher):
    source = "import sys\nprint(sys.argv)\nexit('bye')"
    output = final_output(start(open_launcher(), snapshot_of({"bot.py": source})))
    assert output.startswith("['bot.py']")
    assert output.endswith("SystemExit: bye\n")


def test_a_script_in_the_bots_folder_can_be_its_command(launcher):
    files = {
        "bot.toml": 'command = "./run fast"',
        "run": "#!/bin/sh\necho $1; cat data",
        "data": "1",
    }
    assert final_output(start(launcher, snapshot_of(files))) == "fast\n1"


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed.")
def test_a_javascript_bot_finds_its_modules(launcher):
    files = {
        "bot.toml": 'command = ["node", "bot.js"]',
        "bot.js": "console.log(require('dice'), process.env.ARENA_TOKEN)",
        "node_modules/dice/index.js": "module.exports = 'six'",
    }
    assert final_output(start(launcher, snapshot_of(files))) == "six the-token\n"


def test_a_runtime_is_found_wherever_it_is_installed(launcher, tmp_path, monkeypatch):
    runtime = '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../lib/greeting"'
    write(tmp_path, {"home/rt/bin/rt-2": runtime, "home/rt/lib/greeting": "hello", "links/x": ""})
    (tmp_path / "home/rt/bin/rt-2").chmod(0o755)
    (tmp_path / "links/rt").symlink_to(tmp_path / "home/rt/bin/rt-2")
    monkeypatch.setenv("PATH", f"{tmp_path / 'links'}{os.pathsep}{os.environ['PATH']}")
    assert final_output(start(launcher, snapshot_of({"bot.toml": 'command = "rt"'}))) == "hello"


def test_a_command_that_is_not_installed_is_bad_input(open_launcher):
    with pytest.raises(InputError, match="needs no-such-runtime"):
        open_launcher().prepare(snapshot_of({"bot.toml": 'command = "no-such-runtime x"'}))


def test_a_file_that_cannot_be_run_is_the_bots_own_failure(launcher):
    process = start(launcher, snapshot_of({"bot.toml": 'command = "./run"', "run": "no script"}))
    assert "Cannot run" in final_output(process)
    assert process.exit_reason().startswith("exited with status")


def test_our_own_failure_to_launch_is_not_the_bots(launcher):
    snapshot = script("")
    launcher.prepare(snapshot)
    shutil.rmtree(launcher.private_dir)
    with pytest.raises(ArenaError, match="Cannot start a bot's process") as raised:
        launcher.launch(snapshot, f"unix:{launcher.private_dir}/referee", "token")
    assert not isinstance(raised.value, InputError)
