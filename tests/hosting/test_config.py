import re
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.hosting.config import read_competition

CLOSES = "closes = 2027-03-12T17:00:00Z\n"
GAME = "[games.perudo]\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8"):
        (tmp_path / "c.toml").write_text(text, encoding)
        return read_competition(tmp_path / "c.toml")

    return read_text


def test_the_example_in_the_guide_is_a_competition(read):
    guide = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    competition = read(re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1])
    assert competition.when(competition.closes) == "Fri 12 Mar 2027, 17:00 CET (UTC+01:00)"
    perudo, partners = competition.game_configs.values()
    assert (perudo.setup.game.players, perudo.setup.clock.move_time_s) == (4, 0.25)
    assert perudo.setup.limits.memory_bytes == 512 << 20
    assert perudo.setup.limits.sandbox and partners.setup.limits.sandbox


@pytest.mark.parametrize(
    "lines",
    [
        "closes = 2027-03-12T17:00:00+01:00",
        'closes = "2027-03-12T16:00Z"\ntime-zone = "Asia/Tokyo"',
        'closes = 2027-03-12 17:00:00\ntime-zone = "Europe/Paris"',
        'closes = "2027-03-12 11:00"\ntime-zone = "america/new york"',
    ],
)
def test_a_time_is_read_in_its_own_offset_or_else_in_the_time_zone(read, lines):
    assert read(f"{lines}\n{GAME}", "utf-16").closes == datetime(2027, 3, 12, 16, tzinfo=UTC)


def test_with_no_zone_at_all_a_time_is_the_machines_and_is_shown_so(read, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        competition = read(f"closes = 2027-03-12 17:00:00\n{GAME}")
        shown = competition.when(competition.closes)
    time.tzset()
    assert competition.closes == datetime(2027, 3, 12, 8, tzinfo=UTC)
    assert shown == "Fri 12 Mar 2027, 17:00 JST (UTC+09:00)"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (GAME, "does not say when entries close"),
        (CLOSES, "needs a table for each game"),
        (f"{CLOSES}games = ['perudo']", "needs a table for each game"),
        (f"{CLOSES}opnes = 1\n{GAME}", "Did you mean opens?"),
        (f"{CLOSES}[games.perduo]", "Did you mean perudo?"),
        (f"{CLOSES}{GAME}move_time = 1", "Did you mean move-time?"),
        (f"{CLOSES}{GAME}workers = 2", "belongs above the first [table]"),
        (f"{CLOSES}{GAME}players = 99", "[games.perudo]"),
        (f"{CLOSES}{GAME}options = {{livs = 2}}", "Did you mean lives?"),
        (f"{CLOSES}{GAME}bank = 'lots'", "[games.perudo], bank cannot be"),
        (f"{CLOSES}{GAME}baselines = 'random'", "baselines cannot be 'random'. Give a list"),
        (f"{CLOSES}upload-size = '1GB'\n{GAME}", "from 1KB to 100MB"),
        (f"{CLOSES}requirements = 'no'\n{GAME}", "true or false"),
        (f"{CLOSES}time-zone = 'Europe/Pariss'\n{GAME}", "Did you mean Europe/Paris?"),
        (f"{CLOSES}opens = 2028-01-01T00:00:00Z\n{GAME}", "no later than it opens"),
        (f"closes = 2027-03-12\n{GAME}", "closes cannot be '2027-03-12'. Give a date and a time"),
        (f"close = 1\n{GAME}", "Did you mean closes?"),
        (f"{CLOSES}remote = 1\n{GAME}", "It must be a table"),
        (f"closes = '03/12/2027 17:00'\n{GAME}", "Give a date and a time"),
        (f"closes = 2027-10-31 02:30:00\ntime-zone = 'Europe/Paris'\n{GAME}", "twice or never"),
        (f"closes = 2027-03-28 02:30:00\ntime-zone = 'Europe/Paris'\n{GAME}", "twice or never"),
    ],
)
def test_a_mistake_is_named_with_its_fix(read, text, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)):
        read(text)
