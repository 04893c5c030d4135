import time

import pytest

from arena.errors import InputError
from arena.store.bots import list_versions
from arena.store.ladders import list_ladders
from arena.store.tournaments import Status, list_tournaments
from arena.tournament.request import MOST_MATCHES, read_request
from arena.tournament.resolve import resolve, stored_conditions
from arena.tuning.run import TuneRun, plan_tuning
from tests.tournament.instant_workers import QUICK_GAME, InstantWorkers
from tests.web.seasons import site_over, text_of

SLIPS = ["slips=0.0..1.0", "decoy=<b>,c"]


def stored(database, params=SLIPS, bots=("random:slips=1",), matches=800, **flags):
    request = read_request(QUICK_GAME | {"seed": "s", "bots": bots, "matches": matches} | flags)
    return plan_tuning(resolve(request), params, None).store(database)


def tuned(database, workers=None, **options):
    run = stored(database, **options)
    run.play(workers or InstantWorkers())
    return run


def reopened(database, most=None):
    found = list_tournaments(database)[0]
    return TuneRun(database, found, stored_conditions(found).setup, most)


def answer(run):
    return {**run.to_dict(), "tournament": None}, run.findings


def test_the_winner_is_checked_on_deals_that_the_search_never_saw(database):
    workers = InstantWorkers()
    found = tuned(database, workers).to_dict()
    assert found["verdict"] == "better" and found["best"]["slips"] < 0.5 and found["finished"]
    assert [each["mattered"] for each in found["parameters"]] == [True, False]
    assert found["search_matches"] == 600 and 100 <= found["matches"] <= 200
    blocks = [block for job in workers.jobs for block in job.blocks]
    searching, checking = ({b.seed for b in blocks if bool(b.params) is x} for x in (True, False))
    assert len(searching) == 300 and checking and not searching & checking


def test_only_the_winner_becomes_a_version_and_nothing_is_rated(database):
    run = tuned(database)
    assert sorted(each.params["slips"] for each in list_versions(database)) == [
        run.findings.best["slips"],
        1,
    ]
    assert not any(ladder.matches for ladder in list_ladders(database))


def test_with_no_effect_to_find_it_claims_none(database):
    found = tuned(database, params=["decoy=1..9"]).to_dict()
    assert found["verdict"] in ("within-margin", "undecided")
    assert not found["parameters"][0]["mattered"]


@pytest.mark.parametrize("bots", [("random:slips=1",), ("random:slips=1", "random:slips=0.4")])
def test_interrupted_in_either_part_it_resumes_to_the_same_answer(database, bots):
    unbroken = answer(tuned(database, bots=bots))
    run, parts = stored(database, bots=bots), set()
    while not run.tournament.finished_at:
        try:
            run.play(InstantWorkers(order=run.searched, interrupt_after=90))
        except KeyboardInterrupt:
            parts.add(bool(run.comparison))
            assert list_tournaments(database)[0].status is Status.INTERRUPTED
        run = reopened(database)
    assert parts == {False, True} and answer(run) == unbroken


def test_two_processes_that_resume_one_search_store_each_duel_once(database):
    unbroken, first = answer(tuned(database)), stored(database)
    second = reopened(database)
    for run, matches in ((first, 90), (second, 300)):
        with pytest.raises(KeyboardInterrupt):
            run.play(InstantWorkers(interrupt_after=matches))
    last = reopened(database)
    assert last.searched == second.searched > first.searched > 0
    last.play(InstantWorkers())
    assert answer(last) == unbroken


def test_an_undecided_comparison_goes_on_under_a_higher_limit(database):
    assert tuned(database, matches=8).to_dict()["verdict"] == "undecided"
    run = reopened(database, most=2000)
    run.play(InstantWorkers())
    assert run.searched == 6 and run.to_dict()["verdict"] != "undecided"


def test_a_limit_that_is_used_up_is_refused(database):
    tuned(database, matches=8)
    for most in (3, 6, 8):
        with pytest.raises(InputError, match="that many already"):
            reopened(database, most)


def test_a_timed_search_resumes_with_the_time_that_it_had_left(database):
    workers = InstantWorkers(interrupt_after=90)
    with pytest.raises(KeyboardInterrupt):
        stored(database, matches=None).play(workers, deadline=time.monotonic() + 3600)
    run = reopened(database)
    with pytest.raises(KeyboardInterrupt):
        run.play(InstantWorkers(interrupt_after=90))
    assert run.total == MOST_MATCHES and 3000 < run.tournament.settings["time_left_s"] < 3600


def test_out_of_time_before_any_duel_it_has_the_same_keys_and_no_winner(database):
    run = stored(database)
    assert run.play(InstantWorkers(), deadline=0).status is Status.INTERRUPTED
    assert (
        run.to_dict()["best"] is None and run.to_dict().keys() == answer(tuned(database))[0].keys()
    )


def test_its_page_plots_the_progress_and_each_parameter(database, db):
    run = stored(database)
    with site_over(db) as site:
        assert "first round has not ended" in text_of(site.get("/tournaments/1"))
        run.play(InstantWorkers())
        page = site.get("/tournaments/1")
        assert site.get("/api/v1/tournaments/1").status_code == 200
        assert "How it plays" in text_of(site.get("/bots/random@2?sample=true"))
    assert page.text.count('<svg class="plot"') == 3 and "&lt;b&gt;</text>" in page.text
    assert f"The best after 600 matches: slips={run.findings.best['slips']}" in text_of(page)
    assert "No effect was shown" in text_of(page) and "Better +" in text_of(page)
