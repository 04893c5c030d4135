import pytest

from arena.text import seconds


@pytest.mark.parametrize(
    ("duration_s", "figures", "said"),
    [
        *[(0, 3, "0 ms"), (0.25, 3, "250 ms"), (0.9996, 3, "1 s"), (1.2345, 3, "1.23 s")],
        *[(630, 3, "10 min 30 s"), (1.125, 9, "1.125 s"), (0.35, 9, "350 ms")],
        *[(0, 2, "<0.1 ms"), (0.2534, 2, "250 ms"), (59.7, 2, "1 min"), (200, 2, "3 min 20 s")],
        *[(3599, 2, "1 h"), (7510, 2, "2 h 5 min")],
    ],
)
def test_a_duration_is_written_as_one_would_say_it(duration_s, figures, said):
    assert seconds(duration_s, figures) == said
