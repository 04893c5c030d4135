from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ErrorKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ERROR_KIND_UNSPECIFIED: _ClassVar[ErrorKind]
    ERROR_KIND_CRASH: _ClassVar[ErrorKind]
    ERROR_KIND_ILLEGAL: _ClassVar[ErrorKind]
ERROR_KIND_UNSPECIFIED: ErrorKind
ERROR_KIND_CRASH: ErrorKind
ERROR_KIND_ILLEGAL: ErrorKind

class PlayRequest(_message.Message):
    __slots__ = ("hello", "moves", "logs", "ended", "leaving", "params_read")
    HELLO_FIELD_NUMBER: _ClassVar[int]
    MOVES_FIELD_NUMBER: _ClassVar[int]
    LOGS_FIELD_NUMBER: _ClassVar[int]
    ENDED_FIELD_NUMBER: _ClassVar[int]
    LEAVING_FIELD_NUMBER: _ClassVar[int]
    PARAMS_READ_FIELD_NUMBER: _ClassVar[int]
    hello: Hello
    moves: _containers.RepeatedCompositeFieldContainer[Move]
    logs: _containers.RepeatedCompositeFieldContainer[Log]
    ended: _containers.RepeatedScalarFieldContainer[int]
    leaving: bool
    params_read: _containers.RepeatedCompositeFieldContainer[ParamsRead]
    def __init__(self, hello: _Optional[_Union[Hello, _Mapping]] = ..., moves: _Optional[_Iterable[_Union[Move, _Mapping]]] = ..., logs: _Optional[_Iterable[_Union[Log, _Mapping]]] = ..., ended: _Optional[_Iterable[int]] = ..., leaving: _Optional[bool] = ..., params_read: _Optional[_Iterable[_Union[ParamsRead, _Mapping]]] = ...) -> None: ...

class PlayResponse(_message.Message):
    __slots__ = ("welcome", "starts", "turns", "ends")
    WELCOME_FIELD_NUMBER: _ClassVar[int]
    STARTS_FIELD_NUMBER: _ClassVar[int]
    TURNS_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    welcome: Welcome
    starts: _containers.RepeatedCompositeFieldContainer[MatchStart]
    turns: _containers.RepeatedCompositeFieldContainer[Turn]
    ends: _containers.RepeatedCompositeFieldContainer[MatchEnd]
    def __init__(self, welcome: _Optional[_Union[Welcome, _Mapping]] = ..., starts: _Optional[_Iterable[_Union[MatchStart, _Mapping]]] = ..., turns: _Optional[_Iterable[_Union[Turn, _Mapping]]] = ..., ends: _Optional[_Iterable[_Union[MatchEnd, _Mapping]]] = ...) -> None: ...

class Hello(_message.Message):
    __slots__ = ("token", "tables", "confirms_ends", "game", "build")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    TABLES_FIELD_NUMBER: _ClassVar[int]
    CONFIRMS_ENDS_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    token: str
    tables: int
    confirms_ends: bool
    game: str
    build: str
    def __init__(self, token: _Optional[str] = ..., tables: _Optional[int] = ..., confirms_ends: _Optional[bool] = ..., game: _Optional[str] = ..., build: _Optional[str] = ...) -> None: ...

class Welcome(_message.Message):
    __slots__ = ("release",)
    RELEASE_FIELD_NUMBER: _ClassVar[int]
    release: str
    def __init__(self, release: _Optional[str] = ...) -> None: ...

class Setting(_message.Message):
    __slots__ = ("name", "flag", "integer", "real", "text")
    NAME_FIELD_NUMBER: _ClassVar[int]
    FLAG_FIELD_NUMBER: _ClassVar[int]
    INTEGER_FIELD_NUMBER: _ClassVar[int]
    REAL_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    name: str
    flag: bool
    integer: int
    real: float
    text: str
    def __init__(self, name: _Optional[str] = ..., flag: _Optional[bool] = ..., integer: _Optional[int] = ..., real: _Optional[float] = ..., text: _Optional[str] = ...) -> None: ...

class MatchStart(_message.Message):
    __slots__ = ("match", "game", "rules_version", "players", "seat", "options", "params", "seed")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    GAME_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    SEAT_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    PARAMS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    match: int
    game: str
    rules_version: int
    players: int
    seat: int
    options: _containers.RepeatedCompositeFieldContainer[Setting]
    params: _containers.RepeatedCompositeFieldContainer[Setting]
    seed: bytes
    def __init__(self, match: _Optional[int] = ..., game: _Optional[str] = ..., rules_version: _Optional[int] = ..., players: _Optional[int] = ..., seat: _Optional[int] = ..., options: _Optional[_Iterable[_Union[Setting, _Mapping]]] = ..., params: _Optional[_Iterable[_Union[Setting, _Mapping]]] = ..., seed: _Optional[bytes] = ...) -> None: ...

class Turn(_message.Message):
    __slots__ = ("match", "turn", "view", "choices", "events", "move_time_s", "bank_s")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    VIEW_FIELD_NUMBER: _ClassVar[int]
    CHOICES_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    MOVE_TIME_S_FIELD_NUMBER: _ClassVar[int]
    BANK_S_FIELD_NUMBER: _ClassVar[int]
    match: int
    turn: int
    view: bytes
    choices: bytes
    events: _containers.RepeatedScalarFieldContainer[bytes]
    move_time_s: float
    bank_s: float
    def __init__(self, match: _Optional[int] = ..., turn: _Optional[int] = ..., view: _Optional[bytes] = ..., choices: _Optional[bytes] = ..., events: _Optional[_Iterable[bytes]] = ..., move_time_s: _Optional[float] = ..., bank_s: _Optional[float] = ...) -> None: ...

class MatchEnd(_message.Message):
    __slots__ = ("match", "events", "places", "scores", "fault")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    PLACES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    FAULT_FIELD_NUMBER: _ClassVar[int]
    match: int
    events: _containers.RepeatedScalarFieldContainer[bytes]
    places: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[float]
    fault: str
    def __init__(self, match: _Optional[int] = ..., events: _Optional[_Iterable[bytes]] = ..., places: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[float]] = ..., fault: _Optional[str] = ...) -> None: ...

class Move(_message.Message):
    __slots__ = ("match", "turn", "action", "error")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    match: int
    turn: int
    action: bytes
    error: Error
    def __init__(self, match: _Optional[int] = ..., turn: _Optional[int] = ..., action: _Optional[bytes] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ("kind", "reason")
    KIND_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    kind: ErrorKind
    reason: str
    def __init__(self, kind: _Optional[_Union[ErrorKind, str]] = ..., reason: _Optional[str] = ...) -> None: ...

class ParamsRead(_message.Message):
    __slots__ = ("match", "names")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    match: int
    names: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, match: _Optional[int] = ..., names: _Optional[_Iterable[str]] = ...) -> None: ...

class Log(_message.Message):
    __slots__ = ("match", "turn", "text")
    MATCH_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    match: int
    turn: int
    text: str
    def __init__(self, match: _Optional[int] = ..., turn: _Optional[int] = ..., text: _Optional[str] = ...) -> None: ...
