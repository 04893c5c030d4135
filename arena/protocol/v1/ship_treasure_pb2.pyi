from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ShipTreasureMove(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    SHIP_TREASURE_MOVE_UNSPECIFIED: _ClassVar[ShipTreasureMove]
    SHIP_TREASURE_MOVE_SHOW: _ClassVar[ShipTreasureMove]
    SHIP_TREASURE_MOVE_HIDE: _ClassVar[ShipTreasureMove]
    SHIP_TREASURE_MOVE_ATTACK: _ClassVar[ShipTreasureMove]
    SHIP_TREASURE_MOVE_DEFEND: _ClassVar[ShipTreasureMove]
    SHIP_TREASURE_MOVE_RAID: _ClassVar[ShipTreasureMove]
    SHIP_TREASURE_MOVE_KEEP: _ClassVar[ShipTreasureMove]
    SHIP_TREASURE_MOVE_REFIT: _ClassVar[ShipTreasureMove]
SHIP_TREASURE_MOVE_UNSPECIFIED: ShipTreasureMove
SHIP_TREASURE_MOVE_SHOW: ShipTreasureMove
SHIP_TREASURE_MOVE_HIDE: ShipTreasureMove
SHIP_TREASURE_MOVE_ATTACK: ShipTreasureMove
SHIP_TREASURE_MOVE_DEFEND: ShipTreasureMove
SHIP_TREASURE_MOVE_RAID: ShipTreasureMove
SHIP_TREASURE_MOVE_KEEP: ShipTreasureMove
SHIP_TREASURE_MOVE_REFIT: ShipTreasureMove

class ShipTreasureView(_message.Message):
    __slots__ = ("seat", "treasure", "ship", "prize", "prize_hidden", "players", "round", "attacker", "target", "to_move", "move", "draw_pile", "discard_pile", "top_discard")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TREASURE_FIELD_NUMBER: _ClassVar[int]
    SHIP_FIELD_NUMBER: _ClassVar[int]
    PRIZE_FIELD_NUMBER: _ClassVar[int]
    PRIZE_HIDDEN_FIELD_NUMBER: _ClassVar[int]
    PLAYERS_FIELD_NUMBER: _ClassVar[int]
    ROUND_FIELD_NUMBER: _ClassVar[int]
    ATTACKER_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    TO_MOVE_FIELD_NUMBER: _ClassVar[int]
    MOVE_FIELD_NUMBER: _ClassVar[int]
    DRAW_PILE_FIELD_NUMBER: _ClassVar[int]
    DISCARD_PILE_FIELD_NUMBER: _ClassVar[int]
    TOP_DISCARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    treasure: bytes
    ship: bytes
    prize: bytes
    prize_hidden: int
    players: _containers.RepeatedCompositeFieldContainer[ShipTreasurePlayer]
    round: int
    attacker: int
    target: int
    to_move: int
    move: ShipTreasureMove
    draw_pile: int
    discard_pile: int
    top_discard: int
    def __init__(self, seat: _Optional[int] = ..., treasure: _Optional[bytes] = ..., ship: _Optional[bytes] = ..., prize: _Optional[bytes] = ..., prize_hidden: _Optional[int] = ..., players: _Optional[_Iterable[_Union[ShipTreasurePlayer, _Mapping]]] = ..., round: _Optional[int] = ..., attacker: _Optional[int] = ..., target: _Optional[int] = ..., to_move: _Optional[int] = ..., move: _Optional[_Union[ShipTreasureMove, str]] = ..., draw_pile: _Optional[int] = ..., discard_pile: _Optional[int] = ..., top_discard: _Optional[int] = ...) -> None: ...

class ShipTreasurePlayer(_message.Message):
    __slots__ = ("face_up", "face_down", "ship", "ship_hidden", "wins", "wrecked")
    FACE_UP_FIELD_NUMBER: _ClassVar[int]
    FACE_DOWN_FIELD_NUMBER: _ClassVar[int]
    SHIP_FIELD_NUMBER: _ClassVar[int]
    SHIP_HIDDEN_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    WRECKED_FIELD_NUMBER: _ClassVar[int]
    face_up: bytes
    face_down: int
    ship: bytes
    ship_hidden: int
    wins: int
    wrecked: bool
    def __init__(self, face_up: _Optional[bytes] = ..., face_down: _Optional[int] = ..., ship: _Optional[bytes] = ..., ship_hidden: _Optional[int] = ..., wins: _Optional[int] = ..., wrecked: _Optional[bool] = ...) -> None: ...

class ShipTreasureChoices(_message.Message):
    __slots__ = ("show_choices", "hide_choices", "attack_choices", "defend_choices", "raid_choices", "keep_choices", "refit_choices")
    SHOW_CHOICES_FIELD_NUMBER: _ClassVar[int]
    HIDE_CHOICES_FIELD_NUMBER: _ClassVar[int]
    ATTACK_CHOICES_FIELD_NUMBER: _ClassVar[int]
    DEFEND_CHOICES_FIELD_NUMBER: _ClassVar[int]
    RAID_CHOICES_FIELD_NUMBER: _ClassVar[int]
    KEEP_CHOICES_FIELD_NUMBER: _ClassVar[int]
    REFIT_CHOICES_FIELD_NUMBER: _ClassVar[int]
    show_choices: ShipTreasurePicks
    hide_choices: ShipTreasureHideChoices
    attack_choices: ShipTreasureAttackChoices
    defend_choices: ShipTreasurePicks
    raid_choices: ShipTreasurePicks
    keep_choices: ShipTreasurePicks
    refit_choices: ShipTreasurePicks
    def __init__(self, show_choices: _Optional[_Union[ShipTreasurePicks, _Mapping]] = ..., hide_choices: _Optional[_Union[ShipTreasureHideChoices, _Mapping]] = ..., attack_choices: _Optional[_Union[ShipTreasureAttackChoices, _Mapping]] = ..., defend_choices: _Optional[_Union[ShipTreasurePicks, _Mapping]] = ..., raid_choices: _Optional[_Union[ShipTreasurePicks, _Mapping]] = ..., keep_choices: _Optional[_Union[ShipTreasurePicks, _Mapping]] = ..., refit_choices: _Optional[_Union[ShipTreasurePicks, _Mapping]] = ...) -> None: ...

class ShipTreasurePicks(_message.Message):
    __slots__ = ("cards", "fewest", "most")
    CARDS_FIELD_NUMBER: _ClassVar[int]
    FEWEST_FIELD_NUMBER: _ClassVar[int]
    MOST_FIELD_NUMBER: _ClassVar[int]
    cards: bytes
    fewest: int
    most: int
    def __init__(self, cards: _Optional[bytes] = ..., fewest: _Optional[int] = ..., most: _Optional[int] = ...) -> None: ...

class ShipTreasureHideChoices(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: bytes
    def __init__(self, cards: _Optional[bytes] = ...) -> None: ...

class ShipTreasureAttackChoices(_message.Message):
    __slots__ = ("targets",)
    TARGETS_FIELD_NUMBER: _ClassVar[int]
    targets: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, targets: _Optional[_Iterable[int]] = ...) -> None: ...

class ShipTreasureAction(_message.Message):
    __slots__ = ("show", "hide", "attack", "defend", "raid", "keep", "refit")
    SHOW_FIELD_NUMBER: _ClassVar[int]
    HIDE_FIELD_NUMBER: _ClassVar[int]
    ATTACK_FIELD_NUMBER: _ClassVar[int]
    DEFEND_FIELD_NUMBER: _ClassVar[int]
    RAID_FIELD_NUMBER: _ClassVar[int]
    KEEP_FIELD_NUMBER: _ClassVar[int]
    REFIT_FIELD_NUMBER: _ClassVar[int]
    show: ShipTreasureCards
    hide: ShipTreasureHide
    attack: ShipTreasureAttack
    defend: ShipTreasureCards
    raid: ShipTreasureCards
    keep: ShipTreasureCards
    refit: ShipTreasureCards
    def __init__(self, show: _Optional[_Union[ShipTreasureCards, _Mapping]] = ..., hide: _Optional[_Union[ShipTreasureHide, _Mapping]] = ..., attack: _Optional[_Union[ShipTreasureAttack, _Mapping]] = ..., defend: _Optional[_Union[ShipTreasureCards, _Mapping]] = ..., raid: _Optional[_Union[ShipTreasureCards, _Mapping]] = ..., keep: _Optional[_Union[ShipTreasureCards, _Mapping]] = ..., refit: _Optional[_Union[ShipTreasureCards, _Mapping]] = ...) -> None: ...

class ShipTreasureCards(_message.Message):
    __slots__ = ("cards",)
    CARDS_FIELD_NUMBER: _ClassVar[int]
    cards: bytes
    def __init__(self, cards: _Optional[bytes] = ...) -> None: ...

class ShipTreasureHide(_message.Message):
    __slots__ = ("card",)
    CARD_FIELD_NUMBER: _ClassVar[int]
    card: int
    def __init__(self, card: _Optional[int] = ...) -> None: ...

class ShipTreasureAttack(_message.Message):
    __slots__ = ("target",)
    TARGET_FIELD_NUMBER: _ClassVar[int]
    target: int
    def __init__(self, target: _Optional[int] = ...) -> None: ...

class ShipTreasureEvent(_message.Message):
    __slots__ = ("treasure_drawn", "ship_drawn", "treasure_shown", "ship_launched", "set_up_revealed", "round_started", "turn_missed", "no_target_found", "attacked", "defended", "battle_fought", "raided", "kept", "ship_retired", "refitted", "wrecked", "pile_renewed", "match_won", "rounds_ran_out")
    TREASURE_DRAWN_FIELD_NUMBER: _ClassVar[int]
    SHIP_DRAWN_FIELD_NUMBER: _ClassVar[int]
    TREASURE_SHOWN_FIELD_NUMBER: _ClassVar[int]
    SHIP_LAUNCHED_FIELD_NUMBER: _ClassVar[int]
    SET_UP_REVEALED_FIELD_NUMBER: _ClassVar[int]
    ROUND_STARTED_FIELD_NUMBER: _ClassVar[int]
    TURN_MISSED_FIELD_NUMBER: _ClassVar[int]
    NO_TARGET_FOUND_FIELD_NUMBER: _ClassVar[int]
    ATTACKED_FIELD_NUMBER: _ClassVar[int]
    DEFENDED_FIELD_NUMBER: _ClassVar[int]
    BATTLE_FOUGHT_FIELD_NUMBER: _ClassVar[int]
    RAIDED_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    SHIP_RETIRED_FIELD_NUMBER: _ClassVar[int]
    REFITTED_FIELD_NUMBER: _ClassVar[int]
    WRECKED_FIELD_NUMBER: _ClassVar[int]
    PILE_RENEWED_FIELD_NUMBER: _ClassVar[int]
    MATCH_WON_FIELD_NUMBER: _ClassVar[int]
    ROUNDS_RAN_OUT_FIELD_NUMBER: _ClassVar[int]
    treasure_drawn: ShipTreasureDrawn
    ship_drawn: ShipTreasureDrawn
    treasure_shown: ShipTreasureTreasureShown
    ship_launched: ShipTreasureShipLaunched
    set_up_revealed: ShipTreasureSetUpRevealed
    round_started: ShipTreasureRoundStarted
    turn_missed: ShipTreasureSeat
    no_target_found: ShipTreasureSeat
    attacked: ShipTreasureAttacked
    defended: ShipTreasureDefended
    battle_fought: ShipTreasureBattleFought
    raided: ShipTreasureRaided
    kept: ShipTreasureKept
    ship_retired: ShipTreasureShipRetired
    refitted: ShipTreasureRefitted
    wrecked: ShipTreasureSeat
    pile_renewed: ShipTreasurePileRenewed
    match_won: ShipTreasureMatchWon
    rounds_ran_out: ShipTreasureRoundsRanOut
    def __init__(self, treasure_drawn: _Optional[_Union[ShipTreasureDrawn, _Mapping]] = ..., ship_drawn: _Optional[_Union[ShipTreasureDrawn, _Mapping]] = ..., treasure_shown: _Optional[_Union[ShipTreasureTreasureShown, _Mapping]] = ..., ship_launched: _Optional[_Union[ShipTreasureShipLaunched, _Mapping]] = ..., set_up_revealed: _Optional[_Union[ShipTreasureSetUpRevealed, _Mapping]] = ..., round_started: _Optional[_Union[ShipTreasureRoundStarted, _Mapping]] = ..., turn_missed: _Optional[_Union[ShipTreasureSeat, _Mapping]] = ..., no_target_found: _Optional[_Union[ShipTreasureSeat, _Mapping]] = ..., attacked: _Optional[_Union[ShipTreasureAttacked, _Mapping]] = ..., defended: _Optional[_Union[ShipTreasureDefended, _Mapping]] = ..., battle_fought: _Optional[_Union[ShipTreasureBattleFought, _Mapping]] = ..., raided: _Optional[_Union[ShipTreasureRaided, _Mapping]] = ..., kept: _Optional[_Union[ShipTreasureKept, _Mapping]] = ..., ship_retired: _Optional[_Union[ShipTreasureShipRetired, _Mapping]] = ..., refitted: _Optional[_Union[ShipTreasureRefitted, _Mapping]] = ..., wrecked: _Optional[_Union[ShipTreasureSeat, _Mapping]] = ..., pile_renewed: _Optional[_Union[ShipTreasurePileRenewed, _Mapping]] = ..., match_won: _Optional[_Union[ShipTreasureMatchWon, _Mapping]] = ..., rounds_ran_out: _Optional[_Union[ShipTreasureRoundsRanOut, _Mapping]] = ...) -> None: ...

class ShipTreasureSeat(_message.Message):
    __slots__ = ("seat",)
    SEAT_FIELD_NUMBER: _ClassVar[int]
    seat: int
    def __init__(self, seat: _Optional[int] = ...) -> None: ...

class ShipTreasureDrawn(_message.Message):
    __slots__ = ("seat", "cards")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cards: bytes
    def __init__(self, seat: _Optional[int] = ..., cards: _Optional[bytes] = ...) -> None: ...

class ShipTreasureTreasureShown(_message.Message):
    __slots__ = ("seat", "cards")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARDS_FIELD_NUMBER: _ClassVar[int]
    seat: int
    cards: bytes
    def __init__(self, seat: _Optional[int] = ..., cards: _Optional[bytes] = ...) -> None: ...

class ShipTreasureShipLaunched(_message.Message):
    __slots__ = ("seat", "face_up", "hidden")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    FACE_UP_FIELD_NUMBER: _ClassVar[int]
    HIDDEN_FIELD_NUMBER: _ClassVar[int]
    seat: int
    face_up: bytes
    hidden: int
    def __init__(self, seat: _Optional[int] = ..., face_up: _Optional[bytes] = ..., hidden: _Optional[int] = ...) -> None: ...

class ShipTreasureSetUpRevealed(_message.Message):
    __slots__ = ("seat", "treasure", "ship")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TREASURE_FIELD_NUMBER: _ClassVar[int]
    SHIP_FIELD_NUMBER: _ClassVar[int]
    seat: int
    treasure: bytes
    ship: bytes
    def __init__(self, seat: _Optional[int] = ..., treasure: _Optional[bytes] = ..., ship: _Optional[bytes] = ...) -> None: ...

class ShipTreasureRoundStarted(_message.Message):
    __slots__ = ("round",)
    ROUND_FIELD_NUMBER: _ClassVar[int]
    round: int
    def __init__(self, round: _Optional[int] = ...) -> None: ...

class ShipTreasureAttacked(_message.Message):
    __slots__ = ("attacker", "target")
    ATTACKER_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    attacker: int
    target: int
    def __init__(self, attacker: _Optional[int] = ..., target: _Optional[int] = ...) -> None: ...

class ShipTreasureDefended(_message.Message):
    __slots__ = ("seat", "ship")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SHIP_FIELD_NUMBER: _ClassVar[int]
    seat: int
    ship: bytes
    def __init__(self, seat: _Optional[int] = ..., ship: _Optional[bytes] = ...) -> None: ...

class ShipTreasureBattleFought(_message.Message):
    __slots__ = ("winner", "loser", "winning_ship", "losing_ship", "wins")
    WINNER_FIELD_NUMBER: _ClassVar[int]
    LOSER_FIELD_NUMBER: _ClassVar[int]
    WINNING_SHIP_FIELD_NUMBER: _ClassVar[int]
    LOSING_SHIP_FIELD_NUMBER: _ClassVar[int]
    WINS_FIELD_NUMBER: _ClassVar[int]
    winner: int
    loser: int
    winning_ship: bytes
    losing_ship: bytes
    wins: int
    def __init__(self, winner: _Optional[int] = ..., loser: _Optional[int] = ..., winning_ship: _Optional[bytes] = ..., losing_ship: _Optional[bytes] = ..., wins: _Optional[int] = ...) -> None: ...

class ShipTreasureRaided(_message.Message):
    __slots__ = ("attacker", "target", "face_up", "face_down_count", "face_down")
    ATTACKER_FIELD_NUMBER: _ClassVar[int]
    TARGET_FIELD_NUMBER: _ClassVar[int]
    FACE_UP_FIELD_NUMBER: _ClassVar[int]
    FACE_DOWN_COUNT_FIELD_NUMBER: _ClassVar[int]
    FACE_DOWN_FIELD_NUMBER: _ClassVar[int]
    attacker: int
    target: int
    face_up: bytes
    face_down_count: int
    face_down: bytes
    def __init__(self, attacker: _Optional[int] = ..., target: _Optional[int] = ..., face_up: _Optional[bytes] = ..., face_down_count: _Optional[int] = ..., face_down: _Optional[bytes] = ...) -> None: ...

class ShipTreasureKept(_message.Message):
    __slots__ = ("seat", "kept_count", "discarded_count", "top_discard", "kept", "discarded")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    KEPT_COUNT_FIELD_NUMBER: _ClassVar[int]
    DISCARDED_COUNT_FIELD_NUMBER: _ClassVar[int]
    TOP_DISCARD_FIELD_NUMBER: _ClassVar[int]
    KEPT_FIELD_NUMBER: _ClassVar[int]
    DISCARDED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    kept_count: int
    discarded_count: int
    top_discard: int
    kept: bytes
    discarded: bytes
    def __init__(self, seat: _Optional[int] = ..., kept_count: _Optional[int] = ..., discarded_count: _Optional[int] = ..., top_discard: _Optional[int] = ..., kept: _Optional[bytes] = ..., discarded: _Optional[bytes] = ...) -> None: ...

class ShipTreasureShipRetired(_message.Message):
    __slots__ = ("seat", "top_discard")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    TOP_DISCARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    top_discard: int
    def __init__(self, seat: _Optional[int] = ..., top_discard: _Optional[int] = ...) -> None: ...

class ShipTreasureRefitted(_message.Message):
    __slots__ = ("seat", "ship", "treasure")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    SHIP_FIELD_NUMBER: _ClassVar[int]
    TREASURE_FIELD_NUMBER: _ClassVar[int]
    seat: int
    ship: bytes
    treasure: bytes
    def __init__(self, seat: _Optional[int] = ..., ship: _Optional[bytes] = ..., treasure: _Optional[bytes] = ...) -> None: ...

class ShipTreasurePileRenewed(_message.Message):
    __slots__ = ("size",)
    SIZE_FIELD_NUMBER: _ClassVar[int]
    size: int
    def __init__(self, size: _Optional[int] = ...) -> None: ...

class ShipTreasureMatchWon(_message.Message):
    __slots__ = ("seat", "rank")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    RANK_FIELD_NUMBER: _ClassVar[int]
    seat: int
    rank: int
    def __init__(self, seat: _Optional[int] = ..., rank: _Optional[int] = ...) -> None: ...

class ShipTreasureRoundsRanOut(_message.Message):
    __slots__ = ("rounds",)
    ROUNDS_FIELD_NUMBER: _ClassVar[int]
    rounds: int
    def __init__(self, rounds: _Optional[int] = ...) -> None: ...
