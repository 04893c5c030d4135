"""The process of one table. It holds the secrets, and tells the site only what the seat sees."""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from signal import SIGINT, default_int_handler, raise_signal, signal
from typing import Any

from arena.bots.process.procfs import share_niceness
from arena.games.terminal import Terminal
from arena.protocol.json_format import to_json
from arena.referee.hint import NoHint
from arena.referee.interactive import LiveMatch, interactive_match
from arena.referee.table import Table
from arena.text import printable
from arena.tournament.seating import Seating
from arena.web.render.replay import Json, persons_document
from arena.workers.child import Parent, plain

HINT = -1
"""Sent in place of an action's number."""

_MOST_OFFERED = 5000
_LOWER_PRIORITY = 10


def deal(seating: Seating, tell: Callable[[object], None], orders: SimpleQueue[int]) -> None:
    """Tell the position at each of the person's turns, and at the end with the match's record.

    One told between the bots' moves would show which of them had had a choice.
    """
    terminal = seating.terminal()
    with interactive_match(seating.setup, seating.seed, seating.bots) as live:
        for table in live:
            if table.settled:
                tell((_position(table, terminal), table.record()))
            elif table.match.state.to_move == seating.seat:
                position, asked_at = _position(table, terminal), time.monotonic()
                position["question"] = _question(table, terminal)
                tell((position, None))
                while (chosen := orders.get()) == HINT:
                    tell((position | {"hint": _hint(live, table, seating)}, None))
                table.times_s[table.move] = time.monotonic() - asked_at
                table.match.play(table.legal[chosen])


def _position(table: Table, terminal: Terminal) -> Json:
    document = persons_document(terminal, table.record(), terminal.seat)
    if not table.settled:
        del document["result"]
    return {"replay": document, "over": table.settled}


def _question(table: Table, terminal: Terminal) -> Json:
    view, legal = table.match.state.view(terminal.seat), table.legal
    return {
        "move": table.move,
        "text": printable(terminal.explain(view, legal)),
        "legal": [
            {"action": to_json(action), "label": printable(terminal.write(action))}
            for action in legal[:_MOST_OFFERED]
        ],
    }


def _hint(live: LiveMatch, table: Table, seating: Seating) -> dict[str, Any]:
    try:
        choice = table.legal.index(live.hint(seating.adviser))
    except NoHint as fault:
        return {"problem": f"No hint: {fault}"}
    if choice >= _MOST_OFFERED:
        return {"problem": "No hint: the bot chose a move that is not on show."}
    return {"by": seating.adviser.name, "choice": choice}


def main() -> None:
    parent, orders = Parent(), SimpleQueue[int]()

    def listen() -> None:
        with suppress(EOFError):
            while True:
                orders.put(parent.receive())
        if sys.platform == "win32":
            raise_signal(SIGINT)
            orders.put(HINT)
        else:
            os.kill(os.getpid(), SIGINT)

    signal(SIGINT, default_int_handler)
    if sys.platform != "win32":  # Its bots inherit this, so tournaments and trials come first.
        os.nice(_LOWER_PRIORITY)
        share_niceness(os.getpid())
    with suppress(KeyboardInterrupt, EOFError):
        seating = parent.receive()
        threading.Thread(target=listen, daemon=True).start()
        try:
            deal(seating, parent.send, orders)
        except Exception as error:
            parent.send(plain(error))
    os._exit(0)  # The thread that listens would hold up a normal exit.


if __name__ == "__main__":
    main()
