from arena.protocol.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PerudoView(_message.Message):
    __slots__ = ("seat", "round", "hand", "lives", "eliminated", "bids", "bidders", "on_turn", "to_move")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    LIVES_FIELD_NUMBER: _ClassVar[int]
    ELIMINATED_FIELD_NUMBER: _ClassVar[int]
    BIDS_FIELD_NUMBER: _ClassVar[int]
    BIDDERS_FIELD_NUMBER: _ClassVar[int]
    ON_TURN_FIELD_NUMBER: _ClassVar[int]
    TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    round: int
    hand: bytes
    lives: _containers.RepeatedScalarFieldContainer[int]
    eliminated: _containers.RepeatedScalarFieldContainer[int]
    bids: _containers.RepeatedCompositeFieldContainer[PerudoBid]
    bidders: _containers.RepeatedScalarFieldContainer[int]
    on_turn: int
    to_move: int
    def __init__(self, seat: _Optional[int] = ..., round: _Optional[int] = ..., hand: _Optional[bytes] = ..., lives: _Optional[_Iterable[int]] = ..., eliminated: _Optional[_Iterable[int]] = ..., bids: _Optional[_Iterable[_Union[PerudoBid, _Mapping]]] = ..., bidders: _Optional[_Iterable[int]] = ..., on_turn: _Optional[int] = ..., to_move: _Optional[int] = ...) -> None: ...

class PerudoChoices(_message.Message):
    __slots__ = ("turn_choices", "interject_choices")
    TURN_CHOICES_FIELD_NUMBER: _ClassVar[int]
    INTERJECT_CHOICES_FIELD_NUMBER: _ClassVar[int]
    turn_choices: PerudoTurnChoices
    interject_choices: PerudoInterjectChoices
    def __init__(self, turn_choices: _Optional[_Union[PerudoTurnChoices, _Mapping]] = ..., interject_choices: _Optional[_Union[PerudoInterjectChoices, _Mapping]] = ...) -> None: ...

class PerudoTurnChoices(_message.Message):
    __slots__ = ("to_beat", "max_number", "exact")
    TO_BEAT_FIELD_NUMBER: _ClassVar[int]
    MAX_NUMBER_FIELD_NUMBER: _ClassVar[int]
    EXACT_FIELD_NUMBER: _ClassVar[int]
    to_beat: PerudoBid
    max_number: int
    exact: bool
    def __init__(self, to_beat: _Optional[_Union[PerudoBid, _Mapping]] = ..., max_number: _Optional[int] = ..., exact: _Optional[bool] = ...) -> None: ...

class PerudoInterjectChoices(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PerudoAction(_message.Message):
    __slots__ = ("bid", "challenge")
    BID_FIELD_NUMBER: _ClassVar[int]
    CHALLENGE_FIELD_NUMBER: _ClassVar[int]
    PASS_FIELD_NUMBER: _ClassVar[int]
    bid: PerudoBid
    challenge: PerudoChallenge
    def __init__(self, bid: _Optional[_Union[PerudoBid, _Mapping]] = ..., challenge: _Optional[_Union[PerudoChallenge, _Mapping]] = ..., **kwargs) -> None: ...

class PerudoBid(_message.Message):
    __slots__ = ("number", "suit", "exact")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    SUIT_FIELD_NUMBER: _ClassVar[int]
    EXACT_FIELD_NUMBER: _ClassVar[int]
    number: int
    suit: _cards_pb2.Suit
    exact: bool
    def __init__(self, number: _Optional[int] = ..., suit: _Optional[_Union[_cards_pb2.Suit, str]] = ..., exact: _Optional[bool] = ...) -> None: ...

class PerudoChallenge(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PerudoPass(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PerudoEvent(_message.Message):
    __slots__ = ("round_started", "hand_dealt", "bid_made", "passed", "challenged", "hands_shown", "life_lost", "life_gained", "match_ended")
    ROUND_STARTED_FIELD_NUMBER: _ClassVar[int]
    HAND_DEALT_FIELD_NUMBER: _ClassVar[int]
    BID_MADE_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    CHALLENGED_FIELD_NUMBER: _ClassVar[int]
    HANDS_SHOWN_FIELD_NUMBER: _ClassVar[int]
    LIFE_LOST_FIELD_NUMBER: _ClassVar[int]
    LIFE_GAINED_FIELD_NUMBER: _ClassVar[int]
    MATCH_ENDED_FIELD_NUMBER: _ClassVar[int]
    round_started: PerudoRoundStarted
    hand_dealt: PerudoHandDealt
    bid_made: PerudoBidMade
    passed: PerudoPassed
    challenged: PerudoChallenged
    hands_shown: PerudoHandsShown
    life_lost: PerudoLifeLost
    life_gained: PerudoLifeGained
    match_ended: PerudoMatchEnded
    def __init__(self, round_started: _Optional[_Union[PerudoRoundStarted, _Mapping]] = ..., hand_dealt: _Optional[_Union[PerudoHandDealt, _Mapping]] = ..., bid_made: _Optional[_Union[PerudoBidMade, _Mapping]] = ..., passed: _Optional[_Union[PerudoPassed, _Mapping]] = ..., challenged: _Optional[_Union[PerudoChallenged, _Mapping]] = ..., hands_shown: _Optional[_Union[PerudoHandsShown, _Mapping]] = ..., life_lost: _Optional[_Union[PerudoLifeLost, _Mapping]] = ..., life_gained: _Optional[_Union[PerudoLifeGained, _Mapping]] = ..., match_ended: _Optional[_Union[PerudoMatchEnded, _Mapping]] = ...) -> None: ...

class PerudoRoundStarted(_message.Message):
    __slots__ = ("round", "opener", "cards_dealt")
    ROUND_FIELD_NUMBER: _ClassVar[int]
    OPENER_FIELD_NUMBER: _ClassVar[int]
    CARDS_DEALT_FIELD_NUMBER: _ClassVar[int]
    round: int
    opener: int
    cards_dealt: int
    def __init__(self, round: _Optional[int] = ..., opener: _Optional[int] = ..., cards_dealt: _Optional[int] = ...) -> None: ...

class PerudoHandDealt(_message.Message):
    __slots__ = ("seat", "hand")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    seat: int
    hand: bytes
    def __init__(self, seat: _Optional[int] = ..., hand: _Optional[bytes] = ...) -> None: ...

class PerudoBidMade(_message.Message):
    __slots__ = ("seat", "bid")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    seat: int
    bid: PerudoBid
    def __init__(self, seat: _Optional[int] = ..., bid: _Optional[_Union[PerudoBid, _Mapping]] = ...) -> None: ...

class PerudoPassed(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class PerudoChallenged(_message.Message):
    __slots__ = ("seat", "bidder", "out_of_turn")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    BIDDER_FIELD_NUMBER: _ClassVar[int]
    OUT_OF_TURN_FIELD_NUMBER: _ClassVar[int]
    seat: int
    bidder: int
    out_of_turn: bool
    def __init__(self, seat: _Optional[int] = ..., bidder: _Optional[int] = ..., out_of_turn: _Optional[bool] = ...) -> None: ...

class PerudoHandsShown(_message.Message):
    __slots__ = ("bid", "count", "hands")
    BID_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    bid: PerudoBid
    count: int
    hands: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, bid: _Optional[_Union[PerudoBid, _Mapping]] = ..., count: _Optional[int] = ..., hands: _Optional[_Iterable[bytes]] = ...) -> None: ...

class PerudoLifeLost(_message.Message):
    __slots__ = ("seat", "lives")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LIVES_FIELD_NUMBER: _ClassVar[int]
    seat: int
    lives: int
    def __init__(self, seat: _Optional[int] = ..., lives: _Optional[int] = ...) -> None: ...

class PerudoLifeGained(_message.Message):
    __slots__ = ("seat", "lives")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    LIVES_FIELD_NUMBER: _ClassVar[int]
    seat: int
    lives: int
    def __init__(self, seat: _Optional[int] = ..., lives: _Optional[int] = ...) -> None: ...

class PerudoMatchEnded(_message.Message):
    __slots__ = ("winners", "out_of_rounds")
    WINNERS_FIELD_NUMBER: _ClassVar[int]
    OUT_OF_ROUNDS_FIELD_NUMBER: _ClassVar[int]
    winners: _containers.RepeatedScalarFieldContainer[int]
    out_of_rounds: bool
    def __init__(self, winners: _Optional[_Iterable[int]] = ..., out_of_rounds: _Optional[bool] = ...) -> None: ...
