"""The servers and tokens that `arena login` remembers, in a file that only the user can read."""

import json
import os
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from arena.errors import InputError

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")


def server_address(given: str) -> str:
    """Return a server's URL in its one spelling."""
    try:
        parts = urlsplit(given.strip())
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or parts.username or not given.strip().isprintable() or " " in given.strip():
        # Not quoted, since it may be a token in the wrong place.
        raise InputError("Give the server as a URL, such as https://arena.example.org")
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def is_exposed(server: str) -> bool:
    """Say whether a token would cross a network in the clear."""
    parts = urlsplit(server)
    return parts.scheme == "http" and parts.hostname not in LOCAL_HOSTS


def logins_file() -> Path:
    home = os.environ.get("APPDATA" if sys.platform == "win32" else "XDG_CONFIG_HOME")
    return Path(home or Path.home() / ".config", "arena", "logins.json")


def load_logins() -> dict[str, str]:
    """Return the token for each server, the latest login last."""
    file = logins_file()
    try:
        logins = json.loads(file.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        logins = None
    if not (isinstance(logins, dict) and all(isinstance(each, str) for each in logins.values())):
        raise InputError(f"{file} is damaged. Delete it, and run arena login again.")
    return logins


def save_login(server: str, token: str | None) -> None:
    """Remember a token, or with None forget the server."""
    logins = {known: its for known, its in load_logins().items() if known != server}
    file = logins_file()
    file.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=file.parent)  # It is private from the start.
    with os.fdopen(handle, "w") as opened:
        json.dump(logins | ({server: token} if token else {}), opened, indent=2)
    Path(draft).replace(file)
