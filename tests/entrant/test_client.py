"""The client against a web server that is not Arena's."""

import os
import ssl
import threading
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import trustme

from arena.entrant.client import Client, Unreachable
from arena.errors import ArenaError, InputError


@pytest.fixture
def serve(monkeypatch):
    """Start a server that always gives one answer. Return its URL and what it is asked."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)

    def start(status=200, body=b"{}", location="", tls=None):
        asked = []

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append((self.path, self.headers["Authorization"]))
                self.send_response(status)
                self.send_header("Location", location)
                self.end_headers()
                self.wfile.write(body)

        server = stack.enter_context(HTTPServer(("127.0.0.1", 0), Handler))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        stack.callback(server.shutdown)
        return f"http{'s' * bool(tls)}://127.0.0.1:{server.server_port}", asked

    with ExitStack() as stack:
        yield start


def test_a_redirect_is_reported_and_not_followed(serve):
    elsewhere, asked = serve()
    url, _ = serve(307, location=f"{elsewhere}/api/v1/team")
    with pytest.raises(InputError, match=f"has moved to {elsewhere}. Use"):
        Client(url, "arena_x").call("team")
    assert asked == []


@pytest.mark.parametrize(
    ("status", "body", "kind", "complaint"),
    [
        (502, b"", Unreachable, r"cannot answer just now \(502\)"),
        (403, b'{"detail": "Not yours."}', InputError, "Not yours"),
        (413, b"<html>", ArenaError, "answered 413"),
        (200, b"<html>\xff", InputError, "hosts no Arena competition"),
    ],
)
def test_an_unwelcome_answer_is_explained(serve, status, body, kind, complaint):
    with pytest.raises(kind, match=complaint):
        Client(serve(status, body)[0], "arena_x").call("team")


def test_the_proxy_for_the_scheme_is_used_unless_the_host_is_exempt(serve, monkeypatch):
    (url, direct), (proxy, proxied) = serve(), serve()
    monkeypatch.setenv("all_proxy", proxy.replace("http", "socks5"))
    monkeypatch.setenv("http_proxy", proxy.removeprefix("http://"))
    Client(url, None).call("competition", {"a": "b c", "d": None}, public=True)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    Client(url, "arena_x ").call("team")
    assert proxied == [(f"{url}/api/v1/competition?a=b+c", None)]
    assert direct == [("/api/v1/team", "Bearer arena_x")]


def test_a_certificate_must_be_one_that_the_machine_trusts(serve, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    client = Client(serve(tls=tls)[0], "arena_x")
    with pytest.raises(ArenaError, match="is not trusted here"):
        client.call("team")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    assert Client(client.server, "arena_x", tmp_path / "ca.pem").call("team") == {}
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert client.call("team") == {}
