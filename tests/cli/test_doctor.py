import sqlite3
from contextlib import closing

import pytest

from arena.bots.sandbox.mode import sandbox_remedy
from tests.bots.projects import write
from tests.cli.running import arena
from tests.hosting.competitions import needs_sandbox

CONFIG = "closes = 2030-01-01 00:00:00\n[games.perudo]\nbaselines = ['randon']"


def findings(folder, status, *words, env=None):
    found = arena("doctor", "--json", *words, cwd=folder, status=status, env=env).json["checks"]
    return {each["check"]: each for each in found}


def test_a_sound_machine_has_no_problem_and_gets_no_database(tmp_path):
    needs_sandbox()
    assert "No problem found" in arena("doctor", cwd=tmp_path).out
    assert list(tmp_path.iterdir()) == []


def test_each_problem_comes_with_its_remedy(tmp_path):
    write(
        tmp_path,
        {"competition.toml": CONFIG},
    )
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE theirs (a)")
    found = findings(tmp_path, 1, env={"PATH": str(tmp_path)})
    assert found["Sandbox"]["remedy"] == "sudo apt install bubblewrap"
    assert (found["Go"]["status"], found["Go"]["remedy"]) == ("note", "sudo apt install golang-go")
    assert "Did you mean random?" in found["Baselines"]["found"]
    assert "not an Arena database" in findings(tmp_path, 1, "--db", "other.db")["Database"]["found"]


@pytest.mark.parametrize(
    ("files", "remedy"),
    [
        ({".dockerenv": ""}, "--security-opt systempaths=unconfined"),
        ({"proc/sys/kernel/apparmor_restrict_unprivileged_userns": "1\n"}, "{ userns, }"),
        ({"proc/sys/user/max_user_namespaces": "0\n"}, "sysctl user.max_user_namespaces="),
    ],
)
def test_the_sandboxs_remedy_fits_the_system(tmp_path, files, remedy):
    assert remedy in sandbox_remedy(write(tmp_path, files))[1]
