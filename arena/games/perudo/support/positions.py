"""A position in Perudo."""

from collections.abc import Mapping, Sequence

from arena.games.cards import DECK
from arena.games.chance import StackedChance
from arena.games.perudo.game import MAX_TOTAL_LIVES, Perudo
from arena.games.perudo.moves import PASS, Bid
from arena.games.perudo.state import PerudoState
from arena.games.perudo.table import DEAL
from arena_sdk._position import CHANCE, Cards, Position, play, read, rest_of, rules
from arena_sdk.perudo import PerudoTurn


def perudo_turn(
    hand: Cards,
    *,
    bids: Sequence[Bid] = (),
    others: Sequence[int] = (5, 5, 5, 5, 5),
    out_of_turn: bool = False,
    options: Mapping[str, object] | None = None,
) -> PerudoTurn:
    """Seat 0 holds `hand` and must answer the last of this round's `bids`, or open the round.

    `others` gives the lives of seat 1, seat 2 and so on, and with that the size of the table.
    With `out_of_turn`, seat 1 made the last bid and seat 0 is asked whether to interject.
    """
    game, held = rules(Perudo, 1 + len(others), options), read(hand)
    lives = (len(held), *others)
    if min(lives) < 1 or sum(lives) > MAX_TOTAL_LIVES:
        raise ValueError(
            f"The seats cannot hold {list(lives)} cards: each needs one or more, "
            f"and a table has at most {MAX_TOTAL_LIVES}."
        )
    if out_of_turn and not (bids and game.players > 2 and game.options["interject"]):
        raise ValueError("out_of_turn needs a bid, three or more seats and the option interject.")
    deck = (*held, *CHANCE.shuffled(rest_of(DECK, held), DEAL))
    chance = StackedChance(stacked={(DEAL, 1): deck})
    state = PerudoState(game.start(CHANCE).rules, chance, lives)
    on_turn = 2 if out_of_turn else 0
    state.start_round(opener=(on_turn - len(bids)) % game.players)
    for bid in bids:
        while state.to_move != state.on_turn:
            play(state, PASS)
        play(state, bid)
    while state.to_move != 0:
        play(state, PASS)
    return Position(game, state)
