"""What a bot's report counts in Partners."""

from collections.abc import Sequence

from arena.games.measures import Measured
from arena.games.partners.events import DealEnded, Event, PartnerRevealed, TrickWon


def measures(events: Sequence[Event]) -> Measured:
    tricks = 0
    found_in: dict[int, int] = {}
    for event in events:
        if isinstance(event, TrickWon):
            tricks += 1
        elif isinstance(event, PartnerRevealed):
            found_in.setdefault(event.seat, tricks + 1)
        elif isinstance(event, DealEnded):
            yield from _of_deal(event)
            for trick in found_in.values():
                yield "Partners found by half-way", event.declarer, 2 * trick <= tricks
            tricks, found_in = 0, {}


def _of_deal(deal: DealEnded) -> Measured:
    for seat in range(len(deal.scores)):
        yield "Auctions won", seat, seat == deal.declarer
        if seat == deal.declarer:
            yield "Contracts made as declarer", seat, deal.made
        elif seat in deal.partners:
            yield "Contracts made as partner", seat, deal.made
        else:
            yield "Contracts defeated as defender", seat, not deal.made
