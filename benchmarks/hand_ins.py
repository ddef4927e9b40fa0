"""Taking in thirty hand-ins of a lesson each, beside syncing the same thirty boxes by cable."""

import json
import resource
import shutil
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.simulated import milliseconds, new_box
from dicebox.classroom import roster
from dicebox.store.database import open_store
from dicebox.sync.pupils_box import PupilsBox
from tests.support import school
from tests.support.command import dicebox
from tests.support.pupils_computer import Computer, card_of

PUPILS, GAMES, RUNS = 30, 3, 3


def figures():
    """Medians, of the whole command. Each run begins with a database that has only the class."""
    with TemporaryDirectory() as folder, ExitStack() as boxes:
        scratch, flags = Path(folder), {"files": [], "cables": []}
        with open_store(scratch / "before") as db:
            roster.make_class(db, "4A", [child.name for child in school.children(PUPILS)])
            card = card_of(db)
        for number in range(1, PUPILS + 1):
            played = Computer(number, card).lesson(games=GAMES)
            box = boxes.enter_context(new_box(scratch, f"box-{number}"))
            box.plant({f"data/log1-{played.id}/0": bytes(played.log)})
            page = PupilsBox(box.box.exchange)
            page.open_card("The card", card)
            (scratch / f"{number}.txt").write_bytes(page.hand_in()[1])
            flags["files"] += ["--file", scratch / f"{number}.txt"]
            flags["cables"] += ["--port", box.box.plug()]
        runs = [
            {name: _sync(scratch / f"{name}-{run}", flags[name]) for name in flags} for run in range(RUNS)
        ]
    return {
        f"{name}_{what}": median(run[name][what] for run in runs) for name in flags for what in runs[0][name]
    }


def _sync(home, flags):
    shutil.copytree(home.with_name("before"), home)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    wall_ms = milliseconds(lambda: dicebox("sync", *flags, env={"DICEBOX_HOME": str(home)}))
    processor_ms = (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) * 1000
    with open_store(home) as db:
        assert db.value("SELECT count(*) FROM sessions") == PUPILS * GAMES
        return {"ms": wall_ms, "processor_ms": processor_ms, "turns": db.value("SELECT count(*) FROM turns")}


if __name__ == "__main__":
    print(json.dumps(figures(), indent=1))
