"""The examples play in real, sandboxed tournaments."""

import pytest

from tests.bots.conftest import needs_sandbox  # noqa: F401
from tests.cli.running import arena


@pytest.fixture
def against_random(needs_sandbox, tmp_path):  # noqa: F811
    """Return a function that plays a bot at Perudo, and gives its row of the standings."""

    def play(bot, players, matches):
        words = f"""tournament --game perudo {bot} random --no-samples --players {players}
            --matches {matches} --seed 1 --sandbox on --workers 1 --db test.db --json
            --start-time 2m --move-time 30s"""
        result = arena(*words.split(), cwd=tmp_path).json
        assert result["faults"] == []
        return next(row for row in result["standings"] if row["bot"] == bot)

    return play
