"""A sample is one version in a database for as long as its files are the same."""

import pytest

from arena.bots.source.samples import sample

AS_RELEASED = {
    "actuary": "2258e0d289ffc90e",
    "bluffer": "b3dcdadf6e0089e2",
    "brawler": "8fa1a806ccc11fdc",
    "collector": "d6b439c07e12df19",
    "detective": "d1d6ed71afd2f3fd",
    "grabber": "65abe8cdcf619320",
    "listener": "8b919f322641be45",
    "navigator": "c2fcc2a1bae1ad2d",
    "random": "0ea2cef49f36cbc5",
    "smuggler": "35ee052253fc3a62",
    "teammate": "563d8bb7f09c4e46",
    "wallflower": "98e061943465c980",
}
"""An edit to a sample makes a new version of it on every ladder. If that is meant, say so here."""


@pytest.mark.parametrize("name", AS_RELEASED)
def test_a_sample_keeps_its_digest_wherever_its_file_lies(name):
    assert sample(name).snapshot.digest[:16] == AS_RELEASED[name]
