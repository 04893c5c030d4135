"""Generate the protobuf stubs from proto/, or with --check see that they are up to date."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
STUBS = Path("arena/protocol/v1")


def generate(target: Path) -> dict[str, bytes]:
    sources = sorted(str(path) for path in (ROOT / "proto" / STUBS).glob("*.proto"))
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{ROOT / 'proto'}"]
    subprocess.run([*protoc, f"--python_out={target}", f"--pyi_out={target}", *sources], check=True)
    return read(target)


def read(root: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in (root / STUBS).glob("*_pb2.py*")}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fresh = generate(Path(scratch))
    committed = read(ROOT)
    stale = sorted(name for name in fresh | committed if fresh.get(name) != committed.get(name))
    if stale and "--check" in sys.argv:
        sys.exit(f"These stubs do not match proto/; run `make stubs`: {', '.join(stale)}")
    for name in stale:
        if name in fresh:
            (ROOT / STUBS / name).write_bytes(fresh[name])
        else:
            (ROOT / STUBS / name).unlink()


if __name__ == "__main__":
    main()
