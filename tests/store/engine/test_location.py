import pytest

from arena.errors import InputError
from arena.store.engine.location import locate


def test_the_nearest_database_in_this_folder_or_above_is_meant(tmp_path, monkeypatch):
    (tmp_path / "a/b/c").mkdir(parents=True)
    (tmp_path / "arena.db").touch()
    (tmp_path / "a/arena.db").touch()
    monkeypatch.chdir(tmp_path / "a/b/c")
    assert locate().target == tmp_path / "a/arena.db"


def test_with_none_nearby_it_is_a_new_one_here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert locate().target == tmp_path / "arena.db"


def test_the_flag_beats_the_variable_which_beats_the_search(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "arena.db").touch()
    monkeypatch.setenv("ARENA_DB", "variable.db")
    assert locate().target == tmp_path / "variable.db"
    assert locate("flag.db").target == tmp_path / "flag.db"


def test_a_sqlite_url_and_a_tilde_are_paths(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert locate(f"sqlite:///{tmp_path}/x.db") == locate("~/x.db") == locate(tmp_path / "x.db")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2", "PostgreSQL"])
def test_every_spelling_of_a_postgres_url_uses_our_driver(scheme):
    assert locate(f"{scheme}://me@host/arena").target.drivername == "postgresql+psycopg"


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:sesame@host/arena",
        "postgresql://me:sesame/?#@host/arena",
        "postgresql://me@host/arena?password=sesame&sslmode=require",
        "postgresql://me@host/arena?sslpassword=sesame",
    ],
)
def test_a_password_is_never_shown(url):
    shown = str(locate(url))
    assert "sesame" not in shown
    assert "@host/arena" in shown


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ("mysql://me:sesame@host/arena", "cannot use a mysql database"),
        ("postgresql://me:sesame@host:port/arena", "malformed"),
        ("postgresql:/me:sesame@host/arena", "malformed"),
        ("postgresql://me:open@sesame@host/arena", "write @ as %40"),
        ("postgresql://me:o?pen@sesame@host/arena", "write @ as %40"),
        ("host=h dbname=arena password=sesame", "as a URL"),
        (":memory:", "Name a file"),
        ("sqlite://", "Name a file"),
    ],
)
def test_what_cannot_be_used_is_refused_without_its_password(given, complaint):
    with pytest.raises(InputError, match=complaint) as raised:
        locate(given)
    assert "sesame" not in str(raised.value)
