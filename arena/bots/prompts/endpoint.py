"""Asking an OpenAI-compatible endpoint, and telling its failures from a bot's."""

import asyncio
import os
import time
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import openai

from arena.bots.prompts.access import KEY_VARIABLE, URL_VARIABLE, ModelUnavailable, Tokens
from arena.bots.source.prompt import PromptSettings
from arena.errors import InputError
from arena.text import printable

REQUESTS_VARIABLE = "ARENA_MODEL_REQUESTS"
_REQUESTS_AT_ONCE = 16
_PAUSES_S = (0.5, 1, 2, 4, 8)
_LONGEST_PAUSE_S = 60
_CONNECT_S = 5
_ABOUT_THE_REQUEST = (400, 413, 422)
_PERHAPS_THE_REQUEST = (403, 500)
_PASSING = (408, 409, 429)
_CHARACTERS_A_TOKEN = 3
_SHORTEST_SECRET = 8
"""A key such as "none" hides nothing, and to blank it out would spoil the answers."""


class Reply(NamedTuple):
    text: str
    reasoning: str
    tokens: Tokens
    time_s: float
    """Of the one request that was answered. Queueing here and retries are not the bot's."""
    is_cut_short: bool


class OutOfTime(Exception):
    """The endpoint works, and the model has not answered in the time allowed."""

    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        """The most that the request can have cost."""


class RequestRefused(Exception):
    """The endpoint will not take what this bot sends, such as more than the model can read."""


class _Passing(Exception):
    """A failure that may be over in a moment."""

    def __init__(self, what: str, status: int = 0, retry_after: str = "") -> None:
        super().__init__(what)
        self.status = status
        self.pause_s = min(int(retry_after), _LONGEST_PAUSE_S) if retry_after.isdecimal() else None


class Endpoint:
    def __init__(self, base_url: str) -> None:
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds a character that no key has. Set it again.")
        at_once = os.environ.get(REQUESTS_VARIABLE) or str(_REQUESTS_AT_ONCE)
        if not (at_once.isdecimal() and int(at_once)):
            raise InputError(f"{REQUESTS_VARIABLE} must be a whole number, from 1 up.")
        self._name = urlsplit(base_url).netloc.rpartition("@")[2]
        self._room = asyncio.Semaphore(int(at_once))
        # The client's own retries would run on the bot's clock.
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=self._key or "none",
            max_retries=0,
            timeout=openai.Timeout(None, connect=_CONNECT_S),
        )

    async def close(self) -> None:
        await self._client.close()

    async def ask(self, settings: PromptSettings, messages: list[Any], allowed_s: float) -> Reply:
        """Raise OutOfTime or RequestRefused for the bot's failure, or else ModelUnavailable."""
        async with self._room:
            try:
                return await self._ask_patiently(settings, messages, allowed_s)
            except ModelUnavailable as failure:
                if failure.status not in _PERHAPS_THE_REQUEST:
                    raise
                # One bot's prompt must not be able to stop everyone's run.
                plain = settings.model_copy(update={"max_tokens": 16, "temperature": None})
                try:
                    await self._ask_once(plain, [{"role": "user", "content": "Hi"}], allowed_s)
                except (_Passing, OutOfTime, RequestRefused):
                    raise failure from None
            try:
                return await self._ask_once(settings, messages, allowed_s)
            except (_Passing, ModelUnavailable):
                raise RequestRefused("it fails on this bot's request, and not on others") from None

    async def _ask_patiently(
        self, settings: PromptSettings, messages: list[Any], allowed_s: float
    ) -> Reply:
        pauses_s = iter(_PAUSES_S)
        while True:
            try:
                return await self._ask_once(settings, messages, allowed_s)
            except _Passing as failure:
                if (pause_s := next(pauses_s, None)) is None:
                    what = f"{failure}, {len(_PAUSES_S) + 1} times"
                    raise self._unavailable(what, failure.status) from None
                await asyncio.sleep(pause_s if failure.pause_s is None else failure.pause_s)

    async def _ask_once(
        self, settings: PromptSettings, messages: list[Any], allowed_s: float
    ) -> Reply:
        create, began = self._client.chat.completions.create, time.perf_counter()
        try:
            async with asyncio.timeout(allowed_s):
                answer = await create(
                    model=str(settings.model),
                    messages=messages,
                    max_completion_tokens=settings.max_tokens,
                    temperature=openai.omit
                    if settings.temperature is None
                    else settings.temperature,
                )
            return self._reply(answer, messages, time.perf_counter() - began)
        except TimeoutError:
            await self._check_it_is_up()
            raise OutOfTime(
                Tokens(_size(messages) // _CHARACTERS_A_TOKEN, settings.max_tokens)
            ) from None
        except openai.APIStatusError as error:
            raise self._failure(error) from None
        except openai.APIConnectionError:
            raise _Passing("could not be reached") from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise _Passing("sent something that is no chat completion") from None

    async def _check_it_is_up(self) -> None:
        """A server that hangs is an outage, where a model that is slow is the bot's choice."""
        try:
            await self._client.get("/models", cast_to=bytes, options={"timeout": _CONNECT_S})
        except openai.APIStatusError as error:
            if error.status_code >= 500:
                raise _Passing("gave no answer") from None
        except openai.APIConnectionError:
            raise _Passing("gave no answer") from None

    def _reply(self, answer: Any, messages: list[Any], time_s: float) -> Reply:
        choice = answer.choices[0]
        extra = choice.message.model_extra or {}
        text = self._safe(choice.message.content or "")
        reasoning = self._safe(str(extra.get("reasoning_content") or extra.get("reasoning") or ""))
        # A budget must hold even where the server does not count.
        sizes = _size(messages), len(text) + len(reasoning)
        counts = (getattr(answer.usage, name, 0) for name in ("prompt_tokens", "completion_tokens"))
        tokens = (
            int(n or size / _CHARACTERS_A_TOKEN) for n, size in zip(counts, sizes, strict=True)
        )
        return Reply(text, reasoning, Tokens(*tokens), time_s, choice.finish_reason == "length")

    def _failure(self, error: openai.APIStatusError) -> Exception:
        status, body = error.status_code, error.body
        said = str(body.get("message", body) if isinstance(body, dict) else body or "")
        said = " ".join(self._safe(said).split())[:300].rstrip(".")
        if status in _ABOUT_THE_REQUEST:
            return RequestRefused(said)
        if status in _PASSING or status >= 500:
            return _Passing(
                f"answered {status} ({said})", status, error.response.headers.get("retry-after", "")
            )
        check = KEY_VARIABLE if status in (401, 403) else f"the model's name, and {URL_VARIABLE}"
        said = "it refuses the key" if status == 401 else said  # Servers quote a part of it.
        return self._unavailable(f"answered {status} ({said}). Check {check}", status)

    def _unavailable(self, what: str, status: int) -> ModelUnavailable:
        error = ModelUnavailable(f"The model's endpoint at {self._name} {what}. No bot is blamed.")
        error.status = status
        return error

    def _safe(self, text: str) -> str:
        is_secret = len(self._key) >= _SHORTEST_SECRET
        return printable(text.replace(self._key, "[the key]") if is_secret else text)


def _size(messages: list[Any]) -> int:
    return sum(len(each["content"]) for each in messages)
