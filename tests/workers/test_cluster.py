"""--cluster, with a real scheduler and workers."""

import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import trustme

from arena.errors import InputError
from arena.store.opening import open_database
from arena.tournament.request import read_request
from arena.tournament.resolve import resolve
from tests.cli.running import arena
from tests.cli.test_tournament import GATED, QUICK, recorded, stored_matches
from tests.conformance.kuhn import EXAMPLE
from tests.hosting.competitions import Venue, enter, eventually, in_hours, needs_sandbox
from tests.plugins.offering import offer
from tests.processes import is_alive
from tests.workers.clusters import PORT, island

TCP, TLS = f"tcp://127.0.0.1:{PORT}", f"tls://127.0.0.1:{PORT}"
MATCHES = 400
CUP = ("tournament", *QUICK, "random", "../gated", "--matches", MATCHES, "--seed", "x")
TRUSTED = ("--sandbox", "off")
BALLAST_BYTES = 2 << 20


@pytest.fixture
def network(tmp_path):
    with island(tmp_path) as opened:
        yield opened


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    """A bot that stalls while a gate is shut, that gate, and the cup as it goes on one machine."""
    root = tmp_path_factory.mktemp("cluster")
    for name in ("gated", "local"):
        (root / name).mkdir()
    (root / "gated" / "bot.py").write_text(GATED.format(gate=str(root / "gate")))
    (root / "gated" / "ballast").write_bytes(random.Random(1).randbytes(BALLAST_BYTES))
    arena(*CUP, *TRUSTED, "--workers", 1, cwd=root / "local")
    return root, stored_matches(root / "local")


def gated_run(reference, name):
    root, _ = reference
    (root / "gate").touch()
    (root / name).mkdir()
    return root / name, root / "gate"


def test_workers_come_and_go_and_the_matches_are_those_of_a_local_run(network, reference):
    folder, gate = gated_run(reference, "changing")
    network.scheduler(TCP)
    run = network.arena(*CUP, *TRUSTED, "--cluster", TCP, cwd=folder)
    run.says("The cluster has no worker")

    stale = network.worker(TCP, "stale", "--preload", "import arena; arena.__version__ = '0.0.0'")
    run.says("has Arena 0.0.0, not")
    assert "The worker stale (tcp://" in run.output

    doomed = network.worker(TCP, "doomed")
    eventually(lambda: recorded(folder))
    survivor = network.worker(TCP, "survivor")
    left_behind = doomed.family()
    doomed.process.kill()
    run.says("is lost. Its matches will be played again")
    gate.unlink()
    run.ends()

    assert stored_matches(folder) == reference[1]
    assert len(reference[1]) == recorded(folder) == MATCHES
    assert len(left_behind) >= 3
    eventually(lambda: not any(map(is_alive, left_behind)) and not survivor.referees())
    assert stale.family() == []
    # To each of two workers, by way of the scheduler. A fifth crossing would be a repeat.
    assert 4 * BALLAST_BYTES < network.bytes_relayed() < 6 * BALLAST_BYTES


def tls_settings(folder):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        folder / "me.pem"
    )
    prefix = "DASK_DISTRIBUTED__COMM__TLS__"
    roles = ("SCHEDULER", "WORKER", "CLIENT")
    return {f"{prefix}CA_FILE": str(folder / "ca.pem")} | {
        f"{prefix}{role}__CERT": str(folder / "me.pem") for role in roles
    }


def test_a_run_whose_scheduler_is_lost_says_so_and_can_be_resumed(network, reference, tmp_path):
    folder, gate = gated_run(reference, "interrupted")
    tls = tls_settings(tmp_path)
    run = network.arena(*CUP, *TRUSTED, "--cluster", TLS, cwd=folder, env=tls)
    assert f"Cannot reach a Dask scheduler at {TLS}" in run.ends(status=1)

    scheduler = network.scheduler(TLS, env=tls)
    network.worker(TLS, "sole", env=tls)
    run = network.arena("tournament", "--resume", "--cluster", TLS, cwd=folder, env=tls)
    eventually(lambda: recorded(folder))
    scheduler.process.kill()
    said = run.ends(status=1)
    assert f"The Dask scheduler at {TLS} is lost" in said
    assert f"arena tournament --resume 1 --cluster {TLS}" in said
    assert 0 < recorded(folder) < MATCHES

    gate.unlink()
    arena("tournament", "--resume", "--workers", 1, cwd=folder)
    assert stored_matches(folder) == reference[1]


def test_a_worker_is_held_to_the_game_and_the_sandbox_mode_of_each_run(network, tmp_path):
    network.scheduler(TCP)
    bare = network.worker(TCP, "bare", env={"PATH": str(tmp_path)})

    def run(*words, env=None):
        return network.arena(*words, "--cluster", TCP, cwd=tmp_path, env=env)

    said = run("tournament", *QUICK, "--sandbox", "on").ends(status=1)
    assert "The worker bare (" in said and "has no sandbox" in said and "Every worker" in said

    rules = (EXAMPLE / "kuhn_poker/__init__.py").read_text(encoding="utf-8")
    source = f"{rules}\nOffered = KuhnPoker\nOffered.capabilities = Capabilities()  # Rules alone."
    plugin = offer(tmp_path, {"kuhn-poker": source})
    said = run("tournament", "--game", "kuhn-poker", env=plugin).ends(status=1)
    assert "The worker bare (" in said and "There is no game called 'kuhn-poker'" in said

    ranges = ("--param", "n=1..3", "--max-matches", 8, "--db", "tuning.db")
    said = run("tune", *QUICK, "random", *ranges).ends()
    assert "The search played 6 matches." in said

    endless = ("--against", "random", "--margin", 1, "--max-matches", 10_000_000)
    comparison = run("compare", *QUICK, "random", "random:n=1", *endless)
    comparison.says("runs bots without a sandbox")
    eventually(lambda: recorded(tmp_path))
    assert bare.referees()
    comparison.process.kill()
    eventually(lambda: not bare.referees())


def file_system_of(process):
    """A sandbox has its own."""
    with suppress(OSError):
        return Path(f"/proc/{process.pid}/ns/mnt").readlink()


def test_a_competitions_ladder_and_final_are_played_on_its_cluster(network, tmp_path):
    needs_sandbox()
    venue, on_cluster = Venue(tmp_path), f'cluster = "{TCP}"'
    venue.configure(top=on_cluster, first=2)
    with open_database(venue.db, create=True) as database:
        for team in ("team-1", "team-2"):
            enter(database, team, at=in_hours(-2))
    network.scheduler(TCP)
    server = network.arena("serve", "--config", venue.config, cwd=tmp_path)
    server.says("The cluster has no worker")
    worker = network.worker(TCP, "sole")
    eventually(lambda: recorded(tmp_path))
    assert server.referees() == [] and worker.referees()
    assert len({file_system_of(each) for each in worker.family()} - {None}) > 1
    server.process.terminate()
    server.ends()
    eventually(lambda: not worker.referees())

    venue.configure(in_hours(-1), top=on_cluster)
    final = network.arena("host", "final", "--matches", 4, cwd=tmp_path)
    eventually(worker.referees)
    assert "Played 4 matches" in final.ends()


def test_without_a_sandbox_here_a_bot_bound_for_the_cluster_is_only_read(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "typo.py").write_text("def")
    flags = {"game": "perudo", "cluster": TCP, "sandbox": "on"}
    asked = resolve(read_request(flags | {"bots": [str(tmp_path / "mine.py")]}))
    assert asked.conditions.sandbox == "on" and not (tmp_path / "ran").exists()
    with pytest.raises(InputError, match="syntax error"):
        resolve(read_request(flags | {"bots": [str(tmp_path / "typo.py")]}))


def test_a_missing_dask_is_explained_before_anything_is_stored(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"arena-tournament\[cluster\]"):
        resolve(read_request({"game": "perudo", "cluster": TCP}))


@pytest.mark.parametrize("address", ["", "scheduler", "http://a:1", "a:0", "a:70000", "a b:1", 5])
def test_what_is_no_schedulers_address_is_refused(address):
    with pytest.raises(InputError, match="--cluster cannot be"):
        read_request({"cluster": address})


def test_a_flag_for_where_to_play_overrides_the_config_files_choice(tmp_path):
    config = tmp_path / "cup.toml"
    config.write_text('cluster = "[::1]:8786"')
    assert read_request({}, config).cluster == "[::1]:8786"
    assert read_request({"workers": 2}, config).cluster is None
    with pytest.raises(InputError, match="Keep one"):
        read_request({"workers": 2, "cluster": TCP})
