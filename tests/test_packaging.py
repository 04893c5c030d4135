"""Arena as others get it: built into a wheel or installed from git, and run from another folder."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import arena

ROOT = Path(__file__).parents[1]
OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation")
INSTALLED_AT = {
    "arena": "arena",
    "sdk/arena_sdk": "arena_sdk",
    "sample_bots": "arena/data/sample_bots",
    "proto": "arena/data/proto",
    "docs/rules": "arena/data/docs/rules",
}
WITNESS = """
import arena, arena_sdk

class Witness(arena_sdk.Bot):
    def act(self, turn):
        return turn.legal_actions[0]

    def end(self, result):
        print(arena.__file__, arena_sdk.__file__, sep="\\n")
"""


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", *words, *OFFLINE], check=True)


def wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    """Commit the checkout's files to a new repository, since it may not be one itself."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "--git-dir", folder / ".git", "--work-tree", ROOT]
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    subprocess.run([*git, "add", "--all"], cwd=ROOT, check=True)
    commit = ["commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Everything"]
    subprocess.run([*git, *author, *commit], cwd=ROOT, check=True)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def site(request, tmp_path_factory):
    target = tmp_path_factory.mktemp("site")
    pip("install", request.param(tmp_path_factory.mktemp("source")), "--no-compile", "-t", target)
    return target


def files(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if not any(p.startswith((".", "__pyc")) for p in path.parts)}


def test_an_install_holds_the_code_with_its_migrations_and_assets_and_the_shipped_data(site):
    for source, installed in INSTALLED_AT.items():
        wanted = files(ROOT / source)
        assert wanted
        assert wanted - files(site / installed) == set()
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == {
        "arena",
        "arena_sdk",
        "bin",
    }


def test_the_installed_command_plays_the_main_job_in_another_folder(site, tmp_path):
    (tmp_path / "witness.py").write_text(WITNESS)
    there = {"cwd": tmp_path, "env": {"PYTHONPATH": str(site)}, "command": [site / "bin" / "arena"]}
    clock = ["--move-time", "30s", "--start-time", "120s"]
    flags = ["--players", 2, "--matches", 2, "--workers", 1, *clock]

    played = arena("tournament", "--game", "ship-treasure", "witness.py", *flags, "--json", **there)

    assert [(row["matches"], row["faults"]) for row in played.json["standings"]] == [(2, 0)] * 2
    seats = arena("matches", "--logs", "--json", **there).json_lines[0]["seats"]
    [log] = [seat["log"] for seat in seats if seat["bot"] == "witness"]
    assert log.splitlines() == [str(site / name / "__init__.py") for name in ("arena", "arena_sdk")]
