"""Where other systems differ from Debian, as far as that can be shown here."""

import mimetypes
import os
import shutil
import subprocess
import sys

from arena.bots.process.base import describe_exit
from arena.bots.source import requirements
from arena.cli.render.output import command
from tests.bots.projects import write
from tests.cli.running import arena
from tests.hosting.competitions import needs_sandbox
from tests.web.seasons import site_over

OLD_BWRAP = """#!/bin/sh
case " $* " in *" --help "*) echo usage; exit;; *" --size "*) exit 1;; esac
exec {} "$@"
"""


def faults(folder, line, env, *flags):
    needs_sandbox()
    source = f"import ctypes, getpass\nfrom arena_sdk import Bot\n{line}\nclass Mine(Bot):\n"
    write(folder, {"mine.py": f"{source}    def act(self, turn): return turn.legal_actions[0]"})
    table = ("--game", "perudo", "--players", 2, "--option", "lives=1", "--matches", 2)
    words = ("tournament", "mine.py", *table, "--workers", 1, "--sandbox", "on", "--json", *flags)
    return [each["reason"] for each in arena(*words, cwd=folder, env=env).json["faults"]]


def test_a_bubblewrap_without_sizes_works_and_memory_bounds_the_temporary_files(tmp_path):
    write(tmp_path, {"bin/bwrap": OLD_BWRAP.format(shutil.which("bwrap"))})
    (tmp_path / "bin/bwrap").chmod(0o755)
    env = {"PATH": f"{tmp_path / 'bin'}:{os.environ['PATH']}"}
    assert faults(tmp_path, "", env) == []
    greedy = "for n in range(100): open(f'/dev/shm/{n}', 'wb').write(bytes(1 << 20))"
    assert "its limit of 64 MB" in faults(tmp_path, greedy, env, "--memory", "64MB")[0]


def test_a_bot_has_a_user_name_and_the_libraries_on_the_path_but_nothing_beside_them(tmp_path):
    folder = write(tmp_path / "native", {"secret.txt": "", "own.c": "int seven() { return 7; }"})
    subprocess.run(["cc", "-shared", "-o", "libown.so", "own.c"], cwd=folder, check=True)
    line = (
        "import os; assert getpass.getuser() and ctypes.CDLL('libown.so').seven() == 7\n"
        f"assert os.listdir({str(folder)!r}) == ['libown.so']"
    )
    assert faults(tmp_path, line, {"LD_LIBRARY_PATH": str(folder)}) == []


def test_scripts_are_served_as_scripts_whatever_the_registry_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with site_over(tmp_path / "none.db") as client:
        assert "javascript" in client.get("/static/replay/main.js").headers["content-type"]


def test_a_file_gets_utf8_whatever_the_code_page(tmp_path):
    write(tmp_path, {"games.csv": "winner,loser\nŁukasz,b\n"})
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    assert "Łukasz" in arena("rate", "games.csv", "--csv", cwd=tmp_path, env=narrow).out


def test_on_windows_a_hint_has_double_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    hint = command("compare", r"C:\bots\a.py", "my bot\\", "b@2:x=1,y=2", "a&b")
    assert hint == r'arena compare C:\bots\a.py "my bot\\" "b@2:x=1,y=2" "a&b"'


def test_a_windows_crash_is_put_into_words():
    assert describe_exit(3221225477) == "crashed with status 0xC0000005 (an access violation)"


def test_uv_is_told_of_pips_index_and_of_the_projects_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"uv.toml": ""}))
    ours = {"PIP_INDEX_URL": "http://localhost/simple", "PIP_FIND_LINKS": "a b"}
    monkeypatch.setattr(os, "environ", ours)
    assert list(requirements._index()) == [
        *("--index-url=http://localhost/simple", "--find-links=a", "--find-links=b"),
        f"--config-file={tmp_path / 'uv.toml'}",
    ]
