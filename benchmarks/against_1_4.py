"""Times a year's report, and a sync with nothing new, in this release and in 1.4 by turns."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support import release_1_4
from tests.support.project import ROOT

# Each release runs its own copy of these benchmarks, and prints a time in milliseconds.
REPORT = """
from {}.classroom import YEAR, _run, store_of
print(1000 * _run('report', store_of(YEAR))['seconds'])
"""
IDLE_SYNC = """
from {}.store import Path, TemporaryDirectory, idle_syncs
with TemporaryDirectory() as folder:
    print(idle_syncs(Path(folder))['idle_large_ms'])
"""


def figures():
    """By job: the median now, and in 1.4."""
    with TemporaryDirectory() as folder:
        trees = {ROOT: "benchmarks", release_1_4.unpack(Path(folder)): "tests.bench"}
        return {"report": _by_turns(REPORT, trees, 9), "idle sync": _by_turns(IDLE_SYNC, trees, 3)}


def _by_turns(code, trees, rounds):
    def time_in(tree):
        environment = {"PYTHONPATH": str(tree / "firmware"), "PATH": str(Path(sys.executable).parent)}
        command = [sys.executable, "-c", code.format(trees[tree])]
        return float(subprocess.check_output(command, cwd=tree, env=environment))

    times = [[time_in(tree) for tree in trees] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


if __name__ == "__main__":
    print(json.dumps(figures()))
