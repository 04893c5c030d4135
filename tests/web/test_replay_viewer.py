"""The replay viewer, in Chromium, on the pages of a real `arena serve`."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from arena.games.cards import Card
from arena.games.registry import find_game
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from arena.referee.job import Clock, Played
from arena.store.opening import open_database
from arena.store.tournaments import create_tournament
from tests.cli.running import start_arena
from tests.games.tally import Tally
from tests.plugins.offering import offer
from tests.store.records import enter, record
from tests.web.browser import DESKTOP, PHONE, browser, page  # noqa: F401
from tests.web.replays import record_of

# ruff: noqa: F811

MARKUP = "<img src onerror(1)> & (.*"
SHIP, PERUDO, PARTNERS = map(find_game, ("ship-treasure", "perudo", "partners"))
GAMES = {
    "ship": SHIP(3, {"max_rounds": 5}),
    "perudo": PERUDO(3, {"lives": 3}),
    "partners": PARTNERS(4, {"deals": 2}),
    "plug-in": Tally(),
    "ship-2": SHIP(2, {"max_rounds": 8}),
    "ship-10": SHIP(10, {"max_rounds": 1}),
    "perudo-2": PERUDO(2, {"lives": 19, "max_rounds": 3}),
    "perudo-19": PERUDO(19, {"max_rounds": 6}),
    "partners-5": PARTNERS(5, {"deals": 1, "jokers": True}),
    "partners-6": PARTNERS(6, {"deals": 1}),
    "faulty": PERUDO(3, {"lives": 2}),
    "crashed": PERUDO(3, {"lives": 2}),
}
RECORDS = {name: record_of(game) for name, game in GAMES.items()} | {
    "faulty": record_of(
        GAMES["faulty"],
        faults={0: Fault(FaultKind.CRASH, 1, f"raised {MARKUP}")},
        logs={0: [LogEntry(1, MARKUP)]},
    ),
    "crashed": record_of(
        GAMES["crashed"],
        faults={0: Fault(FaultKind.CRASH, 1, "raised KeyError: 4♥")},
        logs={0: [LogEntry(1, "  File outer\n" * 40 + "    the_failing_line\nKeyError: 4♥\n")]},
    ),
}

WALK = """viewer => {
    const all = (selector) => [...viewer.querySelectorAll(selector)];
    const cardsIn = (element) =>
        [...element.querySelectorAll("[data-card]")].map((card) => card.dataset.card);
    const frames = [];
    while (true) {
        const felt = viewer.querySelector(".viewer-felt");
        frames.push({
            id: viewer.dataset.move,
            seats: all(".seat").map(cardsIn),
            cards: cardsIn(felt),
            trick: all(".trick").flatMap(cardsIn),
            text: `${felt.textContent} ${viewer.querySelector(".viewer-commentary").textContent}`,
        });
        if (viewer.dataset.move === "end" || frames.length > 2000) return frames;
        viewer.querySelector("[data-do=forward]").click();
    }
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The address of each match in RECORDS."""
    folder = tmp_path_factory.mktemp("replays")
    with closing(open_database(folder / "arena.db", create=True)) as database:
        bots = enter(database, *(f"team-{seat}" for seat in range(19)))
        for name, game in GAMES.items():
            first = enter(database, MARKUP) if name == "faulty" else bots[:1]
            seating = (*first, *bots[1 : game.players])
            plan = {"seed": b"seed", "schedule": "round-robin", "settings": {}, "planned": None}
            tournament = create_tournament(
                database, game=game, clock=Clock(), entrant_ids=seating, **plan
            )
            record(database, tournament.id, [Played(0, 0, seating, RECORDS[name])])
    env = offer(folder, {"tally": "from tests.games.tally import Tally as Offered"})
    with start_arena("serve", "--port", 0, cwd=folder, env=env) as server:
        try:
            root = re.search(r"http://\S+", server.stdout.readline())[0]
            yield {name: f"{root}matches/{number}" for number, name in enumerate(GAMES, 1)}
        finally:
            server.kill()


def show(page, address, fragment=""):
    page.goto(address + fragment)
    viewer = page.locator(".viewer")
    expect(viewer).to_have_attribute("aria-busy", "false")
    return viewer


def walk(page, site, name, seat=None):
    """Step from the deal to the result, and return what each frame showed, by its id."""
    seat = "" if seat is None else str(seat)
    viewer = show(page, site[name], f"#move=0&seat={seat}")
    expect(viewer).to_have_attribute("data-seat", seat)
    expect(viewer).to_have_attribute("data-move", "0")
    return {frame["id"]: frame for frame in viewer.evaluate(WALK)}


def moves_with(name, kind):
    """Yield each move's number and its event of this class, if it has one."""
    for step in RECORDS[name].steps(GAMES[name]):
        for event in step.match.state.events(None, step.log_start):
            if type(event).__name__ == kind:
                yield step.move, event


def cards_in(value):
    if isinstance(value, Card):
        return {repr(value)}
    parts = value if isinstance(value, list | tuple) else ()
    if hasattr(value, "__dataclass_fields__"):
        parts = [getattr(value, field) for field in value.__dataclass_fields__]
    return set().union(*map(cards_in, parts))


def spelled(cards):
    return sorted(map(repr, cards))


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_steps_to_its_end_from_each_viewpoint(page, site, name):
    game, match = GAMES[name], RECORDS[name]
    seats = range(game.players) if game.players <= 4 else [game.players - 1]
    for seat in (None, *seats):
        frames = walk(page, site, name, seat)
        assert [id for id in frames if not id.endswith("b")] == [
            *map(str, range(match.moves + 1)),
            "end",
        ]
        for frame in frames.values():
            assert not re.search(r"undefined|null|NaN|false|\[object", frame["text"]), frame
        places = page.locator(".result-sheet .place").all_inner_texts()
        assert places == list(map(str, sorted(each.place for each in match.seats)))


@pytest.mark.parametrize("name", ["ship", "perudo", "partners"])
def test_a_seat_is_shown_its_own_cards_and_only_cards_that_it_has_seen(page, site, name):
    frames = walk(page, site, name, seat=1)
    for step in RECORDS[name].steps(GAMES[name]):
        state = step.match.state
        view = state.view(1)
        frame = frames.get(f"{step.move}b") or frames[str(step.move)]
        known = {""} | cards_in([view, state.events(1, step.log_start)])
        assert set(frame["cards"]) <= known
        assert cards_in(view.treasure if name == "ship" else view.hand) <= set(frame["seats"][1])


def test_the_everything_viewpoint_shows_every_treasure_and_ship(page, site):
    frames = walk(page, site, "ship")
    battles = dict(moves_with("ship", "BattleFought"))
    assert battles
    for step in RECORDS["ship"].steps(GAMES["ship"]):
        frame = frames[str(step.move)]
        if battle := battles.get(step.move):
            assert cards_in(battle) <= set(frame["cards"])
            continue
        views = map(step.match.state.view, range(3))
        held = [spelled(view.treasure + view.ship) for view in views]
        assert list(map(sorted, frame["seats"])) == held


def test_a_showdown_stays_on_the_table_before_the_next_deal(page, site):
    frames = walk(page, site, "perudo", seat=0)
    showdowns = list(moves_with("perudo", "HandsShown"))
    assert len(showdowns) > 3
    for move, shown in showdowns:
        frame = frames[str(move)]
        assert list(map(sorted, frame["seats"])) == list(map(spelled, shown.hands))
        assert ("The bid holds" in frame["text"]) == shown.bid.is_met_by(shown.count)
    assert "" in frames[f"{showdowns[0][0]}b"]["seats"][1]


def test_a_trick_is_shown_whole_even_when_it_ends_a_deal(page, site):
    frames, plays = walk(page, site, "partners", seat=0), dict(moves_with("partners", "CardPlayed"))
    ends = [move for move, _ in moves_with("partners", "TrickWon")]
    assert len(ends) == 26
    for end in ends:
        trick = [repr(plays[move].card) for move in range(end - 3, end + 1)]
        assert frames[str(end)]["trick"] == trick


def test_a_partner_is_secret_until_the_called_card_is_played(page, site):
    _, call = next(moves_with("partners", "CardsCalled"))
    move, partner = next(moves_with("partners", "PartnerRevealed"))
    for seat, before in (("", "Secret partner"), (call.seat, "Side unknown")):
        roles = show(page, site["partners"], f"#move={move - 1}&seat={seat}").locator(".role")
        expect(roles.nth(partner.seat)).to_have_text(before)
        page.keyboard.press("ArrowRight")
        expect(roles.nth(partner.seat)).to_have_text("Partner")
        expect(roles.filter(has_text="Defender")).to_have_count(2)


def test_a_game_with_no_scene_shows_the_fields_of_its_views(page, site):
    viewer = show(page, site["plug-in"], "#move=6&seat=1")
    expect(viewer.locator("dt")).to_have_text(["by seat"])
    scores = [f"{n}{seat.score:g}" for n, seat in enumerate(RECORDS["plug-in"].seats)]
    expect(viewer.locator("dd li")).to_have_text(scores)


def test_the_keys_move_through_the_match_and_the_address_follows(page, site):
    viewer = show(page, site["partners"], "#move=5")
    second_deal = f"{next(moves_with('partners', 'DealEnded'))[0]}b"
    for key, move in [
        *[("ArrowRight", "6"), ("ArrowLeft", "5"), ("n", second_deal), ("p", "0")],
        *[("ArrowLeft", "0"), ("End", "end"), ("ArrowRight", "end"), ("Home", "0")],
    ]:
        page.keyboard.press(key)
        expect(viewer).to_have_attribute("data-move", move)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("v")
    expect(page).to_have_url(site["partners"] + "#move=1&seat=0")
    expect(viewer.locator(".seat[data-seat='1'] .card.back")).to_have_count(13)


def test_the_scrubber_the_move_list_and_a_new_fragment_each_go_to_a_move(page, site):
    viewer = show(page, site["partners"])
    viewer.get_by_role("slider").fill("20")
    expect(viewer).to_have_attribute("data-move", "20")
    viewer.locator(".viewer-moves a[href='#move=3']").click()
    expect(viewer.locator("[aria-current] .number")).to_have_text("3")
    expect(viewer.locator("[aria-current] .time")).to_have_text(re.compile("3 ms|forced"))
    page.evaluate("location.hash = '#move=99999&seat=2'")
    expect(viewer).to_have_attribute("data-move", "end")
    expect(viewer.get_by_label("Viewpoint")).to_have_value("2")


def test_playing_runs_with_motion_to_the_result_and_can_be_paused(page, site):
    page.emulate_media(reduced_motion="no-preference")
    page.clock.install()
    viewer = show(page, site["faulty"])
    page.keyboard.press("Space")
    page.clock.run_for(5_000)
    viewer.get_by_role("button", name="Pause").click()
    paused_at = viewer.get_attribute("data-move")
    page.clock.run_for(60_000)
    assert viewer.get_attribute("data-move") == paused_at != "0"
    page.keyboard.press("Space")
    page.clock.run_for(600_000)
    expect(viewer).to_have_attribute("data-move", "end")
    expect(viewer.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_the_reader_prefers_less_motion(page, site, motion, moves):
    page.emulate_media(reduced_motion=motion)
    viewer = show(page, site["partners"], f"#move={next(moves_with('partners', 'CardPlayed'))[0]}")
    step = """viewer => {
        viewer.querySelector("[data-do=forward]").click();
        return viewer.querySelector(".trick").getAnimations({subtree: true}).length > 0;
    }"""
    assert viewer.evaluate(step) is moves


def test_a_faults_mark_leads_to_its_move_where_names_and_logs_stay_text(page, site):
    viewer = show(page, site["faulty"])
    viewer.locator(".viewer-marks a").click()
    expect(viewer).to_have_attribute("data-move", "1")
    expect(viewer.locator(".viewer-commentary .fault")).to_have_text(
        f"{MARKUP} crashed and forfeits. It raised {MARKUP}."
    )
    expect(viewer.locator(".viewer-log pre")).to_have_text(MARKUP)
    expect(viewer.locator(".seat[data-seat='0']")).to_contain_text("Forfeited")
    expect(viewer.locator("img")).to_have_count(0)


def test_a_link_to_a_seat_that_is_not_there_says_so_and_offers_the_others(page, site):
    viewer = show(page, site["perudo"], "#move=2&seat=7")
    expect(viewer.get_by_role("alert")).to_contain_text("no seat 7")
    viewer.get_by_label("Viewpoint").select_option("1")
    expect(viewer.locator(".seat")).to_have_count(3)
    expect(viewer.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("name", ["ship-2", "ship-10", "perudo-19", "partners", "partners-6"])
def test_the_seats_fit_the_felt_without_overlap_on_any_screen(page, site, name):
    viewer = show(page, site[name], "#move=4")
    edges = "all => all.map(e => e.getBoundingClientRect()).map(r => [r.x, r.y, r.right, r.bottom])"
    for size in (PHONE, {"width": 800, "height": 600}, DESKTOP):
        page.set_viewport_size(size)
        felt, *parts = viewer.locator(".viewer-felt, .seat, .centre > *").evaluate_all(edges)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        for i, (left, top, right, bottom) in enumerate(parts):
            assert felt[0] <= left and felt[1] <= top and right <= felt[2] and bottom <= felt[3]
            for other in parts[:i]:
                assert (
                    left >= other[2] or right <= other[0] or top >= other[3] or bottom <= other[1]
                )


@pytest.mark.parametrize("size", [(390, 720), (1280, 800)])
@pytest.mark.parametrize("name", ["ship", "perudo", "partners"])
def test_no_commentary_is_cut_off(page, site, name, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    cut = """viewer => {
        const [box, found] = [viewer.querySelector(".viewer-commentary"), []];
        for (; viewer.dataset.move !== "end"; viewer.querySelector("[data-do=forward]").click()) {
            if (box.scrollHeight > box.clientHeight + 1) found.push(viewer.dataset.move);
        }
        return found;
    }"""
    assert show(page, site[name], "#move=0").evaluate(cut) == []


def test_a_phone_on_its_side_shows_the_table_and_the_controls_together(page, site):
    page.set_viewport_size({"width": 844, "height": 390})
    viewer = show(page, site["partners"], "#move=9")
    viewer.evaluate("viewer => viewer.querySelector('.viewer-felt').scrollIntoView()")
    for part in (".viewer-felt", "[data-do=play]"):
        expect(viewer.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_crash_shows_its_failing_line_beside_the_table_and_marks_the_stand_in(page, site):
    page.set_viewport_size(PHONE)
    viewer = show(page, site["crashed"], "#move=1")
    viewer.evaluate("viewer => viewer.querySelector('.viewer-felt').scrollIntoView()")
    expect(viewer.locator(".last-words").get_by_text("the_failing_line")).to_be_in_viewport()
    expect(viewer.locator(".viewer-commentary .stand-in")).to_contain_text("The referee moves")
    viewer.locator(".viewer-log").press("End")
    expect(viewer).to_have_attribute("data-move", "1")
    assert "KeyError" not in show(page, site["crashed"], "#move=end&seat=1").inner_text()


def test_the_address_follows_a_fast_replay_and_passes_can_be_skipped(page, site):
    viewer = show(page, site["perudo-19"], "#move=1")
    viewer.get_by_label("Skip").check()
    viewer.locator("[data-do=forward]").click()
    expect(viewer.locator(".viewer-commentary")).not_to_contain_text("passes")
    assert int(viewer.get_attribute("data-move")) > 2
    viewer.get_by_label("Speed").select_option("8")
    viewer.locator("[data-do=play]").click()
    expect(page).to_have_url(re.compile(r"#move=(\d{3}|end)"))
