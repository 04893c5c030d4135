"""The commentary."""

from arena.games.partners.game import Partners
from tests.games.partners.positions import HEARTS, playing

NAMES = ["north", "east", "south", "west", "host"]


def story(hands, call, played, points, **options):
    options["deals"] = 1
    state = playing(hands, call, played, points, HEARTS, **options)
    game = Partners(len(state.hands), options)
    return [game.describe(event, NAMES[: game.players]) for event in state.events(0)]


def test_a_deal_reads_as_a_story():
    assert story("Ad | 4d | Jd | 6d", "Ad", "Ad 4d Jd 6d", 5) == [
        "Deal 1 of 1: north opens the auction.",
        "north is dealt A♦.",
        "north passes.",
        "east passes.",
        "south passes.",
        "west bids 5 in hearts.",
        "west wins the auction with 5 in hearts.",
        "west calls A♦.",
        "north holds A♦, and so is secretly the declarer's partner.",
        "north plays A♦.",
        "A♦ was called: north is the declarer's partner.",
        "east plays 4♦.",
        "south plays J♦.",
        "west plays 6♦.",
        "north takes the trick, worth 5 points.",
        "west and north take 5 points and make their bid of 5 in hearts. "
        "Scores: north 1, east 0, south 0, west 1.",
    ]


def test_the_story_tells_of_jokers_doubling_and_a_missed_bid():
    hands = "Ad Ac | 4d joker | 5d 5c | 6d 6c | 7d 7c"
    played = "Ad 4d 5d 6d 7d Ac joker 5c 6c 7c"
    lines = story(hands, "Ad Ac", played, 5, jokers=True, scoring="tricks")
    assert "east plays a joker." in lines
    assert "north takes the trick." in lines
    assert "north held both called cards, so the declarer's side counts double." in lines
    assert lines[-1].startswith(
        "host and north take 2 points, doubled to 4, and miss their bid of 5 in hearts, "
        "so east, south and west win the deal."
    )
