import pytest

from arena.errors import InputError
from arena.tournament.request import read_request


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("250ms", 0.25),
        ("1.5s", 1.5),
        ("2", 2),
        (2, 2),
        (0.5, 0.5),
        (" .5 S ", 0.5),
        ("1h30m", 5400),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, seconds):
    assert read_request({"bank": typed}).bank_s == seconds


def test_two_spellings_of_a_time_are_equal_and_so_share_a_ladder():
    assert read_request({"bank": "350ms"}).clock == read_request({"bank": "0.35"}).clock


@pytest.mark.parametrize(
    "typed",
    ["", "fast", "nan", "inf", "-1", "1e999", "1,5s", "1m30", "1 2", "0", "0.1ms", "9" * 400, True],
)
def test_a_bad_time_is_refused_by_the_name_of_its_flag(typed):
    with pytest.raises(InputError, match=r"^--move-time cannot be"):
        read_request({"move-time": typed})


def test_a_bank_may_be_empty():
    assert read_request({"bank": "0"}).bank_s == 0


@pytest.mark.parametrize(("typed", "megabytes"), [("512MB", 512), ("1.5g", 1536), ("2 GiB", 2048)])
def test_a_size_is_read_as_people_type_it(typed, megabytes):
    assert read_request({"memory": typed}).memory_bytes == megabytes << 20


@pytest.mark.parametrize("typed", ["512", "lots", "-1GB", "nanGB", "1MB", "9" * 400 + "GB"])
def test_a_bad_size_is_refused(typed):
    with pytest.raises(InputError, match=r"^--memory cannot be"):
        read_request({"memory": typed})
