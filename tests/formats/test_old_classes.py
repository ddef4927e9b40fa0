"""The class lists and Practice steps of release 1.4, on a box and in the database, are kept by an update."""

import json
from contextlib import closing

from dicebox.classroom import classes, sessions, waiting
from dicebox.reports import plans
from dicebox.store import database, migrations
from shared_rules import lines, records
from tests.support.played_box import on_flash
from tests.support.practising import leave, steps_asked
from tests.support.school import FIRST_DAY

OURS = lines.seal(["aaaaaa000001", 1, "3o_Anil", "01020304", "3-4z1-5-", "3xaa4xbbAxccfxdd", "3º_Añil"])
COLLEAGUES = lines.seal(["bbbbbb000001", 1, "Owls", "0102", "6-2-"])
OLD_FILES = {
    "data/classes": OURS + COLLEAGUES,
    "data/classes-size": lines.seal([len(OURS + COLLEAGUES)]),
    # Pupil 1 has moved on from their plan. 2 and 3 have a newer one, and 4 is ahead of a class card.
    "data/steps-aaaaaa": lines.seal(["1=53xaa", "2=72xzz", "3=62xzz", "4=72xzz"]),
    "data/steps-bbbbbb": lines.seal(["2=32"]),
    "data/steps-7": lines.seal(["9=4"]),
}


def test_a_box_keeps_every_list_and_step_and_converts_them_once(box, micropython):
    box.plant(OLD_FILES)
    box.press("OK", "OK")
    assert "[3º Añil]\nOwls\nAnother class" in box.screen and box.ask("hello")["damaged"] == "0"
    for token, expected in (("aaaaaa000001", [5, 4, 0, 7]), ("bbbbbb000001", [6, 3])):
        leave(box)
        box.start("practice", list(range(1, len(expected) + 1)), token=token)
        assert [steps_asked(box, seat)[0] for seat in range(len(expected))] == expected
    assert (box.steps_of("aaaaaa").of("2").focus, box.steps_of("7").of("9").step) == ("missing-zero", 4)
    assert not OLD_FILES.keys() - {"data/classes"} & on_flash(box.box.state, micropython).keys()


def test_a_conversion_that_is_cut_at_any_step_is_finished_by_the_next_start(new_box, micropython):
    def after_start(files):
        (box := new_box()).plant(files)
        return on_flash(box.box.state, micropython)

    done, files = after_start(OLD_FILES), dict(OLD_FILES)
    for name in (
        "practice-aaaaaa",
        "practice-bbbbbb",
        "classes",
        "steps-aaaaaa",
        "classes-size",
        "practice-7",
    ):
        path = "data/" + name
        files = (
            {**files, path: done[path]}
            if path in done
            else {key: files[key] for key in files.keys() - {path}}
        )
        assert after_start(files) == done


def test_an_old_file_that_was_cut_short_is_still_known_to_be_damaged(box):
    box.plant(OLD_FILES | {"data/classes": OURS})
    box.box.reboot()
    assert box.ask("hello")["damaged"] == "1"


def test_a_database_keeps_its_chosen_steps_and_its_waiting_games(home):
    """Ana was moved from step 6 to 1 in mid-game, and has reached 2. Bo has yet to take up step 7."""
    events = [f"S 2 practice 1 0 {FIRST_DAY} list=aaaaaa000001", "n 0 535/5 6 new", "a 0 535/5 107 1"]
    events += [word for fact in (4, 6, 8) for word in (f"n 0 {fact}/2 1 new", f"a 0 {fact}/2 {fact // 2} 1")]
    log = [records.encode(0, event.split()) for event in events]
    second = sum(map(len, log))
    log += [
        records.encode(second, event.split()) for event in ("S 1 division 2 0 -", "r 0 256", "a 0 56/2 28 38")
    ]
    box, chosen_at = "a00000000001", (FIRST_DAY + 60) * 1_000_000
    home.mkdir()
    with closing(database.connect(home, lambda: 0)) as db:
        database.migrate(db, migrations.SCRIPTS[:6])
        db.insert("boxes", {"id": box, "firmware": "1.4.0", "room": 0})
        position = 0
        for line in log:
            db.insert(
                "records", {"box": box, "position": position, "session": int(line.split()[0]), "line": line}
            )
            position += len(line)
        at = {"first_at": FIRST_DAY + 900, "last_at": FIRST_DAY + 900}
        db.insert("syncs", {"box": box, "log_end": position, "boot": 0, "uptime": 900, **at})
        db.insert("classes", {"id": "aaaaaa", "number": 1, "box_number": 1, "name": "4A", "label": "4A"})
        pupil = {"class": "aaaaaa", "school_ids": "{}", "listed": 1, "planned_at": chosen_at}
        db.insert("pupils", pupil | {"id": "ana", "number": 1, "name": "Ana", "step_used_in": f"{box}-0"})
        db.insert("pupils", pupil | {"id": "bo", "number": 2, "name": "Bo", "plan_step": 7})
        db.insert("lists", {"token": "aaaaaa000001", "class": "aaaaaa", "pupils": '{"1":"ana","2":"bo"}'})
        db.insert("owners", {"session": f"{box}-0", "class": "aaaaaa", "seats": json.dumps({0: "ana"})})
        db.insert("owners", {"session": f"{box}-{second}", "seats": "{}", "doubt": "other-laptop"})
    with database.open_store(home) as db:
        found = plans.of_class(db, classes.find(db, "4A")).values()
        assert [(plan.step, plan.is_overruled) for plan in found] == [(2, False), (7, True)]
        assert [game.id for game in waiting.games(db)] == [f"{box}-{second}"]
        assert sessions.get(db, f"{box}-0").players[0].name == "Ana"
