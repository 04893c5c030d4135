"""The guide to plug-ins shows the example's real code and the suite's real checks."""

import re
from dataclasses import fields

import pytest

from arena.conformance.findings import Check
from arena.resources import shipped
from arena.web.scenes import STATIC
from arena_sdk import plugin, terminal
from tests.conformance.kuhn import EXAMPLE

GUIDE = (shipped("docs") / "plugins.md").read_text(encoding="utf-8")
MODULES = ("__init__", "samples/equilibrium", "positions", "encoding", "terminal", "measures")


def lines(text):
    return [line for line in text.splitlines() if line]


@pytest.mark.parametrize(
    ("language", "files"),
    [
        ("python", [f"kuhn_poker/{name}.py" for name in MODULES]),
        ("js", ["kuhn_poker/scene/scene.js"]),
        ("toml", ["pyproject.toml", "kuhn_poker/samples/samples.toml"]),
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
    kit = re.findall(r"^export \{ (.*) \}", (STATIC / "replay/kit.js").read_text("utf-8"), re.M)
    names = [*plugin.__all__, *terminal.__all__, *", ".join(kit).split(", ")]
    assert "seatPanel" in names
    assert [name for name in names if f"`{name}" not in GUIDE] == []
