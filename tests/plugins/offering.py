"""Offering games through real entry points, without the cost of building a package."""

import os
from pathlib import Path


def offer(folder, sources):
    """Lay out each source's `Offered` as pip would; return the environment that finds them."""
    metadata = folder / "offers-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: offers\nVersion: 1\n")
    lines = ["[arena.games]"]
    for number, (name, source) in enumerate(sources.items()):
        (folder / f"offer{number}.py").write_text(source, encoding="utf-8")
        lines.append(f"{name} = offer{number}:Offered")
    (metadata / "entry_points.txt").write_text("\n".join(lines))
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(Path(__file__).parents[2])])}
