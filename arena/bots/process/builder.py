"""The program that runs a bot's build command, under the build's limits.

Usage: builder PROGRAM ARGUMENT...

It builds in a copy of the working directory, and writes that copy to standard output as a zip
archive. So a sandboxed build needs no writable folder of the host's, and cannot fill a disk.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path


def main(command: list[str]) -> None:
    folder = Path(tempfile.gettempdir(), "bot")
    for file in filter(Path.is_file, Path().rglob("*")):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).touch(file.stat().st_mode)  # The sandbox may ignore a later chmod.
        shutil.copyfile(file, folder / file)
    os.chdir(folder)
    try:
        status = subprocess.call(command, stdout=sys.stderr)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}.")
    if status:
        sys.exit(status if status > 0 else f"{command[0]} was killed by signal {-status}.")
    with zipfile.ZipFile(sys.stdout.buffer, "w", strict_timestamps=False) as archive:
        for file in filter(Path.is_file, Path().rglob("*")):
            archive.write(file)


if __name__ == "__main__":
    main(sys.argv[1:])
