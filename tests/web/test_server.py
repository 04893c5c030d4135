import signal
import socket

import pytest

from tests.cli.running import arena, start_arena
from tests.web.seasons import client_for


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_site_cleanly(tmp_path, stop):
    words = ("serve", "--port", 0, "--title", "Card club", "--allow-host", "club.example")
    with start_arena(*words, cwd=tmp_path) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with client_for(url) as client:
                assert "Card club" in client.get("/", headers={"Host": "club.example"}).text
                assert client.get("/", headers={"Host": "other.example"}).status_code == 400
                process.send_signal(stop)
                _, errors = process.communicate()
        finally:
            process.kill()
    assert (process.returncode, errors) == (0, "")
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_is_a_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = arena("serve", "--port", port, cwd=tmp_path, status=1)
    assert f"Port {port} is in use" in outcome.err and "--port" in outcome.err
