"""Choosing the few lost matches that are likeliest to teach something."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from arena.reports.model import Loss
from arena.reports.sittings import Sitting
from arena.text import counted, listed

_MOST = 5
_OF_A_KIND = 2


def worth_opening(sittings: Sequence[Sitting], rounds: Mapping[int, int]) -> list[Loss]:
    """A few of each kind, and no deal twice. `rounds` has the matches that were replayed."""
    won = {each.match.id for each in sittings if each.won}
    lost = [each for each in sittings if each.match.id not in won]
    sound = [each for each in lost if not each.record.fault]
    chosen: dict[Hashable, Loss] = {}
    for kind in (_faults(lost), _winnable(sound, sittings), _quickest(sound, rounds)):
        room = min(_MOST, max(len(chosen), 1) + _OF_A_KIND)
        for each, why in kind:
            if len(chosen) < room:
                where = {"match": each.match.id, "seat": each.seat}
                chosen.setdefault(each.deal, Loss(**where, why=why, uncounted=each.match.uncounted))
    return list(chosen.values())


def _faults(lost: Sequence[Sitting]) -> Iterator[tuple[Sitting, str]]:
    latest = {each.record.fault.kind: each for each in reversed(lost) if each.record.fault}
    return ((each, f"It forfeited ({kind})") for kind, each in latest.items())


def _winnable(lost: Sequence[Sitting], every: Sequence[Sitting]) -> Iterator[tuple[Sitting, str]]:
    """Another bot won from the same seat of the same deal, so the cards were not to blame."""
    winners: defaultdict[Hashable, set[str]] = defaultdict(set)
    for match, own, deal in every:
        for seat, version, record in match.finishers()[:1]:
            is_sole = sum(each.place == record.place for each in match.seats) == 1
            if is_sole and version.id != match.versions[own].id:
                winners[deal, seat].add(version.label)
    found = [(each, sorted(winners[each.deal, each.seat])) for each in lost]
    for each, names in sorted(found, key=lambda pair: (-len(pair[1]), -pair[0].record.place)):
        if names:
            yield each, f"{listed(names)} won from the same seat, on the same deal"


def _quickest(lost: Sequence[Sitting], rounds: Mapping[int, int]) -> Iterator[tuple[Sitting, str]]:
    known = (each for each in lost if each.match.id in rounds)
    varies = len(set(rounds.values())) > 1
    for each in sorted(known, key=lambda s: (rounds[s.match.id], -s.record.place, s.record.score)):
        length = counted(rounds[each.match.id], "round")
        yield (
            each,
            f"One of its quickest losses: {length}" if varies else "One of its worst results",
        )
