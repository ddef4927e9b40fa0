"""The tests of the rules and drivers use no pytest features, so that real MicroPython can run them too."""

import importlib
import json
import os
import subprocess

import pytest

from tests.support.boards import DESCRIPTIONS
from tests.support.patient import HUNG_S
from tests.support.project import ROOT

PORTABLE = [f"shared_rules.{path.stem}" for path in sorted(ROOT.glob("tests/shared_rules/test_*.py"))] + [
    f"firmware.drivers.test_{part}"
    for part in ("board", "buttons", "clock", "display", "knob", "macropad", "shake")
]


def run(micropython, script, *arguments):
    command = [micropython, "-X", "heapsize=8M", f"tests/support/on_board/{script}.py", *arguments]
    env = os.environ | {"BOARDS": json.dumps(DESCRIPTIONS)}
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=HUNG_S)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.split()


@pytest.mark.parametrize("module", PORTABLE)
def test_the_same_tests_pass_on_micropython(micropython, module):
    names = [name for name in dir(importlib.import_module(f"tests.{module}")) if name.startswith("test_")]
    assert names
    assert run(micropython, "run_tests", f"tests.{module}") == names


def test_an_idle_box_allocates_nothing(micropython):
    assert run(micropython, "idle_allocation") == ["0", "0"]
