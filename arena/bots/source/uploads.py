"""Turning an uploaded zip or Python file, as people really make them, into a bot's snapshot."""

import re
import unicodedata
from contextlib import suppress

from pathspec import GitIgnoreSpec

from arena.bots.source.collecting import NEVER_WANTED
from arena.bots.source.manifest import DEFAULT_MAIN, MANIFEST, manifest_for, read_manifest
from arena.bots.source.prompt import PROMPT_FILE
from arena.bots.source.snapshot import Snapshot, pack, unpack
from arena.errors import InputError
from arena.text import listed, printable

_LITTER = GitIgnoreSpec.from_lines([*NEVER_WANTED, "._*", "desktop.ini", "venv/"])
_DEEPEST_WRAPPING = 4


def read_upload(
    content: bytes, file_name: str, *, requirements_allowed: bool, prompts_allowed: bool = False
) -> Snapshot:
    """Raise InputError for what is no bot. Nothing is written to disk, and nothing is run."""
    files = _unwrapped(unpack(content, _path_of)) if content[:2] == b"PK" else None
    if files is None and prompts_allowed and file_name.lower().endswith((".md", ".txt")):
        files = {PROMPT_FILE: content, MANIFEST: b"[prompt]\n"}
    if files is None:
        files = {_script_name(file_name): content}
    if not files.keys() & {DEFAULT_MAIN, MANIFEST}:
        files[MANIFEST] = manifest_for(_only_script(files))
    requirements = read_manifest(files).requirements
    if requirements and not requirements_allowed:
        raise InputError(
            f"This competition installs no packages, and the bot asks for {listed(requirements)}. "
            "Take its requirements out."
        )
    return pack(files)


def _script_name(file_name: str) -> str:
    name = unicodedata.normalize("NFC", re.split(r"[/\\]", file_name)[-1])
    if not name.lower().endswith(".py"):
        raise InputError(
            f"{name[:80] or 'The upload'} is neither a zip archive nor a Python file. "
            "Send one .py file, or a .zip of the bot's folder."
        )
    return name


def _path_of(name: str) -> str | None:
    # macOS writes names in UTF-8 without saying so, and they then read as code page 437.
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    path = unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")
    return None if not path or _LITTER.match_file(path) else path


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Take off the folders that hold everything, as "Compress" and "Send to" make them."""
    for _ in range(_DEEPEST_WRAPPING):
        tops = {path.partition("/")[:2] for path in files}
        if len(tops) != 1 or not tops.pop()[1]:
            break
        files = {path.partition("/")[2]: content for path, content in files.items()}
    return files


def _only_script(files: dict[str, bytes]) -> str:
    scripts = sorted(path for path in files if path.lower().endswith(".py") and "/" not in path)
    if len(scripts) == 1:
        return scripts[0]
    found = f"has {printable(listed(scripts[:5]))}" if scripts else "has no Python file"
    raise InputError(
        f"At its top the archive {found}, so it is not clear what to run. Call the bot's file "
        f'{DEFAULT_MAIN}, or add a {MANIFEST} that says main = "mybot.py".'
    )
