"""The constants that both ends of a stream agree on."""

SERVICE = "arena.protocol.v1.RefereeService"
METHOD = "Play"

MESSAGE_LIMIT = 1 << 20
"""The most bytes in one message from a bot."""


def flush_window_s(move_time_s: float) -> float:
    """How long a bot with several turns may hold finished answers before it sends them."""
    return min(0.005, move_time_s / 200)


def address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
