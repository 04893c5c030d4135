"""What a bot's report counts in Kuhn poker."""

from collections.abc import Iterator, Sequence

from kuhn_poker import Acted, Action, Event, Won


def measures(events: Sequence[Event]) -> Iterator[tuple[str, int, bool]]:
    winners = [event.seat for event in events if isinstance(event, Won)]
    for event in events:
        if isinstance(event, Acted) and event.action is Action.CALL:
            yield "Calls that won", event.seat, event.seat in winners
