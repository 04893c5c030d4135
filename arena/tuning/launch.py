"""From a request to a tuning run that is ready to play."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Annotated

from pydantic import StrictStr

from arena.errors import InputError
from arena.textfiles.validation import advice
from arena.tournament.launch import Launch, Notify, Plan, launch_new, launch_resumed
from arena.tournament.request import ComparisonRequest, read_request
from arena.tournament.resolve import Resolved

if TYPE_CHECKING:
    from arena.tuning.run import TuneRun


class TuningRequest(ComparisonRequest):
    param: Annotated[tuple[StrictStr, ...], advice('Give a list, such as ["depth=1..4"].')] = ()


def launch_tuning(
    given: Mapping[str, object], resume: int | bool, db: str | None, notify: Notify, began: float
) -> "AbstractContextManager[Launch[TuneRun]]":
    """`given` has the bot to tune as its `bots`."""
    own, others = TuningRequest.take(given)
    if resume is not False:
        from arena.tuning.run import TuneRun

        kind = partial(TuneRun, most=own.max_matches)
        return launch_resumed(given, "tune", resume, kind, db, notify, began)
    request = read_request(others)
    if len(request.bots) != 1:
        raise InputError("Name the bot to tune: arena tune --game GAME BOT --param NAME=RANGE")

    def plan(asked: Resolved) -> "Plan[TuneRun]":
        from arena.tuning.run import plan_tuning

        return plan_tuning(asked, own.param, own.margin)

    return launch_new(own.added_to(request), plan, db, notify, began)
