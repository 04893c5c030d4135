"""Each game as a person meets it: the moves that they type, the table and the story."""

import re
from random import Random

import pytest

from arena.cli.play.screen import print_event, print_lines
from arena.cli.render.output import console
from arena.games.addressing import addressed, to_the_person
from arena.games.chance import Chance
from arena.games.match import Match
from arena.games.registry import find_game
from arena.games.terminal import terminal_class
from arena_sdk import Card, Suit, cards, partners, perudo, ship_treasure
from arena_sdk.plugin import Capabilities, InputError
from arena_sdk.terminal import Faint, Heading, Mistake, Rows, Seats, Terminal
from arena_sdk.testing import partners_turn, perudo_turn, ship_treasure_turn
from tests.conformance.kuhn import kuhn_poker
from tests.games.tally import Tally

NAMES = ["you", "navigator", "navy", "my bot", "e", "f"]
TREASURE = "9h 2d 10h 3c 4h 5s"
HAND = "Ah 10h 3h As 9s 7s 4s 2s Kc 8c 3c 6d 2d"
AUCTION = [partners.Bid(20, Suit.SPADES), *[partners.Pass()] * 3]

BID = "perudo", perudo_turn("Ah", bids=[perudo.Bid(2, Suit.CLUBS)])
INTERJECT = "perudo", perudo_turn("Ah", bids=[perudo.Bid(2, Suit.CLUBS)], out_of_turn=True)
OPEN = "partners", partners_turn(HAND)
CALL = "partners", partners_turn(HAND, bids=AUCTION)
LEAD = "partners", partners_turn(HAND, bids=AUCTION, called="Ks")
FOLLOW = "partners", partners_turn(HAND, bids=AUCTION, called="Ks", played="Jh 4h")
ATTACK, HIDE, DEFEND = (
    ("ship-treasure", ship_treasure_turn(move, TREASURE)) for move in ("attack", "hide", "defend")
)
KEEP = "ship-treasure", ship_treasure_turn("keep", TREASURE, prize="9d 6c 7h")
NINES = "ship-treasure", ship_treasure_turn("defend", "9h 2d 3c 9d 9s 5s")


def read(position, typed):
    name, turn = position
    game = find_game(name)
    return terminal_class(game)(game(), NAMES[:4], 0).read(typed, turn.view, turn.legal_actions)


@pytest.mark.parametrize(
    ("position", "spellings", "action"),
    [
        (BID, "3 spades|3s|3 S|3♠|3 ♠\ufe0f|bid 3 spade", perudo.Bid(3, Suit.SPADES)),
        (BID, "3s exact|exactly 3 spades", perudo.Bid(3, Suit.SPADES, exact=True)),
        (BID, "challenge|C", perudo.Challenge()),
        (INTERJECT, "pass|p|", perudo.Pass()),
        (OPEN, "12 nt|12NT|12 no trumps|12 in no trumps", partners.Bid(12, None)),
        (OPEN, "22 hearts|22h|22 in hearts", partners.Bid(22, Suit.HEARTS)),
        (OPEN, "pass|P", partners.Pass()),
        (CALL, "ks|call K♠", partners.Call(cards("Ks"))),
        (LEAD, "10h|Th|10♥|play TH|10|t|Ten", partners.Play(Card("10h"))),
        (FOLLOW, "a|ace|Ah", partners.Play(Card("Ah"))),
        (NINES, "9 2 3|9h 2 3", ship_treasure.Defend(cards("9h 2d 3c"))),
        (NINES, "9 9h 9|9 9 9", ship_treasure.Defend(cards("9h 9d 9s"))),
        (KEEP, "9 9 10|drop 2 3 4 5 6 7", ship_treasure.Keep(cards("9d 9h 10h"))),
        (HIDE, "a|ac", ship_treasure.Hide(Card("Ac"))),
        (ATTACK, "1|seat 1|navi|Navigator|attack navigator", ship_treasure.Attack(1)),
        (ATTACK, "my bot|my", ship_treasure.Attack(3)),
        (HIDE, "as|hide A♠", ship_treasure.Hide(Card("As"))),
        (DEFEND, "none|no|pass", ship_treasure.Defend()),
        (DEFEND, "9h 2d Th|Th,9h,2d|9h, 2d and 10h", ship_treasure.Defend(cards("2d 9h 10h"))),
        (KEEP, "9d 9h|drop 2d Th 3c 4h 5s 6c 7h", ship_treasure.Keep(cards("9d 9h"))),
    ],
)
def test_a_move_is_read_however_it_is_typed(position, spellings, action):
    assert {read(position, typed) for typed in spellings.split("|")} == {action}


@pytest.mark.parametrize(
    ("position", "typed", "reason"),
    [
        (BID, "", r"Beat 2 clubs \(the lowest bid is 2 hearts\)"),
        (BID, "3", "Beat 2 clubs"),
        (BID, "3 4 hearts", "Beat 2 clubs"),
        (BID, "3 swords", "'swords' is not a suit"),
        (OPEN, "hearts", "Bid, such as 12 hearts"),
        (BID, "three spades", "^A bid is a number and a suit"),
        (OPEN, "22", "^A bid is a number and trumps"),
        (LEAD, "Ah As", "^Name just one card"),
        (LEAD, "a", r"^Which ace: A♠ or A♥\?$"),
        (CALL, "k", "^Which king: K♠, K♥ or K♦"),
        (FOLLOW, "9", "^There is no nine on offer"),
        (DEFEND, "9 9 2", "^There is no other nine"),
        (DEFEND, "9 9h 2", "^There is no other nine"),
        (LEAD, "11", "'11' is not a card"),
        (LEAD, "11h", "'11h' is not a card"),
        (LEAD, "Ah 3h", "Lead any card"),
        (HIDE, "Ah As", "^Name just one card"),
        (ATTACK, "nav", "one player's name"),
        (ATTACK, "4", "from 0 to 3"),
        (ATTACK, "", "one player's name"),
        (ATTACK, "0", "That is you"),
        (KEEP, "", "Keep up to 6"),
        (KEEP, "drop 2d", "Drop at least 3 cards"),
        (KEEP, "drop Kd", "no K♦ to drop"),
    ],
)
def test_what_is_no_move_gets_the_reason(position, typed, reason):
    with pytest.raises(Mistake, match=reason):
        read(position, typed)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("perudo", 3, {}),
        ("partners", 5, {"jokers": True}),
        ("ship-treasure", 3, {"max_rounds": 20}),
        ("ship-treasure", 6, {"max_rounds": 20}),
    ],
)
def test_a_move_typed_as_a_hint_writes_it_is_that_move(name, players, options):
    game, rng = find_game(name)(players, options), Random(0)
    match = Match(game, Chance(b"hints"))
    while (legal := match.next_question()) is not None:
        seat = match.state.to_move
        host = terminal_class(type(game))(game, NAMES[:players], seat)
        for action in (legal[0], legal[-1], played := rng.choice(legal)):
            assert host.read(host.write(action), match.state.view(seat), legal) == action
        match.play(played)


@pytest.fixture
def printed(capsys):
    console.cache_clear()
    yield lambda: capsys.readouterr().out
    console.cache_clear()


def test_the_generic_terminal_lists_the_moves_and_reads_them_by_number_or_name(printed):
    game = kuhn_poker.KuhnPoker()
    state, host = game.start(Chance(b"")), Terminal(game, ["human", "bot"], 0)
    view, legal = state.view(0), state.legal_actions()
    print_lines(host, host.table(view, legal))
    assert re.search(rf"card +{view.card}\n  stakes +1, 1\n\n  1  check\n  2  bet\n", printed())
    assert {host.read(typed, view, legal) for typed in ("2", "BET")} == {kuhn_poker.Action.BET}
    for typed in ("0", "3", "fold", "²", ""):
        with pytest.raises(Mistake, match="from 1 to 2"):
            host.read(typed, view, legal)


def test_no_kind_of_line_can_send_the_terminal_a_control_code(printed):
    code = "[red]\x1b[2J"
    lines = [code, Heading(code), Rows([(code, code)]), Seats([code], [[code], [Faint(code)]])]
    print_lines(Terminal(kuhn_poker.KuhnPoker(), ["human", "bot"], 0), lines)
    assert printed().count(r"[red]\x1b[2J") == 7


def test_a_game_without_a_terminal_gets_the_generic_one_and_a_wrong_one_is_named():
    class Wrong(Tally):
        capabilities = Capabilities(terminal="arena_sdk:Bot")

    assert terminal_class(Tally) is Terminal
    with pytest.raises(InputError, match=r"'arena_sdk:Bot' is broken: .* subclass of Terminal"):
        terminal_class(Wrong)


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("perudo", 3, {"lives": 3}),
        ("partners", 5, {"jokers": True, "deals": 1}),
        ("ship-treasure", 3, {"max_rounds": 8}),
    ],
)
def test_tables_fit_80_columns_and_the_story_speaks_to_the_person(printed, name, players, options):
    game, rng, events = find_game(name)(players, options), Random(0), []
    host = terminal_class(type(game))(game, NAMES[:players], 0)
    for seed in range(4):
        match = Match(game, Chance(bytes([seed])))
        while (legal := match.next_question()) is not None:
            if match.state.to_move == 0:
                print_lines(host, host.table(match.state.view(0), legal))
                print(host.question(match.state.view(0), legal))
            match.play(rng.choice(legal))
        events += match.state.events(0)
    assert 60 < max(map(len, printed().splitlines())) <= 80
    for event in events:
        print_event(host, event)
    story = printed().splitlines()
    assert any(line.startswith("You ") for line in story)
    third_person = r"\b[Yy]ou (\(.*?\) )?\w*[^\Ws]s\b|^You .* and (so )?\w*[^\Ws]s\b|^you"
    assert [line for line in story if re.search(third_person, line)] == []


@pytest.mark.parametrize(
    ("told", "spoken"),
    [
        ("you has no lives left and is out.", "You have no lives left and are out."),
        ("you passes.", "You pass."),
        ("A♣ was called: you is the partner.", "A♣ was called: you are the partner."),
        ("bot raids you and takes 2♥.", "bot raids you and takes 2♥."),
        ("young bids 2 clubs.", "young bids 2 clubs."),
    ],
)
def test_only_the_persons_verbs_change(told, spoken):
    assert addressed(told) == spoken


def test_an_objection_is_reworded_for_the_person():
    objection = "played 9♣, but hearts were led and it holds 4♥"
    assert to_the_person(objection) == "Hearts were led and you hold 4♥."
