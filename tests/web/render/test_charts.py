from hypothesis import given
from hypothesis import strategies as st

from arena.store.standings.history import Point
from arena.store.standings.ranking import Standing
from arena.web.render.charts import Axis, history_chart, shade


@given(st.lists(st.floats(-5000, 9000) | st.none()))
def test_an_axis_holds_its_values_and_has_a_few_ticks(values):
    axis = Axis.of_ratings(values, 5)
    assert all(0 < axis.at(value) < 100 for value in values if value is not None)
    assert 2 <= len(axis.ticks) <= 6


def test_a_line_rises_to_its_standing_and_marks_a_new_version():
    row = Standing(
        *(1, 0, 1600.0, 1550.0, None, 40, 20, False, 0.5, False, False),
        rank=1,
        close_to_above=False,
        bot="mybot",
        version=2,
    )
    history = {("mybot", False): [Point(10, 1, 1400.0, None, None), Point(99, 2, 0.0, 0.0, 0.0)]}
    (line,) = history_chart(history, [row], matches=40).lines
    (x0, y0), (x1, y1) = (map(float, spot.split(",")) for spot in line.points.split())
    assert (x0, x1) == (25, 100) and y1 < y0
    assert line.releases == [(2, x1, y1)]


def test_shades_are_symmetric_about_even():
    shades = [shade(share) for share in (0, 0.45, 0.5, 0.55, 1)]
    assert shades == ["down-4", "down-1", "even", "up-1", "up-4"]
