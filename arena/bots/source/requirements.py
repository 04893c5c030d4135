"""Installing a bot's Python requirements, once, into a cached folder of their own."""

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from arena.errors import ArenaError, InputError
from arena.text import listed, printable

_TIMEOUT_S = 1800


def installed(requirements: Sequence[str], cache: Path) -> Path:
    """Return the folder that holds these packages, installing them if nobody has yet.

    The folder appears whole or not at all, so several processes may ask at once.
    """
    key = repr((sorted(requirements), sys.implementation.cache_tag, sysconfig.get_platform()))
    folder = cache / hashlib.sha256(key.encode()).hexdigest()[:24]
    if folder.is_dir():
        return folder
    with tempfile.TemporaryDirectory(prefix="draft-", dir=cache) as workplace:
        draft = Path(workplace, "packages")
        draft.mkdir()
        _install(requirements, draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another process got there first.
                raise
    return folder


def _install(requirements: Sequence[str], target: Path) -> None:
    # Wheels only: installing from source would run a stranger's build script, unconfined.
    options = ["--only-binary", ":all:", "--target", str(target), "--quiet"]
    try:
        done = subprocess.run(
            [*installer(), *options, "--", *requirements],
            cwd=target.parent,
            env={**os.environ, "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_S,
        )
    except subprocess.TimeoutExpired as error:
        raise ArenaError(f"Installing {listed(requirements)} took over half an hour.") from error
    if done.returncode:
        said = printable(done.stderr.decode(errors="replace").strip()[-1000:])
        failure = printable(f"Cannot install {listed(requirements)}.")
        if "No space left" in said:
            raise ArenaError(f"{failure} The disk is full.")
        raise InputError(
            f"{failure} Check the spelling, the network, and that each has a wheel for this "
            "Python: nothing is built from source. If the list came from pip freeze, keep only "
            f"what the bot imports. The installer said:\n{said}"
        )


def _index() -> Iterator[str]:
    """uv reads neither pip's variables nor, from the folder where it is run, the user's uv.toml."""
    for name in ("index-url", "extra-index-url", "find-links"):
        variable = name.upper().replace("-", "_")
        if f"UV_{variable}" not in os.environ:
            yield from (f"--{name}={each}" for each in os.getenv(f"PIP_{variable}", "").split())
    if os.getenv("PIP_NO_INDEX", "0").lower() in ("1", "true", "yes", "on"):
        yield "--no-index"
    nearby = (folder / "uv.toml" for folder in (Path.cwd(), *Path.cwd().parents))
    if "UV_CONFIG_FILE" not in os.environ and (config := next(filter(Path.is_file, nearby), None)):
        yield f"--config-file={config}"


def installer() -> list[str]:
    if importlib.util.find_spec("pip") is not None:
        quietly = ["--no-input", "--disable-pip-version-check", "--no-warn-conflicts"]
        return [sys.executable, "-P", "-m", "pip", "install", *quietly]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--python", sys.executable, "--compile-bytecode", *_index()]
    raise ArenaError(
        "A bot has requirements, and installing them needs pip or uv. To get pip, run: "
        f"{sys.executable} -m ensurepip"
    )
