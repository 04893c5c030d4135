"""An OpenAI-compatible server on loopback, for failures that a real one cannot be given."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-not-a-real-key-123"


def last_legal(request):
    """The last of the moves listed, which in Perudo is the challenge."""
    question = request["messages"][1]["content"]
    return "Move: " + re.search(r"egal moves: (.*)", question)[1].split("; ")[-1]


class StandIn(ThreadingHTTPServer):
    """`answer` gives a request's text, or a status. Each answer costs 100 tokens in and 10 out."""

    request_queue_size = 64

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.requests = answer, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.env = {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": KEY, "no_proxy": "*"}
        self.models_status = 200


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(self.server.models_status, {"data": []})

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        answer = self.server.answer(request)
        if isinstance(answer, int):
            self._send(answer, {"error": {"message": f"No, {self.headers['Authorization']}."}})
        else:
            message = {"role": "assistant", "content": answer, "reasoning_content": "Let me see."}
            usage = {"prompt_tokens": 100, "completion_tokens": 10}
            self._send(200, {"choices": [{"message": message}], "usage": usage})

    def _send(self, status, body):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def stand_in(answer=last_legal):
    with StandIn(answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
