from arena.protocol.v1 import cards_pb2 as _cards_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class PartnersPhase(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    PARTNERS_PHASE_UNSPECIFIED: _ClassVar[PartnersPhase]
    PARTNERS_PHASE_BID: _ClassVar[PartnersPhase]
    PARTNERS_PHASE_CALL: _ClassVar[PartnersPhase]
    PARTNERS_PHASE_PLAY: _ClassVar[PartnersPhase]
    PARTNERS_PHASE_OVER: _ClassVar[PartnersPhase]
PARTNERS_PHASE_UNSPECIFIED: PartnersPhase
PARTNERS_PHASE_BID: PartnersPhase
PARTNERS_PHASE_CALL: PartnersPhase
PARTNERS_PHASE_PLAY: PartnersPhase
PARTNERS_PHASE_OVER: PartnersPhase

class PartnersView(_message.Message):
    __slots__ = ("seat", "deal", "phase", "to_move", "hand", "max_points", "bids", "passed", "declarer", "contract", "called", "awaited", "partners", "doubled", "leader", "trick", "last_leader", "last_trick", "points", "tricks", "scores")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    DEAL_FIELD_NUMBER: _ClassVar[int]
    PHASE_FIELD_NUMBER: _ClassVar[int]
    TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    MAX_POINTS_FIELD_NUMBER: _ClassVar[int]
    BIDS_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    DECLARER_FIELD_NUMBER: _ClassVar[int]
    CONTRACT_FIELD_NUMBER: _ClassVar[int]
    CALLED_FIELD_NUMBER: _ClassVar[int]
    AWAITED_FIELD_NUMBER: _ClassVar[int]
    PARTNERS_FIELD_NUMBER: _ClassVar[int]
    DOUBLED_FIELD_NUMBER: _ClassVar[int]
    LEADER_FIELD_NUMBER: _ClassVar[int]
    TRICK_FIELD_NUMBER: _ClassVar[int]
    LAST_LEADER_FIELD_NUMBER: _ClassVar[int]
    LAST_TRICK_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TRICKS_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    seat: int
    deal: int
    phase: PartnersPhase
    to_move: int
    hand: bytes
    max_points: int
    bids: _containers.RepeatedCompositeFieldContainer[PartnersBidMade]
    passed: _containers.RepeatedScalarFieldContainer[int]
    declarer: int
    contract: PartnersBid
    called: bytes
    awaited: bytes
    partners: _containers.RepeatedScalarFieldContainer[int]
    doubled: bool
    leader: int
    trick: bytes
    last_leader: int
    last_trick: bytes
    points: _containers.RepeatedScalarFieldContainer[int]
    tricks: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, seat: _Optional[int] = ..., deal: _Optional[int] = ..., phase: _Optional[_Union[PartnersPhase, str]] = ..., to_move: _Optional[int] = ..., hand: _Optional[bytes] = ..., max_points: _Optional[int] = ..., bids: _Optional[_Iterable[_Union[PartnersBidMade, _Mapping]]] = ..., passed: _Optional[_Iterable[int]] = ..., declarer: _Optional[int] = ..., contract: _Optional[_Union[PartnersBid, _Mapping]] = ..., called: _Optional[bytes] = ..., awaited: _Optional[bytes] = ..., partners: _Optional[_Iterable[int]] = ..., doubled: _Optional[bool] = ..., leader: _Optional[int] = ..., trick: _Optional[bytes] = ..., last_leader: _Optional[int] = ..., last_trick: _Optional[bytes] = ..., points: _Optional[_Iterable[int]] = ..., tricks: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[int]] = ...) -> None: ...

class PartnersChoices(_message.Message):
    __slots__ = ("bid_choices", "call_choices", "play_choices")
    BID_CHOICES_FIELD_NUMBER: _ClassVar[int]
    CALL_CHOICES_FIELD_NUMBER: _ClassVar[int]
    PLAY_CHOICES_FIELD_NUMBER: _ClassVar[int]
    bid_choices: PartnersBidChoices
    call_choices: PartnersCallChoices
    play_choices: PartnersPlayChoices
    def __init__(self, bid_choices: _Optional[_Union[PartnersBidChoices, _Mapping]] = ..., call_choices: _Optional[_Union[PartnersCallChoices, _Mapping]] = ..., play_choices: _Optional[_Union[PartnersPlayChoices, _Mapping]] = ...) -> None: ...

class PartnersBidChoices(_message.Message):
    __slots__ = ("to_beat", "max_points", "may_pass")
    TO_BEAT_FIELD_NUMBER: _ClassVar[int]
    MAX_POINTS_FIELD_NUMBER: _ClassVar[int]
    MAY_PASS_FIELD_NUMBER: _ClassVar[int]
    to_beat: PartnersBid
    max_points: int
    may_pass: bool
    def __init__(self, to_beat: _Optional[_Union[PartnersBid, _Mapping]] = ..., max_points: _Optional[int] = ..., may_pass: _Optional[bool] = ...) -> None: ...

class PartnersCallChoices(_message.Message):
    __slots__ = ("cards", "size")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    cards: bytes
    size: int
    def __init__(self, cards: _Optional[bytes] = ..., size: _Optional[int] = ...) -> None: ...

class PartnersPlayChoices(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: bytes
    def __init__(self, cards: _Optional[bytes] = ...) -> None: ...

class PartnersAction(_message.Message):
    __slots__ = ("bid", "call", "play")
    BID_FIELD_NUMBER: _ClassVar[int]
    PASS_FIELD_NUMBER: _ClassVar[int]
    CALL_FIELD_NUMBER: _ClassVar[int]
    PLAY_FIELD_NUMBER: _ClassVar[int]
    bid: PartnersBid
    call: PartnersCall
    play: PartnersPlay
    def __init__(self, bid: _Optional[_Union[PartnersBid, _Mapping]] = ..., call: _Optional[_Union[PartnersCall, _Mapping]] = ..., play: _Optional[_Union[PartnersPlay, _Mapping]] = ..., **kwargs) -> None: ...

class PartnersBid(_message.Message):
    __slots__ = ("points", "trump")
    POINTS_FIELD_NUMBER: _ClassVar[int]
    TRUMP_FIELD_NUMBER: _ClassVar[int]
    points: int
    trump: _cards_pb2.Suit
    def __init__(self, points: _Optional[int] = ..., trump: _Optional[_Union[_cards_pb2.Suit, str]] = ...) -> None: ...

class PartnersPass(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class PartnersCall(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: bytes
    def __init__(self, cards: _Optional[bytes] = ...) -> None: ...

class PartnersPlay(_message.Message):
    __slots__ = ("card",)
    CARD_FIELD_NUMBER: _ClassVar[int]
    card: int
    def __init__(self, card: _Optional[int] = ...) -> None: ...

class PartnersEvent(_message.Message):
    __slots__ = ("deal_started", "hand_dealt", "bid_made", "passed", "auction_won", "cards_called", "partner_chosen", "card_played", "partner_revealed", "trick_won", "deal_ended")
    DEAL_STARTED_FIELD_NUMBER: _ClassVar[int]
    HAND_DEALT_FIELD_NUMBER: _ClassVar[int]
    BID_MADE_FIELD_NUMBER: _ClassVar[int]
    PASSED_FIELD_NUMBER: _ClassVar[int]
    AUCTION_WON_FIELD_NUMBER: _ClassVar[int]
    CARDS_CALLED_FIELD_NUMBER: _ClassVar[int]
    PARTNER_CHOSEN_FIELD_NUMBER: _ClassVar[int]
    CARD_PLAYED_FIELD_NUMBER: _ClassVar[int]
    PARTNER_REVEALED_FIELD_NUMBER: _ClassVar[int]
    TRICK_WON_FIELD_NUMBER: _ClassVar[int]
    DEAL_ENDED_FIELD_NUMBER: _ClassVar[int]
    deal_started: PartnersDealStarted
    hand_dealt: PartnersHandDealt
    bid_made: PartnersBidMade
    passed: PartnersPassed
    auction_won: PartnersAuctionWon
    cards_called: PartnersCardsCalled
    partner_chosen: PartnersPartnerChosen
    card_played: PartnersCardPlayed
    partner_revealed: PartnersPartnerRevealed
    trick_won: PartnersTrickWon
    deal_ended: PartnersDealEnded
    def __init__(self, deal_started: _Optional[_Union[PartnersDealStarted, _Mapping]] = ..., hand_dealt: _Optional[_Union[PartnersHandDealt, _Mapping]] = ..., bid_made: _Optional[_Union[PartnersBidMade, _Mapping]] = ..., passed: _Optional[_Union[PartnersPassed, _Mapping]] = ..., auction_won: _Optional[_Union[PartnersAuctionWon, _Mapping]] = ..., cards_called: _Optional[_Union[PartnersCardsCalled, _Mapping]] = ..., partner_chosen: _Optional[_Union[PartnersPartnerChosen, _Mapping]] = ..., card_played: _Optional[_Union[PartnersCardPlayed, _Mapping]] = ..., partner_revealed: _Optional[_Union[PartnersPartnerRevealed, _Mapping]] = ..., trick_won: _Optional[_Union[PartnersTrickWon, _Mapping]] = ..., deal_ended: _Optional[_Union[PartnersDealEnded, _Mapping]] = ...) -> None: ...

class PartnersDealStarted(_message.Message):
    __slots__ = ("deal", "opener")
    DEAL_FIELD_NUMBER: _ClassVar[int]
    OPENER_FIELD_NUMBER: _ClassVar[int]
    deal: int
    opener: int
    def __init__(self, deal: _Optional[int] = ..., opener: _Optional[int] = ...) -> None: ...

class PartnersHandDealt(_message.Message):
    __slots__ = ("seat", "hand")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    seat: int
    hand: bytes
    def __init__(self, seat: _Optional[int] = ..., hand: _Optional[bytes] = ...) -> None: ...

class PartnersBidMade(_message.Message):
    __slots__ = ("seat", "bid")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    BID_FIELD_NUMBER: _ClassVar[int]
    seat: int
    bid: PartnersBid
    def __init__(self, seat: _Optional[int] = ..., bid: _Optional[_Union[PartnersBid, _Mapping]] = ...) -> None: ...

class PartnersPassed(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class PartnersAuctionWon(_message.Message):
    __slots__ = ("seat", "contract")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CONTRACT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    contract: PartnersBid
    def __init__(self, seat: _Optional[int] = ..., contract: _Optional[_Union[PartnersBid, _Mapping]] = ...) -> None: ...

class PartnersCardsCalled(_message.Message):
    __slots__ = ("seat", "cards")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cards: bytes
    def __init__(self, seat: _Optional[int] = ..., cards: _Optional[bytes] = ...) -> None: ...

class PartnersPartnerChosen(_message.Message):
    __slots__ = ("seat", "card")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: int
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[int] = ...) -> None: ...

class PartnersCardPlayed(_message.Message):
    __slots__ = ("seat", "card")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: int
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[int] = ...) -> None: ...

class PartnersPartnerRevealed(_message.Message):
    __slots__ = ("seat", "card", "doubled")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    DOUBLED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: int
    doubled: bool
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[int] = ..., doubled: _Optional[bool] = ...) -> None: ...

class PartnersTrickWon(_message.Message):
    __slots__ = ("seat", "points")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    points: int
    def __init__(self, seat: _Optional[int] = ..., points: _Optional[int] = ...) -> None: ...

class PartnersDealEnded(_message.Message):
    __slots__ = ("declarer", "partners", "contract", "points", "doubled", "made", "scores")
    DECLARER_FIELD_NUMBER: _ClassVar[int]
    PARTNERS_FIELD_NUMBER: _ClassVar[int]
    CONTRACT_FIELD_NUMBER: _ClassVar[int]
    POINTS_FIELD_NUMBER: _ClassVar[int]
    DOUBLED_FIELD_NUMBER: _ClassVar[int]
    MADE_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    declarer: int
    partners: _containers.RepeatedScalarFieldContainer[int]
    contract: PartnersBid
    points: int
    doubled: bool
    made: bool
    scores: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, declarer: _Optional[int] = ..., partners: _Optional[_Iterable[int]] = ..., contract: _Optional[_Union[PartnersBid, _Mapping]] = ..., points: _Optional[int] = ..., doubled: _Optional[bool] = ..., made: _Optional[bool] = ..., scores: _Optional[_Iterable[int]] = ...) -> None: ...
