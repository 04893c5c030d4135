import errno
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from arena.bots.sandbox.mode import choose_sandbox
from arena.errors import ArenaError
from arena.games import registry
from tests.bots import projects
from tests.bots.projects import eventually, final_output, output_until, snapshot_of, start, write

CHECKOUT = Path(__file__).parents[2]
NOBODY = 65534

ATTEMPT = """
def attempt(action, *arguments):
    try:
        action(*arguments)
        print("done")
    except OSError as error:
        print("refused")
"""


def attempts(launcher, script, source):
    return final_output(start(launcher, script(ATTEMPT + source))).split()


def test_auto_and_on_use_a_sandbox_that_works(needs_sandbox):
    assert choose_sandbox("auto") == choose_sandbox("on") == (True, None)
    assert choose_sandbox("off") == (False, None)


@pytest.mark.parametrize(
    ("variable", "value", "advice"),
    [("PATH", "", "install bubblewrap"), ("ARENA_PORTABLE", "1", "needs Linux")],
)
def test_without_a_sandbox_auto_says_so_and_on_refuses(monkeypatch, variable, value, advice):
    monkeypatch.setenv(variable, value)
    is_used, notice = choose_sandbox("auto")
    assert not is_used
    assert "trusted" in notice
    with pytest.raises(ArenaError, match=advice):
        choose_sandbox("on")


def test_a_bubblewrap_that_fails_is_quoted_and_never_blamed_on_a_bot(
    script, sandboxed, tmp_path, monkeypatch
):
    write(tmp_path, {"bwrap": "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1"})
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "bwrap: No permissions" in choose_sandbox("auto")[1]
    with pytest.raises(ArenaError, match="bwrap: No permissions"):
        start(sandboxed, script(""))


@pytest.mark.parametrize(("sandbox", "outcome"), [(True, "refused"), (False, "done")])
def test_a_bot_cannot_reach_our_files_other_bots_or_the_network(
    script, needs_sandbox, open_launcher, tmp_path, sandbox, outcome
):
    launcher = open_launcher(sandbox=sandbox)
    launcher.prepare(snapshot_of({"bot.py": "", "rival.txt": ""}))
    files = [write(tmp_path, {"arena.db": ""}) / "arena.db", *launcher.private_dir.rglob("rival*")]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        source = f"""
import socket
for file in {list(map(str, files))}:
    attempt(open, file)
attempt(socket.create_connection, {listener.getsockname()})
attempt(os.stat, "/proc/{os.getpid() if os.getpid() > 2 else "none"}")
attempt(open, "main.py", "a")
"""
        assert attempts(launcher, script, source) == [outcome] * 5


def test_a_command_cannot_bring_a_file_into_the_sandbox_by_naming_it(sandboxed, tmp_path):
    outside = write(tmp_path, {"run": "#!/bin/sh\necho reached"}) / "run"
    outside.chmod(0o755)
    process = start(sandboxed, snapshot_of({"bot.toml": f"command = ['{outside}']"}))
    assert "No such file" in final_output(process)


def test_a_project_inside_a_runtimes_libraries_is_hidden(sandboxed, tmp_path, monkeypatch):
    runtime = f"#!/bin/sh\ncd {tmp_path}/lib; find . -type f"
    write(tmp_path, {"bin/rt": runtime, "lib/core": "", "lib/course/arena.db": ""})
    (tmp_path / "bin/rt").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path / "lib/course")
    process = start(sandboxed, snapshot_of({"bot.toml": 'command = "rt"'}))
    assert final_output(process) == "./core\n"


def test_a_bot_sees_only_itself_and_its_supervisor_and_has_no_privileges(script, sandboxed):
    source = """
    print(sorted(name for name in os.listdir("/proc") if name.isdigit()))
    print(open("/proc/self/status").read())
    """
    output = final_output(start(sandboxed, script(source)))
    assert output.startswith("['1', '2']")
    assert "CapEff:\t0000000000000000" in output
    assert "NoNewPrivs:\t1" in output


CONFINEMENT = """
import json
status = [line for line in open("/proc/self/status") if line.startswith(
    ("Uid", "Gid", "Cap", "NoNewPrivs", "Seccomp", "NSpid", "NSsid", "SigBlk")
)]
mounts = {line.split()[1]: line.split()[2:4] for line in open("/proc/self/mounts")}
mounts = {place: how for place, how in mounts.items() if "/bot-" not in place}
maps = [open(f"/proc/self/{name}").read() for name in ("uid_map", "gid_map", "cgroup", "limits")]
descriptors = [len(os.listdir(f"/proc/{pid}/fd")) for pid in (1, 2)]
program_is_writable = not os.statvfs("/proc/self/exe").f_flag & os.ST_RDONLY
print(json.dumps([status, mounts, maps, descriptors, program_is_writable, os.uname().nodename]))
print(*(os.readlink(f"/proc/self/ns/{name}") for name in "user mnt pid net ipc uts".split()))
time.sleep(120)
"""


def test_a_fork_is_confined_just_as_a_program_that_bubblewrap_starts(sandboxed):
    kinds = (projects.script, projects.forked_script, projects.forked_script)
    processes = [start(sandboxed, kind(CONFINEMENT)) for kind in kinds]
    reports = [output_until(process, "uts:").splitlines() for process in processes]
    cold, forked, _ = (json.loads(report[0]) for report in reports)
    assert forked == cold
    namespaces = [name for report in reports for name in report[1].split()]
    namespaces += [str(link.readlink()) for link in Path("/proc/self/ns").iterdir()]
    assert all(namespaces.count(name) == 1 for name in namespaces[:18])
    commands = [psutil.Process(process.pid).cmdline() for process in processes]
    assert ["arena.bots.process.fork_server" in words for words in commands] == [False, True, True]


def test_only_the_temporary_folders_are_writable(script, sandboxed):
    source = """
    for line in open("/proc/self/mounts"):
        _, place, kind, options, *_ = line.split()
        if options.startswith("rw") and os.path.isdir(place) and kind != "devpts":
            print(place)
    """
    assert set(final_output(start(sandboxed, script(source))).split()) == {"/tmp", "/dev/shm"}


def test_the_temporary_folder_is_empty_private_and_bounded(script, needs_sandbox, open_launcher):
    source = """
    import tempfile
    folder = tempfile.gettempdir()
    print(os.listdir(folder))
    try:
        open(f"{folder}/notes", "wb").write(bytes(3 << 20))
    except OSError as error:
        print(error.errno)
    """
    launcher = open_launcher(sandbox=True, temp_bytes=2 << 20)
    for _ in range(2):
        assert final_output(start(launcher, script(source))) == f"[]\n{errno.ENOSPC}\n"


def test_temporary_files_count_as_memory(script, needs_sandbox, open_launcher):
    source = """
    with open(os.environ["TMPDIR"] + "/hoard", "wb") as file:
        for _ in range(30):
            file.write(bytes(1 << 20))
    held = b"x" * (30 << 20)
    time.sleep(120)
    """
    process = start(open_launcher(sandbox=True, memory_bytes=50 << 20), script(source))
    assert eventually(process.survey).endswith("its limit of 50 MB")


@pytest.mark.parametrize(("sandbox", "outcome"), [(True, "refused"), (False, "done")])
def test_memory_that_no_survey_would_see_is_refused(
    script, needs_sandbox, open_launcher, sandbox, outcome
):
    assert attempts(open_launcher(sandbox=sandbox), script, "attempt(os.memfd_create, 'x')") == [
        outcome
    ]


def test_a_bot_can_use_a_pool_of_processes_and_copy_files(script, sandboxed):
    source = """
    import multiprocessing, shutil
    shutil.copy("main.py", os.environ["TMPDIR"])
    with multiprocessing.get_context("fork").Pool(2) as pool:
        print(pool.map(abs, [-1, -2]))
    """
    assert final_output(start(sandboxed, script(source))) == "[1, 2]\n"


def test_a_plug_in_on_pythonpath_is_shown_without_its_neighbours(
    needs_sandbox, open_launcher, tmp_path, monkeypatch
):
    game = (CHECKOUT / "examples/kuhn-poker/kuhn_poker/__init__.py").read_text("utf-8")
    files = {
        "side_game.py": "from side_rules import KuhnPoker\nclass Side(KuhnPoker): name = 'side'",
        "side_rules.py": game.encode(),
        "side-1.dist-info/METADATA": "Name: side\nVersion: 1",
        "side-1.dist-info/entry_points.txt": "[arena.games]\nside = side_game:Side",
        "arena.db": "",
        "rival.py": "",
    }
    monkeypatch.syspath_prepend(write(tmp_path, files))
    monkeypatch.setattr(registry, "_plugins", registry._plugins.__wrapped__)  # It has a cache.
    bot = f"import os, side_game\nprint(*sorted(os.listdir({str(tmp_path)!r})))\nos._exit(0)"
    process = start(open_launcher("side", sandbox=True), snapshot_of({"bot.py": bot}))
    assert final_output(process).split() == ["side-1.dist-info", "side_game.py", "side_rules.py"]


AS_A_USER = '''
import json, os, psutil, sys
from arena.bots.process.launcher import Launcher
from arena.bots.sandbox.limits import Limits
from tests.bots.projects import eventually, output_until, snapshot_of, start

bot = f"""
import numpy, os, signal, time
print(numpy.ones(3) @ numpy.ones(3), [os.path.exists(file) for file in {sys.argv[1:]}])
if not os.fork():
    os.setsid()
    open(os.environ["TMPDIR"] + "/hoard", "wb").write(bytes(20 << 20))
    print("ready")
time.sleep(120)
"""
with Launcher(Limits(sandbox=True, memory_bytes=256 << 20), "perudo") as launcher:
    process = start(launcher, snapshot_of({"bot.py": bot}))
    output = output_until(process, "ready")
    excess, memory_bytes = process.survey(), process.memory_bytes
    assert "arena.bots.process.fork_server" in psutil.Process(process.pid).cmdline()
    os.kill(process.pid, 15)
    print(json.dumps([os.getuid(), output, excess, memory_bytes, eventually(process.exit_reason)]))
'''


@pytest.fixture
def public_folder():
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def as_an_ordinary_user(command, **options):
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.getuid() == 0 else {}
    return subprocess.run(command, capture_output=True, text=True, **user, **options)


def python_for_an_ordinary_user():
    for python in (sys._base_executable, "/usr/bin/python{}.{}".format(*sys.version_info)):
        if as_an_ordinary_user(["test", "-x", python]).returncode == 0:
            return python
    return pytest.skip("No Python of this version can be run by an ordinary user.")


def link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy(source, target)


def install_editable(project, checkout):
    """Make `project` a virtual environment that takes Arena from a copy of the checkout."""
    venv = [python_for_an_ordinary_user(), "-m", "venv", "--without-pip", project]
    subprocess.run(venv, check=True)
    site = next(project.glob("lib/*/site-packages"))
    ours = Path(find_spec("grpc").origin).parents[1]
    for name in (
        "grpc",
        "google",
        "psutil",
        "packaging",
        "numpy",
        "numpy.libs",
    ):
        if (ours / name).exists():
            shutil.copytree(ours / name, site / name, copy_function=link_or_copy)
    shutil.copy(ours / "typing_extensions.py", site)
    for name in ("arena", "sdk", "tests/bots"):
        shutil.copytree(CHECKOUT / name, checkout / name, ignore=shutil.ignore_patterns("*.pyc"))
    (site / "arena.pth").write_text(f"{checkout}\n{checkout / 'sdk'}\n")


BOTH_KINDS = """
import psutil, sys
from arena.bots.process.launcher import Launcher
from arena.bots.sandbox.limits import Limits
from tests.bots.projects import output_until, snapshot_of, start

bot = snapshot_of({"bot.py": f"import os, time{sys.argv[1]}"})
with Launcher(Limits(sandbox=True), "perudo") as launcher:
    for may_fork in (False, True):
        launcher._may_fork = may_fork
        process = start(launcher, bot)
        print(output_until(process, "uts:").splitlines()[0])
        words = psutil.Process(process.pid).cmdline()
        assert ("arena.bots.process.fork_server" in words) == may_fork
"""


def test_an_ordinary_users_fork_is_confined_alike_too(needs_sandbox, public_folder):
    project = public_folder / "project"
    install_editable(project, public_folder / "checkout")
    command = [project / "bin/python", "-c", BOTH_KINDS, CONFINEMENT]
    done = as_an_ordinary_user(command, cwd=project, env={"PATH": os.environ["PATH"]})
    assert done.returncode == 0, done.stderr
    cold, forked = map(json.loads, done.stdout.splitlines())
    assert forked == cold


def test_an_ordinary_user_runs_numpy_from_a_project_that_is_its_own_venv(
    needs_sandbox, public_folder
):
    project, checkout = public_folder / "my projéct", public_folder / "checkout"
    install_editable(project, checkout)
    secrets = [project / "arena.db", project / "rival.py", checkout / "arena.db"]
    for file in secrets:
        file.touch()
    done = as_an_ordinary_user(
        [project / "bin/python", "-c", AS_A_USER, *secrets],
        cwd=project,
        env={"PATH": os.environ["PATH"], "ARENA_CACHE": str(project / "arena.db")},
    )
    assert done.returncode == 0, done.stderr
    uid, output, excess, memory_bytes, reason = json.loads(done.stdout)
    assert uid != 0
    assert output == "3.0 [False, False, False]\nready\n"
    assert (excess, reason) == (None, "was killed by SIGTERM")
    assert memory_bytes > 40 << 20
