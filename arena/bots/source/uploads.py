"""Turning an archive or an uploaded file, as people really make them, into a bot's snapshot."""

import re
from contextlib import suppress

from arena.bots.source.archives import is_archive, members_of
from arena.bots.source.ignoring import IGNORE_FILE, portable, wanted_paths
from arena.bots.source.manifest import (
    DEFAULT_MAIN,
    KAGGLE_MAIN,
    MANIFEST,
    manifest_for,
    read_manifest,
)
from arena.bots.source.prompt import PROMPT_FILE
from arena.bots.source.snapshot import Snapshot, pack, read_members
from arena.errors import InputError
from arena.text import listed, printable
from arena.textfiles.decoding import decode_text

_DEEPEST_WRAPPING = 4
_LONGEST_PATH = 1024
_MOST_IGNORE_BYTES = 32 << 10


def read_upload(
    content: bytes, file_name: str, *, requirements_allowed: bool, prompts_allowed: bool = False
) -> Snapshot:
    """Raise InputError for what is no bot. Nothing is written to disk, and nothing is run."""
    files = _files_in(content) if is_archive(content) else None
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
    name = portable(re.split(r"[/\\]", file_name)[-1])
    if not name.lower().endswith(".py"):
        raise InputError(
            f"{name[:80] or 'The upload'} is neither an archive nor a Python file. "
            "Send one .py file, or a .zip or .tar.gz of the bot's folder."
        )
    return name


def _files_in(archive: bytes) -> dict[str, bytes]:
    """Those that the archive's folder would have as a bot."""
    with members_of(archive) as listed_members:
        members = [each._replace(name=_path_of(each.name)) for each in listed_members]
        members = [each for each in members if each.name[-1:] not in ("", "/")]
        top = _wrapping(wanted_paths([each.name for each in members], environments=False))
        members = [m._replace(name=m.name[len(top) :]) for m in members if m.name.startswith(top)]
        rules = ""
        for each in (each for each in members if each.name == IGNORE_FILE):
            if each.size > _MOST_IGNORE_BYTES:
                raise InputError(f"In an archive, {IGNORE_FILE} may have 32 KB at most.")
            rules = decode_text(each.read(), IGNORE_FILE)[0]
        wanted = set(wanted_paths([each.name for each in members], rules))
        return read_members([each for each in members if each.name in wanted])


def _path_of(name: str) -> str:
    # macOS writes names in UTF-8 without saying so, and they then read as code page 437.
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return portable(name[:_LONGEST_PATH]).replace("\\", "/").removeprefix("./")


def _wrapping(paths: list[str]) -> str:
    """The folders that hold everything, as "Compress" and "Send to" make them."""
    top = ""
    for _ in range(_DEEPEST_WRAPPING):
        folders = {"".join(path[len(top) :].partition("/")[:2]) for path in paths}
        if (
            len(folders) != 1
            or not (folder := folders.pop()).endswith("/")
            or folder in ("/", "../")
        ):
            break
        top += folder
    return top


def _only_script(files: dict[str, bytes]) -> str:
    scripts = sorted(path for path in files if path.lower().endswith(".py") and "/" not in path)
    if len(scripts) == 1 or KAGGLE_MAIN in scripts:
        return KAGGLE_MAIN if KAGGLE_MAIN in scripts else scripts[0]
    found = f"has {printable(listed(scripts[:5]))}" if scripts else "has no Python file"
    raise InputError(
        f"At its top the archive {found}, so it is not clear what to run. Call the bot's file "
        f'{DEFAULT_MAIN}, or add a {MANIFEST} that says main = "mybot.py".'
    )
