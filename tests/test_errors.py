import pytest

from arena.errors import did_you_mean


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("missing.py", ""),
        ("b.toml", ""),
        ("mybto.py", " Did you mean mybot.py?"),
        ("mybot", " Did you mean mybot.py?"),
        ("cup.tmol", " Did you mean cup.toml?"),
    ],
)
def test_files_are_not_alike_for_their_ending_alone(typed, hint):
    assert did_you_mean(typed, ["syn.py", "mybot.py", "cup.toml"]) == hint
