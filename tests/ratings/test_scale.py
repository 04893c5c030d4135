import pytest

from arena.ratings.scale import t_quantile


@pytest.mark.parametrize(
    ("degrees", "published"), [(3, 3.182), (7, 2.365), (8, 2.306), (14, 2.145), (120, 1.980)]
)
def test_t_quantiles_match_the_tables(degrees, published):
    assert t_quantile(degrees) == pytest.approx(published, abs=0.0005)
