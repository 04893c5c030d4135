"""A class in a script becomes files that define it again, with all that it refers to."""

import json
import subprocess
import sys
from textwrap import dedent

import pytest

DRIVER = """
if __name__ == "__main__":
    import json, pathlib
    from arena.authoring.classes.snapshot import snapshot_class
    from arena.bots.source.snapshot import extract
    from arena.errors import InputError
    try:
        snapshot = snapshot_class(Mine, None)
    except InputError as error:
        print(json.dumps({"refused": str(error)}))
    else:
        extract(snapshot, pathlib.Path(__import__("sys").argv[1]))
        answer = repr(Mine.act(Mine.__new__(Mine), 2))
        print(json.dumps({"digest": snapshot.digest, "answer": answer}))
"""
REPLAYER = """
import os
Mine = __import__("_bot" if os.path.exists("_bot.py") else "bot").Mine
print(repr(Mine.act(Mine.__new__(Mine), 2)))
"""


def script(top, body):
    bot = f"class Mine(Bot):\n    def act(self, turn):\n        return {body}\n" if body else ""
    return f"from arena_sdk import Bot\n{dedent(top)}\n{bot}{DRIVER}"


def python(*words, cwd, seed="0"):
    ran = subprocess.run(
        [sys.executable, *words], cwd=cwd, capture_output=True, env={"PYTHONHASHSEED": seed}
    )
    assert ran.returncode == 0, ran.stderr.decode()
    return ran.stdout.decode().strip()


def carried(folder, source, out="out", seed="0"):
    (folder / "script.py").write_text(source, encoding="utf-8")
    return json.loads(python("script.py", str(folder.parent / out), cwd=folder, seed=seed))


@pytest.fixture
def folder(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "helpers.py").write_text("import deeper\ndef twice(x): return deeper.K * x\n")
    (home / "deeper.py").write_text("K = 2\n")
    (home / "table.txt").write_text("from a file")
    (home / "data").mkdir()
    for name in "ab":
        (home / f"data/{name}.txt").write_text(name)
    old = "class Old(Bot):\n    def act(self, turn): return self.depth"
    (home / "bot.py").write_text(f"from arena_sdk import Bot\n{old}\n")
    return home


CARRIED = {
    "data": (
        """
        import numpy as np, re, collections, fractions
        W = np.arange(600.0); W[1] = -5
        WORDS, PATTERN, NAN = {"a", "b", "c", "é"}, re.compile("a+"), float("inf")
        COUNTS = collections.defaultdict(lambda: 7); COUNTS["x"] += 1
        UNUSED = open("table.txt")
        """,
        "W[:turn], sorted(WORDS), PATTERN.pattern, NAN, COUNTS['x'], COUNTS['y']",
    ),
    "functions": (
        """
        from functools import cache, partial
        from helpers import twice
        import xml.dom.minidom
        LIMIT = 1
        @cache
        def odd(n): return n > 0 and even(n - 1)
        def even(n, limit=LIMIT): return n < limit or odd(n - 1)
        LIMIT = 99
        def adder(k): return lambda x: x + k
        add3, add4, square = adder(3), partial(pow, 4), lambda x: x * x
        """,
        "even(turn), add3(turn), add4(turn), square(turn), twice(turn), xml.dom.minidom.__name__",
    ),
    "classes": (
        """
        import enum, dataclasses, collections, typing
        class Mood(enum.Enum):
            CALM = 1
            WILD = enum.auto()
        @dataclasses.dataclass(frozen=True)
        class Plan:
            mood: Mood
            steps: list = dataclasses.field(default_factory=list)
            def size(self): return len(self.steps)
        class Pair(typing.NamedTuple):
            a: int
            b: int = 2
        Point = collections.namedtuple("Point", "x y")
        PLAN = Plan(Mood.WILD, [Pair(1), Point(3, 4)])
        """,
        "PLAN, PLAN.size(), PLAN.mood is Mood.WILD",
    ),
    "an heir": (
        """
        class Base(Bot):
            depth = 1
            def act(self, turn): return self.depth + turn
        class Mine(Base):
            def act(self, turn): return super().act(turn), self.later, open("table.txt").read()
        Base.depth, Mine.later = 10, "set afterwards"
        """,
        None,
    ),
    "a factory": (
        """
        def make(k):
            class Mine(Bot):
                scale = 2 * k
                def act(self, turn): return k, self.scale
            return Mine
        Mine = make(5)
        """,
        None,
    ),
    "private methods": (
        """
        class Mine(Bot):
            __limit = 3
            def __helper(self): return self.__limit
            def act(self, turn): return self.__helper()
        """,
        None,
    ),
    "decorators": (
        """
        import functools
        RULES = []
        def register(rule):
            rule.weight = len(RULES) + 1
            RULES.append(rule)
            return rule
        @register
        def first(x): return x
        @register
        def second(x): return -x
        def doubled(f):
            @functools.wraps(f)
            def wrapper(x): return 2 * f(x)
            return wrapper
        @doubled
        def one(x): return x
        def other(x): return x + 1
        other = doubled(other)
        """,
        "[rule.weight * rule(turn) for rule in RULES], one(turn), other(turn)",
    ),
    "a changed module": (
        """
        import deeper, os
        from helpers import twice
        from pathlib import Path
        from random import random
        deeper.K = 50
        DATA = Path("data")
        """,
        "twice(turn), (DATA / 'a.txt').read_text(), open(os.path.join('data', 'b.txt')).read(), "
        "random() < 2",
    ),
    "an heir of bot.py": ("from bot import Old\nclass Mine(Old):\n    depth = 7", None),
    "closures of one factory": (
        """
        def adder(k):
            def add(x): return x + k
            return add
        STEPS = [adder(1), adder(2)]
        k = 100
        """,
        "[step(turn) for step in STEPS], k",
    ),
}


@pytest.mark.parametrize("case", CARRIED)
def test_it_answers_alike_elsewhere_and_is_the_same_version_in_any_process(folder, case):
    first = carried(folder, script(*CARRIED[case]))
    assert python("-c", REPLAYER, cwd=folder.parent / "out") == first.get("answer", first)
    assert carried(folder, "\n\n" + script(*CARRIED[case]), "again", seed="1") == first


def test_a_class_typed_after_python_c_is_carried_too(folder):
    assert "digest" in json.loads(python("-c", script("", "turn"), "../out", cwd=folder))


def test_a_change_to_a_helper_or_to_data_is_a_new_version(folder):
    tops = ["K = 1\ndef f(): return K", "K = 2\ndef f(): return K", "K = 1\ndef f(): return -K"]
    found = [carried(folder, script(top, "f()"), f"out{n}") for n, top in enumerate(tops)]
    assert len({each["digest"] for each in found}) == 3


@pytest.mark.parametrize(
    ("top", "body", "complaint"),
    [
        ("import threading\nLOCK = threading.Lock()", "LOCK", "Mine uses LOCK, which cannot go"),
        ("LOG = open('table.txt')\ndef f(): LOG", "f()", "uses LOG (by way of f)"),
        ("STEPS = {'a': (n for n in [1])}", "STEPS", "uses STEPS"),
        ("", "absent", "uses absent, which cannot go with it, because it is not defined"),
        ("exec('def f(): pass')", "f()", "uses f, which cannot go with it, because Python kept"),
        ("import os\nFILE = os.path.abspath('table.txt')", "FILE", "table.txt, which a bot cannot"),
    ],
)
def test_what_cannot_be_carried_over_is_refused_with_its_name(folder, top, body, complaint):
    assert complaint in carried(folder, script(top, body))["refused"]
