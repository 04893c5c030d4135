"""Running `arena connect` on an entrant's machine."""

from contextlib import contextmanager, suppress

import psutil

from tests.cli.running import start_arena
from tests.workers.clusters import Started


@contextmanager
def connected(venue, who, *words):
    log = venue.home(who) / "connect.log"
    with (
        log.open("w") as output,
        start_arena(
            "connect",
            *words,
            cwd=venue.home(who),
            env=venue.home_env(who),
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            yield Started(process, log)
        finally:
            if process.poll() is None:
                for each in (*psutil.Process(process.pid).children(), process):
                    with suppress(psutil.NoSuchProcess):
                        each.kill()
