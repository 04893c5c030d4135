"""Bots made of a few lines of source, and patient ways to watch their processes."""

import textwrap
import time
import zipfile

from arena.bots.source.snapshot import pack

BOT = """
from arena_sdk import Bot

class Mine(Bot):
    def act(self, turn):
        return turn.legal_actions[0]
"""


def write(folder, files):
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(as_bytes(content))
    return folder


def as_bytes(content):
    return content if isinstance(content, bytes) else textwrap.dedent(content).encode()


def snapshot_of(files):
    return pack({name: as_bytes(content) for name, content in files.items()})


def script(source, files=()):
    """A bot that is any Python program. It runs as a command, so its process is no fork."""
    main = "import os, signal, sys, time\n" + textwrap.dedent(source)
    return snapshot_of({"bot.toml": 'command = "python main.py"', "main.py": main, **dict(files)})


def forked_script(source):
    """The same as a Python bot that does it all on import. On Linux its process is a fork."""
    main = f"import os, signal, sys, time\n{textwrap.dedent(source)}\nos._exit(0)"
    return snapshot_of({"bot.toml": 'main = "main.py"', "main.py": main})


def start(launcher, snapshot):
    """Launch a bot that is not expected to dial. A plain file stands where the socket would."""
    place = launcher.private_dir / "referee"
    place.touch()
    return launcher.launch(snapshot, f"unix:{place}", "the-token")


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return result


def output_until(process, words):
    output = bytearray()

    def has_come():
        reason = process.exit_reason()
        output.extend(process.read_output())
        assert words.encode() in output or not reason, f"It {reason}: {output.decode()}"
        return words.encode() in output

    eventually(has_come)
    return output.decode()


def final_output(process):
    eventually(process.exit_reason)
    process.kill()
    return process.read_output().decode()


def stock_shelf(tmp_path, monkeypatch, versions=("1.0",)):
    """Make a folder of packages, which is the only place where the installer may look."""
    (folder := tmp_path / "shelf").mkdir()
    for installer in ("PIP", "UV"):
        monkeypatch.setenv(f"{installer}_FIND_LINKS", str(folder))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "installer"))
    for version in versions:
        with zipfile.ZipFile(folder / f"tiny_odds-{version}-py3-none-any.whl", "w") as wheel:
            wheel.writestr("tiny_odds.py", "ODDS = 42")
            about = f"tiny_odds-{version}.dist-info"
            metadata = f"Metadata-Version: 2.1\nName: tiny-odds\nVersion: {version}"
            wheel.writestr(f"{about}/METADATA", metadata)
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{about}/RECORD", "")
    return folder
