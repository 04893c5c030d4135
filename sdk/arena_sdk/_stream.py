"""The one gRPC call that a Python bot makes, to a referee on the same machine.

It runs on h2, in the bot's own thread. grpcio's client keeps nine threads, each of which the
kernel must wake whenever the bot is paused or resumed, and that costs more than most moves do.
"""

import socket
import struct
from collections.abc import Iterator
from urllib.parse import unquote

from h2 import events
from h2.connection import H2Connection
from h2.exceptions import ProtocolError
from h2.settings import SettingCodes

from arena.protocol import wire

_STREAM = 1
_CALL = {
    ":method": "POST",
    ":scheme": "http",
    ":authority": "localhost",
    ":path": f"/{wire.SERVICE}/{wire.METHOD}",
    "content-type": "application/grpc",
    "te": "trailers",
}
_WINDOW_BYTES = 1 << 30
_PREFIX = struct.Struct(">?I")
"""What gRPC puts before a message: whether it is compressed, and its length."""


class StreamBroken(Exception):
    """The call has ended in any way but the referee's closing it."""


class Stream:
    def __init__(self, address: str) -> None:
        """`address` is `unix:PATH` or `HOST:PORT`."""
        self._received = bytearray()
        self._is_open = True
        self._http = http = H2Connection()
        try:
            self._socket = _connect(address)
        except OSError as error:
            raise StreamBroken(f"cannot reach {address}: {error.strerror}") from None
        http.initiate_connection()
        http.update_settings({SettingCodes.INITIAL_WINDOW_SIZE: _WINDOW_BYTES})
        http.increment_flow_control_window(_WINDOW_BYTES)
        http.send_headers(_STREAM, _CALL.items())

    def send(self, message: bytes) -> None:
        """Return once the message has left this process."""
        data, http = _PREFIX.pack(False, len(message)) + message, self._http
        while data and self._is_open:
            if room := min(http.local_flow_control_window(_STREAM), http.max_outbound_frame_size):
                http.send_data(_STREAM, data[:room])
                data = data[room:]
                self._flush()
            else:
                self._read()

    def __iter__(self) -> Iterator[bytes]:
        """Yield the referee's messages until it closes the call."""
        received, start = self._received, _PREFIX.size
        while True:
            while len(received) >= start and len(received) >= (
                end := start + _PREFIX.unpack_from(received)[1]
            ):
                message = bytes(received[start:end])
                del received[:end]
                yield message
            if not self._is_open:
                return
            self._read()

    def _read(self) -> None:
        try:
            data = self._socket.recv(1 << 16)
        except ConnectionError:
            data = b""
        if not data:
            raise StreamBroken("the referee has gone")
        try:
            happenings = self._http.receive_data(data)
        except ProtocolError:  # h2 takes any frame after a notice of shutdown for one.
            raise StreamBroken("the referee has gone") from None
        for event in happenings:
            if isinstance(event, events.DataReceived):
                self._received += event.data
                self._http.acknowledge_received_data(event.flow_controlled_length, _STREAM)
            elif isinstance(event, (events.ResponseReceived, events.TrailersReceived)):
                self._note_status(dict(event.headers))
            elif isinstance(event, (events.StreamReset, events.ConnectionTerminated)):
                if self._is_open and event.error_code:
                    raise StreamBroken("the referee broke off the call")
                self._is_open = False
        self._flush()

    def _note_status(self, headers: dict[bytes, bytes]) -> None:
        if (status := headers.get(b"grpc-status")) == b"0":
            self._is_open = False
        elif status:
            raise StreamBroken(unquote(headers.get(b"grpc-message", status)))

    def _flush(self) -> None:
        if (data := self._http.data_to_send()) and self._is_open:
            try:
                self._socket.sendall(data)
            except ConnectionError:
                raise StreamBroken("the referee has gone") from None


def _connect(address: str) -> socket.socket:
    if address.startswith("unix:"):
        local = socket.socket(socket.AF_UNIX)
        local.connect(address.removeprefix("unix:"))
    else:
        host, _, port = address.rpartition(":")
        local = socket.create_connection((host, int(port)))
        local.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    local.settimeout(None)  # Whatever default the bot has set, it may be paused for hours.
    return local
