"""The one gRPC call that a Python bot makes, to a referee on the same machine.

No library is used, because this is on the path of every turn (docs/performance.md has the costs).
grpcio's client keeps nine threads, all woken whenever the bot is paused or resumed, and h2 takes
longer over a message than most bots over a move. One stream to our own server needs little of
HTTP/2 (RFC 9113): its frames, their acknowledgements, and flow control.
"""

import socket
import struct
from collections.abc import Iterator

from arena.protocol import wire

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
_CALL = {
    ":method": "POST",
    ":scheme": "http",
    ":authority": "localhost",
    ":path": f"/{wire.SERVICE}/{wire.METHOD}",
    "content-type": "application/grpc",
    "te": "trailers",
}
_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _WINDOW_UPDATE = 0, 1, 3, 4, 6, 8
_END_STREAM, _ACKNOWLEDGED, _END_HEADERS = 1, 1, 4
_CONNECTION, _STREAM = 0, 1
_INITIAL_WINDOW_SETTING = 4
_DEFAULT_WINDOW, _OUR_WINDOW, _MOST_IN_A_FRAME = 65_535, 1 << 30, 16_384

_FRAME = struct.Struct(">IBI")
"""A frame's length and type in one word, its flags, and its stream."""
_SETTING = struct.Struct(">HI")
_PREFIX = struct.Struct(">?I")
"""What gRPC puts before a message: whether it is compressed, and its length."""


class Stream:
    """Any of its methods raises OSError if the referee cannot be reached, or has gone."""

    def __init__(self, address: str) -> None:
        """`address` is `unix:PATH` or `HOST:PORT`."""
        self._socket = _connect(address)
        self._frames, self._messages = b"", bytearray()
        """What has come of each, and has not been dealt with."""
        self._is_open = True
        self._first_window = _DEFAULT_WINDOW
        self._windows = [_DEFAULT_WINDOW, _DEFAULT_WINDOW]
        """How much may be sent on the connection, and on the stream."""
        self._taken = 0
        fields = (f"\0{len(name):c}{name}{len(value):c}{value}" for name, value in _CALL.items())
        self._socket.sendall(_PREFACE)
        self._write(_SETTINGS, _CONNECTION, _SETTING.pack(_INITIAL_WINDOW_SETTING, _OUR_WINDOW))
        self._write(_WINDOW_UPDATE, _CONNECTION, _OUR_WINDOW.to_bytes(4))
        self._write(_HEADERS, _STREAM, "".join(fields).encode(), _END_HEADERS)

    def send(self, message: bytes) -> None:
        """Return once the message has left this process."""
        data, windows = _PREFIX.pack(False, len(message)) + message, self._windows
        while data and self._is_open:
            if (size := min(len(data), _MOST_IN_A_FRAME, *windows)) > 0:
                self._write(_DATA, _STREAM, data[:size])
                windows[:] = windows[0] - size, windows[1] - size
                data = data[size:]
            else:
                self._read()

    def __iter__(self) -> Iterator[bytes]:
        """Yield the referee's messages until it ends the call."""
        come, start = self._messages, _PREFIX.size
        while True:
            if len(come) >= start and len(come) >= (end := start + _PREFIX.unpack_from(come)[1]):
                message = bytes(come[start:end])
                del come[:end]
                yield message
            elif self._is_open:
                self._read()
            else:
                return

    def _read(self) -> None:
        if not (more := self._socket.recv(1 << 16)):
            raise ConnectionResetError("the referee has gone")
        frames, at = self._frames + more, 0
        while (start := at + _FRAME.size) <= len(frames):
            length_and_type, flags, stream = _FRAME.unpack_from(frames, at)
            if (end := start + (length_and_type >> 8)) > len(frames):
                break
            self._take(length_and_type & 0xFF, flags, stream, frames[start:end])
            at = end
        self._frames = frames[at:]

    def _take(self, kind: int, flags: int, stream: int, payload: bytes) -> None:
        if kind == _DATA:
            self._messages += payload
            self._taken += len(payload)
            if self._taken > _OUR_WINDOW // 2:
                for each in (_CONNECTION, _STREAM):
                    self._write(_WINDOW_UPDATE, each, self._taken.to_bytes(4))
                self._taken = 0
        elif kind == _WINDOW_UPDATE:
            self._windows[stream] += int.from_bytes(payload)
        elif kind == _RESET or (kind == _HEADERS and flags & _END_STREAM):
            self._is_open = False
        elif kind == _PING and not flags & _ACKNOWLEDGED:
            self._write(_PING, _CONNECTION, payload, _ACKNOWLEDGED)
        elif kind == _SETTINGS and not flags & _ACKNOWLEDGED:
            settings = dict(_SETTING.iter_unpack(payload))
            window = settings.get(_INITIAL_WINDOW_SETTING, self._first_window)
            self._windows[_STREAM] += window - self._first_window
            self._first_window = window
            self._write(_SETTINGS, _CONNECTION, b"", _ACKNOWLEDGED)

    def _write(self, kind: int, stream: int, payload: bytes, flags: int = 0) -> None:
        self._socket.sendall(_FRAME.pack(len(payload) << 8 | kind, flags, stream) + payload)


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
