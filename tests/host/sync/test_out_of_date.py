"""Which boxes need plugging in again."""

import time

import pytest

from dicebox.classroom import classes, erase, roster, years
from dicebox.reports import plans
from dicebox.store import labels
from dicebox.store.timeline import DAY
from dicebox.sync import out_of_date
from dicebox.sync.out_of_date import Stale
from dicebox.virtual.box import VirtualBox
from shared_rules.box_names import box_name
from shared_rules.class_lists import ClassList
from tests.support import school
from tests.support.laptop import notes
from tests.support.teacher import names
from tests.support.wired_box import WiredBox


@pytest.fixture
def school_class(db, wired_box):
    made = roster.make_class(db, "4A", ["Ann", "Bo", "Cy"])
    wired_box.plug_into(db)
    return made


def test_the_box_that_was_synced_first_has_old_steps_until_it_is_synced_again(
    db, teacher, school_class, wired_box
):
    second = WiredBox("b00000000002")
    second.play("division", {1: school.Child("", 1), 2: school.Child("", 1)})
    second.plug_into(db)
    assert "in again" not in teacher.visit("/boxes").words
    for _ in range(4):
        second.play("division", {3: school.Child("", misconception="remainder-left-out", finds_best=0)})
    second.plug_into(db)
    seen = teacher.visit("/boxes").words
    assert f"{box_name(wired_box.id)} has old Practice steps: plug it in again" in seen
    assert seen.count("Plug in again") == 1
    wired_box.plug_into(db)
    assert "in again" not in teacher.visit("/boxes").words


@pytest.mark.parametrize(
    ("change", "old"),
    [
        (lambda db, made: plans.overrule(db, classes.pupils(db, made)[0], 5, None), Stale.STEPS),
        (lambda db, made: roster.make_class(db, "4B", ["Di"]), Stale.CLASSES),
        (lambda db, made: labels.choose(db, made.id, "Owls"), Stale.CLASSES),
        (lambda db, made: erase.erase_pupil(db, classes.pupils(db, made)[0]), Stale.CLASSES),
        (years.finish, Stale.CLASSES),
        (erase.erase_class, Stale.CLASSES),
        (lambda db, made: classes.rename_pupil(db, classes.pupils(db, made)[0], "Anne"), None),
    ],
)
def test_whatever_a_sync_would_change_counts_and_nothing_else(db, school_class, wired_box, change, old):
    change(db, school_class)
    tokens = db.value("SELECT count(*) FROM lists")
    assert out_of_date.stale_boxes(db).get(wired_box.id) == old
    assert db.value("SELECT count(*) FROM lists") == tokens
    wired_box.plug_into(db)
    assert not out_of_date.stale_boxes(db)


def test_it_leaves_out_boxes_that_a_sync_would_not_help_or_that_are_out_of_use(db, laptop, hub, school_class):
    laptop.says = time.time() + 200 * DAY
    hub.sync_virtual_box()
    roster.make_class(db, "4B", ["Di"])
    crowded = WiredBox("b00000000003")
    lists = (ClassList(f"{at:06}", "9", f"Set {at}", bytes(range(1, 96))) for at in range(19))
    crowded.classes = b"".join(each.line() for each in lists)
    assert "no room" in str(crowded.plug_into(db).notes)
    assert not out_of_date.stale_boxes(db)


def test_the_command_names_the_other_boxes(dicebox, db, home, school_class, wired_box):
    labels.choose(db, school_class.id, "Owls")
    with VirtualBox(home) as box:
        said = dicebox("sync", "--port", box.plug()).splitlines()
    assert said[1:] == [
        f"{box_name(wired_box.id)} has old class lists: plug it in again before the next lesson."
    ]


def test_a_box_from_before_2_0_gives_its_games_is_sent_nothing_and_needs_an_update(
    db, teacher, school_class, wired_box
):
    wired_box.is_old, wired_box.asked = True, set()
    game = wired_box.one_turn([2], label="4A")
    assert "update this box" in notes(wired_box.plug_into(db))
    assert wired_box.asked == {"hello", "read", "time", "status", "stored"}
    assert (names(db, game), wired_box.confirmed) == (["Bo"], len(wired_box.log))
    assert f"{box_name(wired_box.id)} has an old program" in teacher.visit("/boxes").words
