"""Freezes a flash and a database when a format is new: `python -m tests.formats.freeze tests/formats/v2`.

A frozen folder is never changed again.
"""

import json
import lzma
import sys
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from dicebox import exports
from dicebox.classroom import classes, edits, house_settings, roster
from dicebox.reports import plans
from dicebox.store import backup_reminder, gaps, labels
from dicebox.store.database import FILE_NAME, open_store
from dicebox.virtual.demo.habits import Habits
from tests.support import micropython
from tests.support.laptop import sync
from tests.support.played_box import MENU_GAMES, PlayedBox
from tests.support.teacher import correct


def rows_of(db, folder):
    """Each session's settings, and both exports less the columns that depend on the time zone."""
    found = {
        "settings": [
            json.loads(row[0]) for row in db.execute("SELECT settings FROM sessions ORDER BY position")
        ]
    }
    for name in ("scores", "turns"):
        exports.write(db, folder / "rows.json", turns=name == "turns")
        rows = json.loads((folder / "rows.json").read_text(encoding="utf-8"))
        found[name] = [
            {key: row[key] for key in row if key not in ("date", "not_before", "not_after")} for row in rows
        ]
    return found


def frozen_records():
    """Version 1's lines, each with its session."""
    with TemporaryDirectory() as folder:
        thaw(Path(__file__).with_name("v1"), FILE_NAME, Path(folder))
        with open_store(Path(folder)) as db:
            return db.execute("SELECT session, line FROM records ORDER BY position").fetchall()


def thaw(frozen, name, folder):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(lzma.decompress((frozen / f"{name}.xz").read_bytes()))
    return folder / name


def play(box):
    box.press("ROLL", "ROLL", "BACK")
    box.settings(target=50, form="choose", deck="2" * 13, sign="colon", faces="678")
    for game, players, level, compared in (
        *((game, [1, 2, None], "", False) for game in MENU_GAMES),
        ("all-play", [2, 3], "", True),
        ("card-deal", [3], "hard", False),
    ):
        box.start(game, players, level, compared)
        box.group(Habits(slips=0.4, finds_best=0.5)).play_to_the_end()
        box.press("BACK")
    box.settings(ones="no", rounds=2, roller="players")
    box.start("division", [1, 2])
    box.group().play_to_the_end()
    box.press("BACK")
    box.settings(ones="yes", rounds="off", roller="box", dice="4d10", target=9999)
    box.start("division", [1, 2])
    box.roll(6, 1, 2, 6)
    box.play("612/6", "12")


def freeze(frozen):
    frozen.mkdir()
    with TemporaryDirectory() as folder, PlayedBox(Path(folder), micropython.find()) as box:
        scratch = Path(folder)
        play(box)
        with open_store(scratch) as db:
            sync(db, box.box.plug())
            expected = {"settings": box.ask("settings"), "from_flash": rows_of(db, scratch)}
            roster.make_class(db, "Trees", ["Alder", "Börk", "楓"])
            first, second, third = (
                row["id"] for row in db.execute("SELECT id FROM sessions WHERE position LIMIT 3")
            )
            correct(db, "give", first, 2, classes.pupils(db, classes.find(db, "Trees"))[2])
            correct(db, "set_date", first, date(2026, 9, 1))
            correct(db, "leave_out", second)
            plans.overrule(db, classes.pupils(db, classes.find(db, "Trees"))[0], 5, "swapped")
            classes.set_languages(db, {classes.pupils(db, classes.find(db, "Trees"))[1]: "es"})
            edits.undo(db, correct(db, "leave_out", third))
            labels.choose(db, classes.find(db, "Trees").id, "Owls")
            classes.expect(db, classes.find(db, "Trees"), 6)
            house_settings.remember(db, {"sign": "colon"})
            gaps.note(db, "c00000000001", 500, "", ["2"])
            backup_reminder.note_backup(db)
            sync(db, box.box.plug())  # so that the flash has a class too
            expected["from_database"] = rows_of(db, scratch)
        (scratch / "expected.json").write_text(json.dumps(expected), encoding="utf-8")
        for name in ("flash.img", FILE_NAME, "expected.json"):
            (frozen / f"{name}.xz").write_bytes(lzma.compress((scratch / name).read_bytes()))


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
