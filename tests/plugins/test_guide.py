"""The guide to plug-ins shows the example's real code and the suite's real checks."""

import re
from dataclasses import fields

import pytest

from arena.conformance.findings import Check
from arena.resources import shipped
from arena.web.scenes import STATIC
from arena_sdk import plugin
from tests.conformance.kuhn import EXAMPLE

GUIDE = (shipped("docs") / "plugins.md").read_text(encoding="utf-8")


def lines(text):
    return [line for line in text.splitlines() if line]


@pytest.mark.parametrize(
    ("language", "files"),
    [
        ("python", ["kuhn_poker/__init__.py"]),
        ("toml", ["pyproject.toml"]),
    ],
)
def test_the_guides_code_is_the_example_line_for_line(language, files):
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL)
    example = "".join((EXAMPLE / name).read_text(encoding="utf-8") for name in files)
    assert lines("".join(blocks)) == lines(example)


def test_the_guide_explains_every_check_capability_and_public_name():
    rows = re.findall(r"^\| \[?`(\w+)`", GUIDE, re.MULTILINE)
    assert [each.name for each in fields(plugin.Capabilities) if each.name not in rows] == []
    assert [check for check in Check if f"| `{check}` |" not in GUIDE] == []
    assert [name for name in plugin.__all__ if f"`{name}" not in GUIDE] == []


def test_the_kit_explains_all_that_it_exports():
    kit = (STATIC / "replay/kit.js").read_text("utf-8")
    names = ", ".join(re.findall(r"^export \{ (.*) \}", kit, re.MULTILINE)).split(", ")
    assert "seatPanel" in names and [name for name in names if f"`{name}(" not in kit] == []
