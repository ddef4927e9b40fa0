"""The library as the docs show it, in a fresh CPython and a fresh MicroPython."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.project import ROOT


@pytest.fixture(params=["CPython", "MicroPython"])
def printed_by(request, micropython):
    python = sys.executable if request.param == "CPython" else micropython
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    return lambda code: subprocess.check_output([python, "-c", code], cwd=ROOT, env=env, encoding="utf-8")


@pytest.mark.parametrize("page", ["commands.md", "developers/library.md"])
def test_the_examples_print_what_they_say(printed_by, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        assert printed_by(example).splitlines() == re.findall(r"  # (.*)", example)


def test_importing_the_package_loads_no_game_and_none_of_the_librarys_code(printed_by):
    loaded = printed_by("import sys, shared_rules; print(*sys.modules)").split()
    assert {name for name in loaded if name.startswith("shared_rules.")} == {
        "shared_rules.answers",
        "shared_rules.lines",
    }
