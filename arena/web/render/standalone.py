"""The replay viewer as one page that needs no server: every file is in it, as a data URL."""

import json
import mimetypes
import posixpath
import re
from base64 import b64encode

from arena.store.matches import WholeMatch
from arena.web.context import load_templates
from arena.web.render.replay import replay_document
from arena.web.scenes import STATIC, files_in, scene_folder

_SCENE = "replay/scene"
_IMPORTED = re.compile(r"""(\b(?:from|import)\s*["'])(\.\.?/[^"']+)""")
_STYLED = re.compile(r"""((?:@import\s+|url\()["']|url\()([\w./-]+)""")
_LINKED = re.compile(r'((?:href|src|data-scene)=")(theme\.css|replay/[\w./-]+)')


def standalone_replay(match: WholeMatch) -> str:
    game, names = match.game, [version.label for version in match.summary.versions]
    files = files_in(STATIC / "replay", "replay") | {
        "theme.css": (STATIC / "theme.css").read_bytes()
    }
    if scene := scene_folder(game.name, game.version):
        files |= files_in(scene, _SCENE)

    def document(seat: int | None) -> str:
        told = replay_document(game, match.record, names, seat, logs_of=range(game.players))
        return _data_url("application/json", json.dumps(told, separators=(",", ":")).encode())

    seats = [(name, document(seat)) for seat, name in enumerate(names)]
    viewer = {
        "assets": "replay",
        "scene": scene and _SCENE,
        "everything": document(None),
        "seats": seats,
    }
    imports = {path: _inlined(path, files) for path in files if path.endswith(".js")}
    page = load_templates().get_template("standalone.html").render(viewer=viewer, imports=imports)
    return _LINKED.sub(lambda found: found[1] + _inlined(found[2], files), page)


def _inlined(path: str, files: dict[str, bytes]) -> str:
    """A data URL has no folder, so modules find each other through the page's import map."""

    def beside(found: re.Match[str]) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))

    def styled(found: re.Match[str]) -> str:
        return found[1] + _inlined(beside(found), files) if beside(found) in files else found[0]

    if path not in files:
        return path
    if path.endswith(".js"):
        text = _IMPORTED.sub(lambda found: found[1] + beside(found), files[path].decode())
        return _data_url("text/javascript", text.encode())
    if path.endswith(".css"):
        text = _STYLED.sub(styled, files[path].decode())
        return _data_url("text/css;charset=utf-8", text.encode())
    return _data_url(mimetypes.guess_type(path)[0] or "", files[path])


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"
