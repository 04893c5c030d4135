"""The bots' generator. The values pinned here are the same on Python 3.11, 3.12 and 3.13."""

import copy
import pickle
import statistics
from collections import Counter

import pytest

from arena.games.rng import StableRandom


def shuffled(rng, size):
    items = list(range(size))
    rng.shuffle(items)
    return items


@pytest.mark.parametrize(
    ("draw", "golden"),
    [
        (lambda rng: rng.random(), 0.9954499240952788),
        (lambda rng: rng.getrandbits(70), 1175219839211258895256),
        (lambda rng: rng.randbytes(4).hex(), "64ced5fe"),
        (lambda rng: rng.randrange(10**20), 77841923764269924817),
        (lambda rng: [rng.randrange(5, 50, 5) for _ in range(4)], [45, 35, 20, 10]),
        (lambda rng: [rng.randint(1, 6) for _ in range(6)], [6, 5, 3, 2, 6, 4]),
        (lambda rng: [rng.choice("abcdef") for _ in range(4)], list("fecb")),
        (lambda rng: shuffled(rng, 8), [6, 0, 4, 3, 1, 2, 5, 7]),
        (lambda rng: rng.sample(range(100), 4), [99, 72, 38, 22]),
        (lambda rng: rng.choices("abc", [1, 2, 7], k=5), list("cccbc")),
        (lambda rng: rng.uniform(2, 5), 4.986349772285836),
        (lambda rng: round(rng.gauss(1, 2), 12), -0.056404787653),
    ],
)
def test_each_method_gives_its_golden_value(draw, golden):
    assert draw(StableRandom(b"seed")) == golden


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.randint(1, 6),
        lambda rng: rng.randrange(12, 0, -2),
        lambda rng: rng.randrange(6 * 10**30) // 10**30,
        lambda rng: tuple(shuffled(rng, 3)),
        lambda rng: tuple(rng.sample("abc", 2)),
        lambda rng: rng.choices("abcdefg", cum_weights=[1, 2, 2, 3, 4, 5, 6])[0],
    ],
)
def test_six_outcomes_come_about_equally_often(draw):
    rng = StableRandom(1)
    counts = Counter(draw(rng) for _ in range(3000))
    assert len(counts) == 6
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 20.5  # 999 in 1,000.


def test_gauss_has_the_mean_and_spread_asked_for():
    rng = StableRandom(1)
    draws = [rng.gauss(10, 2) for _ in range(4000)]
    assert statistics.fmean(draws) == pytest.approx(10, abs=0.1)
    assert statistics.stdev(draws) == pytest.approx(2, abs=0.1)


def test_a_sample_with_counts_can_take_every_copy():
    assert sorted(StableRandom().sample("ab", 3, counts=[2, 1])) == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (lambda rng: rng.choice([]), IndexError),
        (lambda rng: rng.randrange(0), ValueError),
        (lambda rng: rng.randint(1, 2.5), TypeError),
        (lambda rng: rng.sample([1], 2), ValueError),
        (lambda rng: rng.sample({1, 2}, 1), TypeError),
        (lambda rng: rng.choices("ab", [1]), ValueError),
        (lambda rng: rng.choices("ab", [0, 0]), ValueError),
        (lambda rng: rng.choices("ab", [1, 1], cum_weights=[1, 2]), TypeError),
        (lambda rng: rng.getrandbits(-1), ValueError),
    ],
)
def test_misuse_raises_what_pythons_own_generator_raises(misuse, error):
    with pytest.raises(error):
        misuse(StableRandom())


def test_a_copy_or_a_pickle_carries_on_from_the_same_point():
    rng = StableRandom(5)
    rng.random()
    copies = copy.deepcopy(rng), pickle.loads(pickle.dumps(rng))
    assert shuffled(copies[0], 9) == shuffled(copies[1], 9) == shuffled(rng, 9)
