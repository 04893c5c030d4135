"""`arena protos`."""

from pathlib import Path
from typing import Annotated

from arena.cli.flags import argument
from arena.cli.render.output import say
from arena.resources import shipped
from arena.text import counted


def protos(
    folder: Annotated[Path, argument("FOLDER", "A new or empty folder.")],
) -> None:
    """Write the .proto files, for a bot in another language."""
    from arena.bots.source.snapshot import extract, pack

    root = shipped("proto")
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*.proto")}
    extract(pack(files), folder)
    say(f"Wrote {counted(len(files), 'file')}. Put {folder} on your protobuf tool's import path.")
