"""How the store's work grows: 30 full boxes, an idle sync, restores, copies, many rolls, ten years."""

import resource
import shutil
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from werkzeug.test import Client

from benchmarks import classroom
from benchmarks.simulated import RUNS, milliseconds, new_box
from dicebox.classroom import backup, roster
from dicebox.store.database import open_store
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from tests.support import logs, school
from tests.support.command import dicebox
from tests.support.laptop import Laptop
from tests.support.pupils_computer import reset_after_each_lesson, take_in

TRAY = 30


def figures():
    with TemporaryDirectory() as folder:
        measures = (tray, idle_syncs, restores, copies, long_run, sessions_page)
        return {name: value for measure in measures for name, value in measure(Path(folder)).items()}


def tray(scratch):
    files, flags = logs.as_files(logs.division_log(12_000)), []
    with ExitStack() as boxes:
        for number in range(TRAY):
            box = boxes.enter_context(new_box(scratch, f"box-{number}"))
            box.plant({name.replace(logs.BOX_ID, f"c{number:011}"): data for name, data in files.items()})
            flags += ["--port", box.box.plug()]
        home = {"DICEBOX_HOME": str(scratch / "tray")}
        return {"tray_ms": milliseconds(lambda: dicebox("sync", *flags, env=home))}


def idle_syncs(scratch):
    """Processor time of the whole `dicebox sync` when nothing is new, with eight classes of 30."""

    def processor_ms(home, port):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        assert "no new turns" in dicebox("sync", "--port", port, env={"DICEBOX_HOME": str(home)})
        return (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) * 1000

    with ExitStack() as boxes:
        laptops = {}
        for name, turns in (("idle_small_ms", 1000), ("idle_large_ms", 58_000)):
            with open_store(scratch / name) as db:
                for number in range(8):
                    school.build(db, turns // 8, pupils=school.children(30), name=f"Set {number}", weeks=2)
            laptops[name] = (scratch / name, boxes.enter_context(new_box(scratch, f"box-{name}")).box.plug())
        runs = [{name: processor_ms(*laptop) for name, laptop in laptops.items()} for _ in range(RUNS + 1)]
    return {name: median(run[name] for run in runs[1:]) for name in laptops}  # the first sends the classes


def restores(scratch):
    with open_store(classroom.store_of(classroom.YEAR)) as db:
        backup.write(db, scratch / "backup")

    def restore(into):
        with open_store(scratch / into) as db:
            if into == "renumbering":
                roster.make_class(db, "5B", ["Zed"])
            return milliseconds(lambda: backup.restore(db, scratch / "backup"))

    return {f"restore_{into}_ms": restore(into) for into in ("plain", "renumbering")}


def copies(scratch):
    """Processor time to take in the hand-ins of many copies of one box, and then to restore them."""
    found = {}
    for count in (120, 1200):
        files, folder = reset_after_each_lesson(count), scratch / f"copies-{count}"
        with open_store(folder / "full") as db, open_store(folder / "empty") as empty:
            roster.make_class(db, "4A", [child.name for child in school.children(30)])
            found[f"take_in_{count}_ms"] = _processor_ms(take_in, db, *files)
            backup.write(db, folder / "backup")
            found[f"restore_{count}_ms"] = _processor_ms(backup.restore, empty, folder / "backup")
    return found


def _processor_ms(work, *arguments):
    before = time.process_time()
    work(*arguments)
    return (time.process_time() - before) * 1000


def long_run(scratch):
    def one_more_roll(rolls):
        box, times = school.Box(), []
        box.start("quick", ["g"])
        with open_store(scratch / f"run-{rolls}") as db:
            for count in (rolls, *[1] * RUNS):
                for _ in range(count):
                    box.write(box.game.roll_event(box.game.dice_set.roll(box.rng.randbytes)))
                times.append(milliseconds(lambda: box.sync(db)))
        return median(times[1:])

    return {"short_run_ms": one_more_roll(100), "long_run_ms": one_more_roll(10_000)}


def sessions_page(scratch):
    def show(turns):
        home = shutil.copytree(classroom.store_of(turns), scratch / f"page-{turns}")
        page = Client(create_app(Hub(Laptop(home))))
        assert "1 to 30 of" in page.get("/sessions").text
        return median(milliseconds(lambda: page.get("/sessions")) for _ in range(RUNS))

    return {"page_year_ms": show(classroom.YEAR), "page_ten_years_ms": show(10 * classroom.YEAR)}
