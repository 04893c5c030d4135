"""The site's own files, and each game's replay scene from the folder that the game declares."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.staticfiles import StaticFiles

from arena.errors import InputError
from arena.games.capabilities import locate
from arena.games.registry import find_game
from arena.web.render.urls import Urls

STATIC = Path(__file__).with_name("static")
ASSET = "replay/{game}-v{version}"
"""Among the viewer's own files, so that a scene can import "../kit.js"."""

router = APIRouter()

_log = logging.getLogger(__name__)


def scene_folder(game: str, version: int) -> Path | None:
    """Return None if the generic scene must do."""
    reference = find_game(game, version).capabilities.scene
    try:
        return locate(reference) if reference else None
    except InputError as error:
        _log.warning("%s", error)
        return None


def viewer_for(
    url: Urls, game: str, version: int, document: str, names: Sequence[str]
) -> dict[str, Any]:
    """What _viewer.html needs. `document` is the path of the replay's JSON."""
    scene = scene_folder(game, version) and url.asset(ASSET.format(game=game, version=version))
    return {
        "scene": scene,
        "assets": url.asset("replay"),
        "everything": url(document),
        "seats": [(name, url(document, seat=seat)) for seat, name in enumerate(names)],
    }


def files_in(folder: Path, address: str) -> dict[str, bytes]:
    """A folder's files, by their addresses when it is served at this one."""
    paths = filter(Path.is_file, folder.rglob("*"))
    return {f"{address}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


@router.get(f"/static/{ASSET}/{{path:path}}")
async def scene_file(request: Request, game: str, version: int, path: str) -> Response:
    if (folder := scene_folder(game, version)) is None:
        raise HTTPException(404)
    return await StaticFiles(directory=folder).get_response(path, request.scope)
