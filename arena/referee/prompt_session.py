"""A prompt bot's seats. It has no process: the referee asks the model, for many matches at once."""

import asyncio
from collections.abc import Awaitable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from arena.bots.prompts.access import ModelAccess, OnTokens
from arena.bots.source.snapshot import Program
from arena.errors import InputError
from arena.games.addressing import to_the_person
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.session import Answer
from arena.referee.table import SeatState

if TYPE_CHECKING:
    from arena.bots.prompts.dialogue import Dialogue
    from arena.bots.prompts.endpoint import Endpoint
    from arena.bots.source.prompt import PromptSettings

T = TypeVar("T")

TRIES = 3
_LOG_LIMIT = 256 << 10
"""Larger than a program's, since the reasoning at each move is what its author wants to read."""


class PromptSession:
    """It stands where a BotSession would, and never breaks down: each match has its own fault."""

    process = None
    alive = True

    def __init__(
        self, program: Program, access: ModelAccess, endpoint: "Endpoint", on_tokens: OnTokens
    ) -> None:
        self._program, self._access = program, access
        self._endpoint, self._on_tokens = endpoint, on_tokens
        self.ids: dict[SeatState, tuple[PromptSettings, Dialogue]] = {}
        self._told: dict[SeatState, int] = {}

    def sit(self, seat: SeatState) -> None:
        from arena.bots.prompts.dialogue import Dialogue

        try:
            settings = self._access.settings_for(replace(self._program, params=seat.params))
        except InputError as error:
            raise InputError(f"{self._program.name} cannot play. {error}") from None
        game = seat.table.setup.game
        self.ids[seat] = settings, Dialogue(game, seat.number, settings.text, settings.story)
        self._told[seat] = 0
        seat.keep_log_of(_LOG_LIMIT)

    def close(self) -> None:
        self.ids.clear()

    async def ask(
        self,
        asked: Sequence[SeatState],
        answers: list[Answer],
        unsolicited: list[tuple[SeatState, int]],
    ) -> None:
        answers += await together(map(self._answer, asked))

    async def catch_up(self, seat: SeatState) -> None:
        """Each question tells the story afresh, so there is nothing to do."""

    async def dismiss(self, ended: Sequence[SeatState]) -> None:
        for seat in ended:
            seat.note_params_read(seat.params)
            del self.ids[seat], self._told[seat]

    async def _answer(self, seat: SeatState) -> Answer:
        from arena.bots.prompts.dialogue import HOW_TO_ANSWER
        from arena.bots.prompts.endpoint import OutOfTime, RequestRefused
        from arena.games.terminal import Mistake

        (settings, dialogue), table = self.ids[seat], seat.table
        state, move, time_s = table.match.state, pb.Move(turn=seat.answered + 1), 0.0
        view = state.view(seat.number)
        dialogue.hear(state.events(seat.number, self._told[seat]))
        self._told[seat] = len(state.log)
        messages = [
            {"role": "system", "content": dialogue.briefing},
            {"role": "user", "content": dialogue.question(view, table.legal)},
        ]
        for _ in range(TRIES):
            try:
                reply = await self._endpoint.ask(settings, messages, seat.allowed_s - time_s)
            except OutOfTime as late:
                self._on_tokens(self._program.name, late.tokens)
                return seat, move, seat.allowed_s * 1.001
            except RequestRefused as refusal:
                move.error.reason = f"sent a request that the endpoint refused: {refusal}"
                return seat, move, time_s
            self._on_tokens(self._program.name, reply.tokens)
            time_s += reply.time_s
            seat.log("".join(f"{each.strip()}\n" for each in (reply.reasoning, reply.text) if each))
            try:
                action = dialogue.read(reply.text, view, table.legal)
                if objection := state.objection(action):
                    raise Mistake(to_the_person(objection))
            except Mistake as mistake:
                why = str(mistake)
            else:
                move.action = table.codec.encode_played_action(action)
                return seat, move, time_s
            if reply.is_cut_short:
                why = f"That was cut off at max-tokens, {settings.max_tokens:,}. Be briefer."
            seat.log(f"[Arena: {why}]\n")
            messages += [
                {"role": "assistant", "content": reply.text or "…"},
                {"role": "user", "content": f"{why} {HOW_TO_ANSWER}"},
            ]
        move.error.kind = pb.ERROR_KIND_ILLEGAL
        move.error.reason = f"gave no legal move in {TRIES} tries, and was last told: {why}"
        return seat, move, time_s


async def together(waits: Iterable[Awaitable[T]]) -> list[T]:
    """Like a TaskGroup, but it raises the first failure as it is."""
    tasks = [*map(asyncio.ensure_future, waits)]
    try:
        return await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
