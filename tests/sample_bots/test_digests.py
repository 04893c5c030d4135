"""A sample is one version in a database for as long as its files are the same."""

import pytest

from arena.bots.source.samples import sample

DIGESTS = {
    "actuary": "b418743c3b49e3d2",
    "bluffer": "b3dcdadf6e0089e2",
    "brawler": "8fa1a806ccc11fdc",
    "collector": "cafefb6a3145498c",
    "detective": "e860e7f09c3fc082",
    "grabber": "6110558a184c6b8b",
    "listener": "fdf6f54c91ba4797",
    "navigator": "76aadaee24eb8459",
    "random": "0ea2cef49f36cbc5",
    "smuggler": "6cf020dfbadbfb4e",
    "teammate": "e8505b4c51b73a59",
    "wallflower": "98e061943465c980",
}
"""An edit to a sample makes a new version of it on every ladder. If that is meant, say so here."""


@pytest.mark.parametrize("name", DIGESTS)
def test_a_sample_keeps_its_digest_wherever_its_file_lies(name):
    assert sample(name).snapshot.digest[:16] == DIGESTS[name]
