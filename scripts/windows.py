"""Take an author from `bot new` to `submit` with Windows' Python, under Wine.

Run it as `make test-windows`. On Debian it needs micromamba, and
`apt install wine wine64 binutils-mingw-w64-x86-64`. Wine is not Windows, and its timings mean
nothing. The competition's server runs on Linux, as it must.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent

_PINNED = ("colorama", "numpy==1.26.4")
"""pip would leave the first out, since it judges markers by Linux. numpy 2 aborts under Wine."""
_ARENA = r"C:\venv\Scripts\arena.exe"
_TABLE = "--game perudo --players 2 --option lives=2 --move-time 20s --start-time 120s"
_CONFIG = "closes = 2999-01-01 00:00:00\nworkers = 1\n[games.perudo]\nplayers = 2\n"
_ON_LINES = """import sys
for turn in sys.stdin:
    print('{"action": 0}', flush=True)
"""


def main() -> None:
    prefix = Path(sys.argv[1]).absolute()
    for program in ("wine", "x86_64-w64-mingw32-ld", "micromamba"):
        if shutil.which(program) is None:
            sys.exit(f"There is no {program}.\n\n{__doc__}")
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES="winedbg.exe=d")
    os.environ.pop("ARENA_DB", None)
    prefix.mkdir(exist_ok=True)
    try:
        # Started by a later command, Wine's own processes would hold that one's pipes open.
        for command in (["wineserver", "--persistent"], ["wine", "wineboot", "--init"]):
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        if not (prefix / "drive_c/venv/Scripts/pip.exe").exists():
            _set_up(prefix)
        _install()
        with tempfile.TemporaryDirectory(prefix="Łukasz's bots ", dir=prefix / "drive_c") as home:
            _be_an_author(Path(home))
    finally:
        subprocess.run(["wineserver", "--kill"])  # That of this prefix alone.
    print("Every step passed.")


def _run(*words: object, cwd: Path = ROOT, typed: str = "") -> str:
    command = list(map(str, words))
    done = subprocess.run(command, cwd=cwd, input=typed.encode(), capture_output=True, timeout=900)
    out, errors = (each.decode(errors="replace") for each in (done.stdout, done.stderr))
    if done.returncode or "Traceback" in errors:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}:\n{out}{errors}")
    return out


def _set_up(prefix: Path) -> None:
    _run("wine", "winecfg", "-v", "win10")
    python = ("--platform", "win-64", "--channel", "conda-forge", "python=3.11")
    _run("micromamba", "create", "--yes", "--prefix", prefix / "drive_c/python", *python)
    # Rust's standard library wants a function that Wine 8 has only under an older name.
    (prefix / "forward.def").write_text(
        "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
    )
    _run("x86_64-w64-mingw32-as", "-o", "nothing.o", os.devnull, cwd=prefix)
    library = ("--shared", "-e", 0, "-o", "drive_c/windows/system32/bcryptprimitives.dll")
    _run("x86_64-w64-mingw32-ld", *library, "nothing.o", "forward.def", cwd=prefix)
    _run("wine", r"C:\python\python.exe", "-m", "venv", r"C:\venv")


def _install() -> None:
    """pip runs on Linux, for Windows. Under Wine it only unpacks."""
    with tempfile.TemporaryDirectory() as scratch:
        wheels, pip = Path(scratch), (sys.executable, "-m", "pip")
        _run(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
        [ours] = wheels.iterdir()
        declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        needed = [each for each in declared["dependencies"] if "sys_platform" not in each]
        target = ("--platform", "win_amd64", "--python-version", "3.11", "--only-binary", ":all:")
        _run(*pip, "download", *target, "--dest", wheels, *needed, *_PINNED)
        install = (r"C:\venv\Scripts\python.exe", "-m", "pip", "install", "--no-index")
        _run("wine", *install, "--find-links", ".", ours.name, *_PINNED, cwd=wheels)
        _run("wine", *install, "--no-deps", "--force-reinstall", ours.name, cwd=wheels)


def _be_an_author(home: Path) -> None:
    def arena(line: str, expected: str, typed: str = "") -> str:
        print(f"arena {line}", flush=True)
        said = _run("wine", _ARENA, *line.split(), cwd=home, typed=typed)
        if not re.search(expected, said):
            sys.exit(f"It should have said {expected!r}, and said:\n{said}")
        return said

    arena("doctor", "wsl --install")
    arena("bot new mybot --game perudo", r"arena tournament --game perudo mybot")
    arena(f"bot check mybot {_TABLE} --json", '"passed": true')
    (home / "lines").mkdir()
    (home / "lines/run.py").write_text(_ON_LINES)
    (home / "lines/bot.toml").write_text('command = "python run.py"\nprotocol = "json"\n')
    shutil.make_archive(str(home / "mybot"), "zip", home, "mybot")
    field = "Łukasz=mybot.zip lines random"
    arena(f"tournament {field} {_TABLE} --matches 6 --workers 2 --json", r'"faults": \[\]')
    arena("leaderboard --game perudo --csv", "Łukasz")
    arena("replay 1", "[♠♥♦♣]")
    arena("bot debug mybot 1 --seat 0 --json", '"fault": null')
    arena(f"compare mybot random {_TABLE} --max-matches 8 --workers 1 --json", r'"faults": \[\]')
    arena(f"play mybot {_TABLE} --seat 0", "suggests(?s:.*)You leave", "hint\n1s\nquit\n")
    arena("export data.npz --json", '"decisions": [1-9]')
    with _serving(["wine", _ARENA, "serve"], home) as url:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        print("arena serve", flush=True)
        script, replay = (
            direct.open(url + p) for p in ("static/replay/main.js", "matches/1/replay.json")
        )
        if "javascript" not in script.headers["Content-Type"] or not json.load(replay)["steps"]:
            sys.exit("The site does not serve a replay.")
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "competition.toml").write_text(_CONFIG)
        native = [sys.executable, "-m", "arena"]
        token = _run(*native, "host", "tokens", "issue", "member-1", cwd=Path(scratch))
        with _serving([*native, "serve", "--config", "competition.toml"], Path(scratch)) as url:
            arena(f"login {url}", "Logged in", token)
            arena("submit mybot", "passed its trial")
            arena(f"login {url} --forget", "holds no token")


@contextmanager
def _serving(command: list[str], folder: Path) -> Iterator[str]:
    with subprocess.Popen(
        [*command, "--port", "0"],
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as server:
        try:
            urls = (re.search(rb"http://\S+", line) for line in server.stdout or ())
            found = next(filter(None, urls), None)
            if not found:
                sys.exit("The site did not start.")
            yield found[0].decode()
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
