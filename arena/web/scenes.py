"""Each game's replay scene, served from the folder that the game declares."""

import logging
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.staticfiles import StaticFiles

from arena.errors import InputError
from arena.games.capabilities import locate
from arena.games.registry import find_game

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


@router.get(f"/static/{ASSET}/{{path:path}}")
async def scene_file(request: Request, game: str, version: int, path: str) -> Response:
    if (folder := scene_folder(game, version)) is None:
        raise HTTPException(404)
    return await StaticFiles(directory=folder).get_response(path, request.scope)
