"""Time and peak memory of the exports and the class report, with a year's games and ten times that.

Each figure is a mean over runs, each in a process of its own. Times leave out Python's start-up.
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path
from statistics import mean

from dicebox import exports
from dicebox.store.database import open_store
from tests.support import school
from tests.support.project import ROOT

YEAR = 90_000
JOBS = ("csv", "xlsx", "json", "report")
ROUNDS = 3
RUNS_A_ROUND = {"year": 10, "ten_times": 1}


def figures() -> dict:
    """By job, then `year` or `ten_times`, then `seconds` or `peak_mb`."""
    stores = {"year": store_of(YEAR), "ten_times": store_of(10 * YEAR)}
    return {job: _means(job, stores) for job in JOBS}


def store_of(turns):
    """One class played it all, which is the worst case for its report."""
    recipe = [*sorted((ROOT / "host/dicebox/store").rglob("*.sql")), Path(school.__file__)]
    home = ROOT / "build" / f"school-{turns}-{zlib.crc32(b''.join(path.read_bytes() for path in recipe)):08x}"
    if not home.exists():
        draft = home.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        with open_store(draft) as db:
            school.build(db, turns, boxes=10, pupils=school.children(30), weeks=36)
        draft.rename(home)
    with open_store(home):  # which derives it afresh if the rules have changed
        return home


def _means(job, stores):
    """The sizes take turns of equal length, so that a busy spell on the machine slows both alike."""
    runs = {size: [] for size in stores}
    for _ in range(ROUNDS):
        for size, home in stores.items():
            runs[size] += [_run(job, home) for _ in range(RUNS_A_ROUND[size])]
    return {
        size: {name: mean(run[name] for run in found) for name in found[0]} for size, found in runs.items()
    }


def _run(job, home):
    command = [sys.executable, "-m", "benchmarks.classroom", job, str(home)]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def _measure(job, home):
    from dicebox.exports import report_file

    with open_store(home) as db, tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        if job == "report":
            report_file.write(db, Path(folder, "report.html"))
        else:
            exports.write(db, Path(folder, f"turns.{job}"), turns=True)
        seconds = time.perf_counter() - began
    return {"seconds": seconds, "peak_mb": _peak_bytes() / 1e6}


def _peak_bytes():
    if sys.platform == "linux":  # where ru_maxrss is inherited from the parent
        return 1024 * int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else figures()))
