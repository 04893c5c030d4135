"""Writing a static site into a folder that may also hold the user's own files."""

import hashlib
import json
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from arena.errors import InputError

MANIFEST = ".arena-site.json"
"""Lists the files that we wrote, each with the hashes that it may have."""


def check_folder(folder: Path) -> None:
    """Refuse, before the pages are made, a place that can never hold them."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"{nearest} is not a folder. Name a folder for the site, such as public.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"Cannot write in {nearest}. Name another folder for the site.")


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace or remove only files that an earlier run wrote and nobody has changed since."""
    earlier = _read_manifest(folder)
    hashes = {name: [_hash(content)] for name, content in files.items()}
    ours = {
        name: sorted({*earlier.get(name, ()), *hashes.get(name, ())}) for name in earlier | hashes
    }
    for name in files:
        if obstacle := _obstacle(folder, name, ours[name]):
            raise InputError(
                f"{obstacle} is in the way: arena site did not write it, or it has been changed "
                "since. Nothing was written. Move it, or name another folder."
            )
    # Listing the old and the new first means that an interrupted run can simply be repeated.
    _write(folder / MANIFEST, json.dumps(ours).encode())
    for name, content in files.items():
        _write(folder / name, content)
    for name in earlier.keys() - files.keys():
        if os.path.lexists(folder / name) and not _obstacle(folder, name, earlier[name]):
            _remove(folder, name)
    _write(folder / MANIFEST, json.dumps(hashes, indent=0, sort_keys=True).encode())


def _read_manifest(folder: Path) -> dict[str, list[str]]:
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return {}
    with suppress(ValueError, AttributeError, TypeError, IsADirectoryError):
        listed = json.loads(path.read_bytes())
        if all(map(_stays_inside, listed.keys())):
            return {name: list(map(str, hashes)) for name, hashes in listed.items()}
    raise InputError(f"{path} is not a list that arena site wrote. Name another folder.")


def _stays_inside(name: str) -> bool:
    path = Path(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts


def _obstacle(folder: Path, name: str, hashes: list[str]) -> Path | None:
    """Return whatever of the user's lies at this path or on the way to it. Links are theirs."""
    for parent in reversed(PurePosixPath(name).parents[:-1]):
        if (step := folder / parent).is_symlink() or step.is_file():
            return step
    path = folder / name
    if not os.path.lexists(path):
        return None
    is_ours = not path.is_symlink() and path.is_file() and _hash(path.read_bytes()) in hashes
    return None if is_ours else path


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{secrets.token_hex(8)}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    for parent in PurePosixPath(name).parents[:-1]:
        with suppress(OSError):  # It still holds something.
            (folder / parent).rmdir()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
