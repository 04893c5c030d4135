import pickle
import subprocess
import sys

import pytest

from arena.bots.source.manifest import Manifest, read_manifest
from arena.bots.source.snapshot import pack
from arena.errors import InputError


def test_a_folder_with_bot_py_needs_no_manifest():
    assert read_manifest({"bot.py": b""}) == Manifest("bot.py")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("command", ['["node", "my bôt.js"]', "\"node 'my bôt.js'\""])
def test_a_command_is_a_list_or_a_line_however_the_file_is_saved(command, encoding):
    text = f'command = {command}\r\ngame = "perudo"\r\n'
    manifest = read_manifest({"bot.toml": text.encode(encoding)})
    assert manifest == Manifest(None, ("node", "my bôt.js"), "perudo")


def test_requirements_come_from_both_files_without_arena_itself():
    listed = "# mine\r\nscipy >= 1.11  # why\r\n\r\nArena_Tournament\r\n".encode("utf-16")
    files = {"bot.py": b"", "bot.toml": b'requirements = ["numpy"]', "requirements.txt": listed}
    assert read_manifest(files).requirements == ("numpy", "scipy>=1.11")


@pytest.mark.parametrize(
    "line",
    [
        *["arena-tournament @ file:///home/me/arena", "arena-tournament[learn]>=0.1"],
        *["-e git+https://example.org/arena@1a2b#egg=arena_tournament", "arena_sdk==1", "arena"],
    ],
)
def test_arena_is_not_installed_again_however_it_is_listed(line):
    files = {"bot.py": b"", "requirements.txt": f"{line}\narena-maps\xa0>= 2\narenas".encode()}
    assert read_manifest(files).requirements == ("arena-maps>=2", "arenas")


def test_a_list_with_hashes_is_refused_for_its_hashes():
    listed = b"six==1.16.0 \\\r\n    --hash=sha256:8abb\r\n"
    with pytest.raises(InputError, match=r"In requirements.txt.*without hashes"):
        read_manifest({"bot.py": b"", "requirements.txt": listed})


@pytest.mark.parametrize(
    "line",
    [
        *["--no-binary :all:", "-e .", "-r other.txt", "numpy --pre", ".", "./local", "/x"],
        *["x.tar.gz", "x-1-py3-none-any.whl", "x @ file:///x", "git+file:///x", "${NAME}"],
    ],
)
def test_a_requirement_cannot_be_an_option_a_url_or_a_path(line):
    with pytest.raises(InputError, match="is not allowed"):
        read_manifest({"bot.py": b"", "requirements.txt": line.encode()})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("comand = 'x'", "Did you mean command"),
        ("command = node bot.js", "line 1"),
        ("command = []", "must name a program"),
        ("command = [1]", "list of texts"),
        ('command = "a \'b"', "cannot be read"),
        ("command = 'x'\nmain = 'bot.py'", "Keep one"),
        ("main = '../other.py'", "There is no ../other.py"),
        ("game = 3", "must be text"),
        ("requirements = 'numpy'", "list of texts"),
    ],
)
def test_a_faulty_manifest_is_bad_input(text, complaint):
    with pytest.raises(InputError, match=complaint):
        read_manifest({"bot.py": b"", "bot.toml": text.encode()})


def test_a_worker_learns_a_manifest_without_the_libraries_that_read_it():
    worker = """
import pickle, sys, arena.workers.local, arena.bots.process.launcher
print(pickle.load(sys.stdin.buffer).manifest.command, {"pydantic", "chardet"} & set(sys.modules))
"""
    sent = pickle.dumps(pack({"bot.toml": b'command = "node bot.js"'}))
    said = subprocess.check_output([sys.executable, "-c", worker], input=sent)
    assert said.strip() == b"('node', 'bot.js') set()"


def test_a_main_in_another_language_is_told_to_be_a_command():
    with pytest.raises(InputError, match="needs a command instead"):
        read_manifest({"bot.js": b"", "bot.toml": b'main = "bot.js"'})
