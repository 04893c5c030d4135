"""What the SDK promises to every bot ever written: its names, its weight and the smallest bot."""

import importlib
import pkgutil
import subprocess
import sys

import pytest

import arena_sdk
from arena.bots.source.finding import find_bot
from arena.bots.source.spec import parse_spec
from arena.games.registry import BUILT_IN, find_game
from arena.referee.job import Block, Job, Setup
from tests.referee.harness import PATIENT, play_job

# A name may be added here. None may ever be taken away.
PUBLIC = {
    "arena_sdk": """DECK JOKER Bot Card IllegalAction PartnersBot PerudoBot Rank Result
        SampledState ShipTreasureBot Suit Turn cards""",
    "arena_sdk.testing": """PlayedMatch ask build_turn partners_turn perudo_turn play_match
        ship_treasure_turn turn_in""",
    "arena_sdk.learn": "Encoder Encoding PolicyBot env",
    "arena_sdk.terminal": "Faint Heading Line Mistake Rows Seats Terminal",
    "arena_sdk.plugin": """Capabilities Chance Choices Game InputError Option Result Script
        StackedChance State""",
    "arena_sdk.perudo": """Action Bid BidMade Challenge Challenged Event HandDealt HandsShown
        LifeGained LifeLost MatchEnded Pass Passed PerudoBot PerudoTurn PerudoView RoundStarted""",
    "arena_sdk.partners": """Action AuctionWon Bid BidMade Call CardPlayed CardsCalled DealEnded
        DealStarted Event HandDealt PartnerChosen PartnerRevealed PartnersBot PartnersTurn
        PartnersView Pass Passed Phase Play Rules TrickWon""",
    "arena_sdk.ship_treasure": """COURTS Action Attack Attacked BattleFought Defend Defended Event
        Hide Keep Kept MatchWon Move NoTargetFound PileRenewed Player Raid Raided Refit Refitted
        RoundStarted RoundsRanOut SetUpRevealed ShipDrawn ShipLaunched ShipRetired ShipTreasureBot
        ShipTreasureTurn ShipTreasureView Show TreasureDrawn TreasureShown TurnMissed Wrecked
        strength winning_rank without""",
}

SMALLEST_BOT = """\
from arena_sdk import Bot

class Dice(Bot):                  # `game = "perudo"` would restrict it to one game
    def act(self, turn):
        return self.rng.choice(turn.legal_actions)
"""


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


@pytest.mark.parametrize("name", PUBLIC)
def test_a_module_has_exactly_its_promised_names(name):
    module = importlib.import_module(name)
    assert set(module.__all__) == set(PUBLIC[name].split())
    assert [each for each in module.__all__ if not hasattr(module, each)] == []


def test_every_public_module_has_its_names_pinned():
    modules = {each.name for each in pkgutil.iter_modules(arena_sdk.__path__, "arena_sdk.")}
    assert {name for name in modules if "._" not in name} <= PUBLIC.keys()


def test_a_bot_and_a_turn_have_exactly_their_promised_members():
    assert public(arena_sdk.Bot) == {"game", "max_tables", "load", "start", "act", "end"}
    assert public(arena_sdk.Turn) == {
        *("view", "legal_actions", "events", "new_events", "time_left", "bank"),
        *("sample_state", "consult"),
    }


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="ChessBot"):
        arena_sdk.ChessBot  # noqa: B018


def test_the_sdk_loads_nothing_heavy_and_no_game_until_it_is_named():
    script = """if True:
        import sys, arena_sdk
        print(*sys.modules)
        from arena_sdk import *
        import arena_sdk.testing, arena_sdk.plugin
        print(*sys.modules)
    """
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    at_first, at_last = (set(line.split()) for line in output.decode().splitlines())
    assert "arena.games.perudo" in at_last - at_first
    assert not at_last & {"sqlmodel", "sqlalchemy", "typer", "fastapi", "numpy", "rich", "grpc"}


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_smallest_bot_plays_as_it_stands(tmp_path, name):
    (tmp_path / "dice.py").write_text(SMALLEST_BOT)
    program = find_bot(parse_spec(str(tmp_path / "dice.py")), name).program
    game = find_game(name)(find_game(name).table_sizes[0])
    block = Block(0, bytes(16), ((0,) * game.players,))
    [played] = play_job(Job(Setup(game, PATIENT), {0: program}, (block,)))
    assert [(seat.fault, seat.asked > 0) for seat in played.record.seats] == (
        [(None, True)] * game.players
    )
