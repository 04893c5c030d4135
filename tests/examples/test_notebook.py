# ruff: noqa: F811
"""The example notebook, and `arena.api` in a real Jupyter kernel."""

import re
import time
from pathlib import Path

import nbformat
import psutil
import pytest
from jupyter_client.manager import start_new_kernel
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.web.browser import browser, page  # noqa: F401

NOTEBOOK = Path(__file__).parents[2] / "examples/improving-a-bot.ipynb"
CELL = """
from arena.api import compare, tournament
from arena_sdk import Bot

class Mine(Bot):
    def act(self, turn):
        return turn.legal_actions[{}]
"""
QUICK = "players=2, options={'lives': 1}, workers=1"


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    folder = {"metadata": {"path": tmp_path_factory.mktemp("notebook")}}
    NotebookClient(notebook, timeout=280, resources=folder).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", ())]


@pytest.fixture
def kernel(tmp_path):
    manager, client = start_new_kernel(cwd=tmp_path)
    try:
        yield manager, client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def run(client, code, on_message=lambda message: None):
    """Return a cell's status, and all that it printed."""
    printed = []

    def hear(message):
        printed.append(message["content"].get("text", "") + message["content"].get("evalue", ""))
        on_message(message)

    reply = client.execute_interactive(code, output_hook=hear, timeout=120)
    return reply["content"].get("ename", "ok"), "".join(printed)


def test_a_changed_cell_is_a_new_version_and_one_run_again_is_not(kernel):
    play = (
        f"print(tournament('perudo', [Mine, 'random'], matches=2, {QUICK}).to_dict()['standings'])"
    )
    versions = []
    for cell in (CELL.format(0), CELL.format(0), CELL.format(-1), "%%time" + CELL.format(0)):
        run(kernel[1], cell)
        versions += re.findall(r"'bot': 'Mine', 'version': (\d)", run(kernel[1], play)[1])
    assert versions == ["1", "1", "2", "1"]


def test_an_interrupt_during_the_progress_leaves_no_process_and_can_be_resumed(kernel):
    manager, client = kernel
    shown = []

    def interrupt_once_under_way(message):
        words = message["content"].get("data", {}).get("text/plain", "")
        if message["msg_type"] == "update_display_data" and not shown and "Elo (" in words:
            shown.append(message["content"]["data"]["text/html"])
            manager.interrupt_kernel()

    run(client, CELL.format(0))
    endless = f"compare('perudo', Mine, Mine, margin=0.001, max_matches=10**7, {QUICK})"
    status, printed = run(client, endless, interrupt_once_under_way)
    assert status == "KeyboardInterrupt" and "compare(resume=1)" in printed
    assert shown[0].startswith("<progress")
    time.sleep(0.2)
    assert psutil.Process(manager.provisioner.pid).children(recursive=True) == []
    status, printed = run(client, "print(compare(resume=1, max_time=0.001).to_dict()['matches'])")
    assert status == "ok" and int(re.search(r"^\d+$", printed, re.MULTILINE)[0]) > 0


def test_the_notebook_tells_its_story_and_its_replay_plays_with_no_server(outputs, page):
    results = [each.data for each in outputs if each.output_type == "execute_result"]
    text = "\n".join(each["text/plain"] for each in results)
    assert "mine@2 is better than mine@1." in text
    assert "The winner is better than mine as it was." in text
    [challenges] = re.findall(r"Challenges in turn that were right +(\d+)%.* (\d+)% .*%\n", text)
    assert int(challenges[0]) + 10 < int(challenges[1])

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_content("".join(each["text/html"] for each in results))
    expect(page.get_by_role("columnheader", name="95% interval")).to_have_count(2)
    viewer = page.frame_locator("iframe")
    viewer.get_by_label("Go to the result").click()
    expect(viewer.locator(".viewer")).to_have_attribute("data-move", "end")
    viewer.get_by_label("Viewpoint").select_option("1")
    expect(viewer.locator(".viewer")).to_have_attribute("data-seat", "1")
    expect(viewer.locator("link[data-scene]")).to_have_count(1)
    assert [url for url in requests if not url.startswith("data:")] == []
