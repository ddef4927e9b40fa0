"""Runs the installed `dicebox` command, as a user would."""

import csv
import subprocess
import sys
from pathlib import Path

from tests.support.patient import HUNG_S

DICEBOX = Path(sys.executable).with_name("dicebox")
PATIENT_DICEBOX = [sys.executable, "-m", "tests.support.patient"]


def dicebox(*arguments, fails=False, **options):
    """Returns what it printed. A failure must be one line, with no traceback."""
    program = PATIENT_DICEBOX if arguments[:1] == ("sync",) else [DICEBOX]
    done = subprocess.run(
        [*program, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=HUNG_S, **options
    )
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    if fails:
        assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr if fails else done.stdout


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def exported(folder, *flags):
    dicebox("export", folder / "export.csv", *flags)
    return read_csv(folder / "export.csv")


def stored_log(db, box_id):
    return b"".join(
        line for (line,) in db.execute("SELECT line FROM records WHERE box = ? ORDER BY position", (box_id,))
    )
