"""A real PostgreSQL server in a temporary folder, listening only on a unix socket there."""

import itertools
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pytest

USER = "arena"
PASSWORD = "sesame-2468"
_QUICK = ("fsync=off", "full_page_writes=off", "shared_buffers=32MB", "listen_addresses=")


class Server:
    def __init__(self, folder):
        self.folder = folder
        self._numbers = itertools.count(1)

    def url(self, name, password=PASSWORD):
        return f"postgresql://{USER}:{password}@/{name}?host={quote(str(self.folder), safe='')}"

    def run(self, statement):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def database(self, template="template0"):
        """Yield the name of a new database."""
        name = f"test_{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield name
        finally:
            self.run(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running_server():
    pytest.importorskip("psycopg", reason="PostgreSQL's driver, psycopg, is not installed")
    programs = _programs()
    # Not under pytest's own folder: that is private to its user, and too long for a socket.
    with tempfile.TemporaryDirectory(prefix="arena-pg-") as name:
        folder = Path(name)
        (folder / "password").write_text(PASSWORD)
        owner = _owner(folder)
        initdb = [programs / "initdb", "data", "-U", USER, "-A", "password", "--pwfile=password"]
        initdb += ["--no-sync", "--no-locale", "-E", "UTF8"]
        subprocess.run(initdb, cwd=folder, check=True, stdout=subprocess.DEVNULL, **owner)
        start = [programs / "postgres", "-D", "data", "-k", folder, *(f"--{x}" for x in _QUICK)]
        with (
            (folder / "log").open("w") as log,
            subprocess.Popen(start, cwd=folder, stderr=log, **owner) as process,
        ):
            try:
                yield _when_ready(Server(folder), process)
            finally:
                process.send_signal(3)  # SIGQUIT stops it without waiting for clients.


def _programs():
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (packaged and packaged[-1])
    if not initdb:
        pytest.skip("PostgreSQL's server is not installed (no initdb)")
    return Path(initdb).resolve().parent


def _owner(folder):
    """PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


def _when_ready(server, process):
    import psycopg

    while process.poll() is None:
        try:
            server.run("SELECT 1")
            return server
        except psycopg.OperationalError:
            time.sleep(0.05)
    raise RuntimeError(f"PostgreSQL did not start: {(server.folder / 'log').read_text()}")
