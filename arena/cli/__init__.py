"""The command line: parse, call, print."""

import gc
import os
import signal
import sys
import time
from typing import NoReturn

from arena.errors import ArenaError, InputError

INTERRUPTED = 130


def main() -> NoReturn:
    """Run a command, and turn every way in which it can end into an exit status."""
    began = time.monotonic()  # For --max-time: on a busy machine the imports take seconds.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")  # On macOS it chatters at every fork.
    # While bots fill the cores, numpy's threads wait for one another and a fit takes far longer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)  # Or a short command spends a tenth of its time scanning its imports.
    try:
        # Imported here, so that an early Ctrl-C is caught and worker processes need not pay for it.
        from arena.cli.app import app
        from arena.cli.render.output import prepare_streams

        prepare_streams()
        try:
            app(prog_name="arena", obj=began)
        finally:
            gc.freeze()  # Or the imports are scanned and taken apart on the way out.
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        _discard_output()
        sys.exit(1)
    except Exception as error:
        _report(error)
        _discard_output()
        sys.exit(2 if isinstance(error, InputError) else 1)
    sys.exit(0)


def _report(error: Exception) -> None:
    from arena.cli.render.output import print_error

    if os.environ.get("ARENA_DEBUG") == "1":
        sys.excepthook(type(error), error, error.__traceback__)
    if isinstance(error, ArenaError):
        print_error(str(error))
    elif isinstance(error, OSError) and error.strerror:
        print_error(f"{error.strerror}{f': {error.filename}' if error.filename else ''}.")
    else:
        print_error(
            f"Arena failed unexpectedly ({type(error).__name__}: {error}). "
            "To see where, run the command again with ARENA_DEBUG=1."
        )


def _discard_output() -> None:
    """Keep Python from complaining, as it exits, of output that could not be written."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
