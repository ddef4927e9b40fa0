"""How the store's work grows: a tray of full boxes, a restore that renumbers, a long run, ten years."""

import shutil
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from werkzeug.test import Client

from dicebox import backup
from dicebox.classroom import roster
from dicebox.store.database import open_store
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from tests.bench import classroom
from tests.bench.simulated import RUNS, milliseconds, new_box
from tests.support import logs, school
from tests.support.command import dicebox
from tests.support.laptop import Laptop

TRAY = 30


def figures():
    with TemporaryDirectory() as folder:
        return (
            tray(Path(folder)) | restores(Path(folder)) | long_run(Path(folder)) | sessions_page(Path(folder))
        )


def tray(scratch):
    files, flags = logs.as_files(logs.division_log(12_000)), []
    with ExitStack() as boxes:
        for number in range(TRAY):
            box = boxes.enter_context(new_box(scratch, f"box-{number}"))
            box.plant({name.replace(logs.BOX_ID, f"c{number:011}"): data for name, data in files.items()})
            flags += ["--port", box.box.plug()]
        home = {"DICEBOX_HOME": str(scratch / "tray")}
        return {"tray_ms": milliseconds(lambda: dicebox("sync", *flags, env=home))}


def restores(scratch):
    with open_store(classroom.store_of(classroom.YEAR)) as db:
        backup.write(db, scratch / "backup")

    def restore(into):
        with open_store(scratch / into) as db:
            if into == "renumbering":
                roster.make_class(db, "5B", ["Zed"])
            return milliseconds(lambda: backup.restore(db, scratch / "backup"))

    return {f"restore_{into}_ms": restore(into) for into in ("plain", "renumbering")}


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
