import io
import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.bots.source.requirements import installed
from arena.errors import InputError
from tests.bots.projects import final_output, snapshot_of, start, stock_shelf


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    return stock_shelf(tmp_path, monkeypatch)


def test_a_sandboxed_bot_imports_its_requirement_and_no_other_bot_can(shelf, sandboxed):
    source = "import os, tiny_odds\nprint(tiny_odds.ODDS)\nos._exit(0)"
    declaring = snapshot_of({"bot.py": source, "requirements.txt": "tiny-odds==1.0"})
    assert final_output(start(sandboxed, declaring)) == "42\n"
    output = final_output(start(sandboxed, snapshot_of({"bot.py": source})))
    assert "No module named 'tiny_odds'" in output
    assert "requirements.txt" in output
    assert "name their folder, not the file" in output


@pytest.mark.slow
def test_rival_installs_end_in_one_folder_that_is_then_reused(shelf, tmp_path):
    (cache := tmp_path / "cache").mkdir()
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(installed, [["tiny-odds"]] * 2, [cache] * 2)
    next(shelf.iterdir()).unlink()
    assert [first] == [second] == [installed(["tiny-odds"], cache)] == list(cache.iterdir())
    assert (first / "tiny_odds.py").is_file()


def test_a_package_without_a_wheel_is_refused_unbuilt_and_leaves_nothing(shelf, tmp_path):
    (cache := tmp_path / "cache").mkdir()
    setup = f"open({str(cache / 'built')!r}, 'w')".encode()
    with tarfile.open(shelf / "source_only-1.0.tar.gz", "w:gz") as source:
        entry = tarfile.TarInfo("source_only-1.0/setup.py")
        entry.size = len(setup)
        source.addfile(entry, io.BytesIO(setup))
    with pytest.raises(InputError, match=r"(?s)Cannot install source-only.*No matching"):
        installed(["source-only"], cache)
    assert not any(cache.iterdir())
