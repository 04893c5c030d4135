"""A bot's build command. The greedy ones are bounded."""

import socket

import pytest

from arena.bots.process import building
from arena.bots.sandbox.limits import Limits
from arena.bots.source.snapshot import pack
from arena.errors import InputError


def source(script, build="python build.py", **more):
    settings = f'build = "{build}"\ncommand = "./made"\nprotocol = "json"'
    files = {"bot.toml": settings, "build.py": script, **more}
    return pack({name: text.encode() for name, text in files.items()})


def test_it_runs_once_for_each_version(mode, open_launcher):
    script = "import os; open('made', 'w').write(os.urandom(8).hex())"

    def made(snapshot):
        return (open_launcher(sandbox=mode == "sandbox").folder_of(snapshot) / "made").read_text()

    assert made(source(script)) == made(source(script)) != made(source(script + " "))


def test_a_script_in_the_folder_can_build_a_program(launcher):
    script = "#!/bin/sh\necho 'int main() {}' | g++ -xc++ -o made -\n"
    folder = launcher.folder_of(source("", "./go", go=script))
    assert (folder / "made").stat().st_mode & 0o100


def test_a_compilers_errors_come_whole(launcher):
    code = "".join(f"int f{n}() {{ return wrong{n}; }}\n" for n in range(60))
    with pytest.raises(InputError) as failure:
        launcher.prepare(source("", "g++ -c bot.cpp", **{"bot.cpp": code}))
    assert all(f"bot.cpp:{n + 1}:" in str(failure.value) for n in range(60))


def test_a_missing_compiler_is_named_with_how_to_get_it(open_launcher, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"needs javac, for Java, .* apt install default-jdk"):
        open_launcher().prepare(source("", "javac Bot.java"))


def test_a_sandboxed_build_reaches_no_network_and_no_file_outside(sandboxed, tmp_path):
    (secret := tmp_path / "secret").write_text("the secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        script = (
            "import os, socket\n"
            f"refused = socket.socket().connect_ex({listener.getsockname()!r})\n"
            f"os.symlink({str(secret)!r}, 'link')\n"
            f"open('made', 'w').write(repr((bool(refused), os.path.exists({str(secret)!r}))))"
        )
        folder = sandboxed.folder_of(source(script))
    assert (folder / "made").read_text() == "(True, False)"
    assert not (folder / "link").is_symlink() and not (folder / "link").exists()


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("import time; time.sleep(200)", "took over its limit of 3 s"),
        ("import time; held = b'x' * (300 << 20); time.sleep(200)", "memory"),
        ("open('made', 'w').truncate(140 << 20)", "left files over the limit of 100 MB"),
        ("open('made', 'w').truncate(101 << 20)", "over the limit of 100 MB. The largest: made"),
    ],
)
def test_a_greedy_build_is_stopped(sandboxed, monkeypatch, script, reason):
    monkeypatch.setattr(building, "BUILD_TIME_S", 3 if "3 s" in reason else 100)
    monkeypatch.setattr(building, "_LIMITS", Limits(memory_bytes=200 << 20))
    with pytest.raises(InputError, match=reason):
        sandboxed.prepare(source(script))
