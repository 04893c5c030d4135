import pytest

from arena.cli.render.progress import Forecast


def test_there_is_no_forecast_until_matches_have_been_ending_for_a_while():
    forecast = Forecast()
    readings = [(0, 0), (60, 0), (61, 1), (70, 8)]
    assert [forecast.time_left_s(now, done, 100) for now, done in readings] == [None] * 4


def test_a_slow_start_is_soon_forgotten():
    forecast = Forecast()
    for now in range(40):
        left_s = forecast.time_left_s(now, now + 100 * max(0, now - 10), 10_000)
    assert left_s == pytest.approx((10_000 - 2939) / 101)


def test_one_slow_match_is_enough_for_a_forecast_and_a_resumed_run_counts_only_its_own():
    forecast = Forecast()
    for now, done in [(0, 50), (40, 51), (60, 51)]:
        left_s = forecast.time_left_s(now, done, 60)
    assert left_s == 9 * 60
