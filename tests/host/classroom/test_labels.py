"""A class's label on the boxes: how it is made, and that it never means two classes."""

from pathlib import Path

import pytest
from anyascii import anyascii
from hypothesis import given
from hypothesis import strategies as st

from dicebox.classroom import backup, classes, erase, roster, waiting, years
from dicebox.common.errors import Problem
from dicebox.store import boxes, labels
from dicebox.store.database import FILE_NAME, open_store
from dicebox.sync import out_of_date
from host.tools import pack_font
from shared_rules import class_lists
from tests.formats.freeze import thaw
from tests.support.laptop import notes
from tests.support.project import ROOT
from tests.support.teacher import names
from tests.support.wired_box import WiredBox

OURS, THEIRS = ["Ana Ash", "Ben Beech", "Cy Cherry"], ["Dee Dale", "Eli Elder", "Fay Fir"]


def label(db, name):
    return classes.find(db, name).label


def offered(box):
    return {each.label: class_lists.class_of(each.token) for each in box.held()}


@pytest.mark.parametrize(
    "expected",
    [
        {"4A": "4A", "Größe & Co": "Größe Co", "Sixteen letters!": "Sixteen letters!"},
        {"10А": "10A", "10Б": "10B", "Łąka": "Laka"},
        {"3º Añil": "3º Añil", "E\u0301mile": "Émile", "¡Los «Búhos»!": "¡Los Búhos !"},
        {
            "Mathematics Year 4 Blue": "Math Year 4 Blue",
            "Mathematics Year 4 Red": "Mathe Year 4 Red",
            "Mathematics Year 5 Blue": "Math Year 5 Blue",
        },
        {"Upper School Alpha Morning": "Sch Alp Morning", "Upper School Alpine Morning": "Alpine Morning"},
        {"Mathematikfoerderkurs-Rot": "Mathema.kurs-Rot", "Mathematikfoerderkurs-Blau": "Mathema.urs-Blau"},
    ],
)
def test_a_label_keeps_what_tells_the_class_from_the_others(db, expected):
    assert {name: roster.make_class(db, name, OURS).label for name in expected} == expected


@given(st.lists(st.text("aA4 Б四_-áß°&", min_size=1, max_size=30).filter(str.strip), max_size=8))
def test_any_names_give_labels_that_a_box_shows_and_that_differ(db, class_names):
    for name in class_names:
        roster.make_class(db, name, ["Ana Ash"])
    (box := WiredBox()).plug_into(db)
    assert sorted(offered(box)) == sorted(each.label for each in classes.current(db))
    assert len({anyascii(each.label).lower().replace(" ", "") for each in box.held()}) == len(
        classes.current(db)
    )
    for each in classes.current(db):
        years.finish(db, each)


def test_finishing_a_class_changes_no_other_label(db):
    box, made = WiredBox(), [roster.make_class(db, name, OURS) for name in ("4A", "4 A", "4  А")]
    box.plug_into(db)
    before = offered(box)
    years.finish(db, made[0])
    box.plug_into(db)
    assert offered(box) == {key: before[key] for key in before if key != "4A"}


@pytest.mark.parametrize("attempt", range(5))  # the ids are random
def test_two_teachers_with_a_4a_sync_two_boxes_in_opposite_orders(db, other, attempt):
    roster.make_class(db, "4A", OURS)
    roster.make_class(other, "4A", THEIRS)
    first, second = WiredBox("a00000000001"), WiredBox("a00000000002")
    first.plug_into(db)
    second.plug_into(other)
    assert "is now" in notes(second.plug_into(db)) and "is now" in notes(first.plug_into(other))
    assert len({"4A", label(db, "4A"), label(other, "4A")}) == 3
    in_doubt, sure = first.one_turn([1], label="4A"), second.one_turn([2], label=label(db, "4A"))
    for box in (first, second):
        box.plug_into(db)
        box.plug_into(other)
    assert [game.id for game in waiting.games(db)] == [in_doubt]
    assert names(db, sure) == ["Ben Beech"]
    assert offered(first) == offered(second)
    assert set(offered(first)) == {label(db, "4A"), label(other, "4A")}


def test_a_restored_class_gets_the_label_that_its_own_laptop_will_choose(db, other, tmp_path):
    roster.make_class(db, "4A", OURS)
    roster.make_class(other, "4A", THEIRS)
    backup.write(other, tmp_path / "backup")
    backup.restore(db, tmp_path / "backup")
    (box := WiredBox()).plug_into(db)
    before = offered(box)
    box.plug_into(other)
    assert (offered(box), label(db, "4A")) == (before, "4A")


@pytest.mark.parametrize("has_successor", [True, False])
def test_games_wait_if_the_box_showed_a_label_that_has_passed_to_another_class(db, has_successor):
    box, old = WiredBox(), roster.make_class(db, "4A", OURS)
    box.plug_into(db)
    labels.choose(db, old.id, "5A")
    classes.rename_class(db, old, "5A")
    if has_successor:
        assert roster.make_class(db, "4A", THEIRS).label == "4A"
    game = box.one_turn([1], label="4A")
    assert 'offers "5A" in place of "4A"' in notes(box.plug_into(db))
    assert names(db, game) == ["Pupil 1" if has_successor else "Ana Ash"]


def test_the_teachers_own_label_survives_a_rename_and_travels_in_a_backup(db, other, dicebox, tmp_path):
    made = roster.make_class(db, "4A", OURS)
    backup.write(db, tmp_path / "backup")
    backup.restore(other, tmp_path / "backup")
    assert '"Owls"' in dicebox("roster", "label", "Owls", "--class", "4A")
    years.move_up(db, made, "5A")
    backup.write(db, tmp_path / "backup")
    backup.restore(other, tmp_path / "backup")
    assert label(db, "5A") == label(other, "5A") == "Owls"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4 b", "already"),
        ("anóther class", "already"),
        ("another class", "already"),
        ("10Б", "cannot show"),
        ("x" * 17, "16"),
        (" ", "16"),
    ],
)
def test_a_label_that_a_box_cannot_use_is_refused(db, typed, cause):
    made, _ = roster.make_class(db, "4A", OURS), roster.make_class(db, "4B", THEIRS)
    with pytest.raises(Problem, match=cause):
        labels.choose(db, made.id, typed)
    assert label(db, "4A") == "4A"


def test_an_older_database_gets_labels(tmp_path):
    thaw(ROOT / "tests/formats/v4", FILE_NAME, tmp_path / "old")
    with open_store(tmp_path / "old") as db:
        assert label(db, "Trees") == "Trees"


def test_the_font_has_every_letter_that_a_label_may_have():
    assert set(labels.ACCENTED) <= set(pack_font.read_sheet("accented.txt"))


def test_a_box_holds_forty_classes_of_thirty_with_their_steps(db):
    for number in range(10, 50):
        roster.make_class(db, f"Añil numero 0 {number}", [f"Child {each}" for each in range(30)])
    (box := WiredBox()).plug_into(db)
    assert (len(box.held()), len(box.steps), out_of_date.stale_boxes(db)) == (40, 40, {})


@pytest.mark.parametrize("damaged", [b"4A", b"4B"])
def test_a_sync_repairs_a_damaged_class_whoever_made_it(db, other, damaged):
    box = WiredBox()
    roster.make_class(other, "4B", THEIRS)
    roster.make_class(db, "4A", OURS)
    box.plug_into(other)
    box.plug_into(db)
    whole, box.classes, box.is_damaged = box.classes, box.classes.replace(b" " + damaged, b" xx"), True
    box.plug_into(db)
    assert (box.classes, box.is_damaged) == (whole, False)


def test_an_erased_class_leaves_no_label_even_after_an_old_backup_is_restored(laptop, db, tmp_path):
    box, made = WiredBox(), roster.make_class(db, "Quillfeathers", OURS)
    box.plug_into(db)
    backup.write(db, tmp_path / "before")
    erase.erase_class(db, made)
    assert b"Quill" not in (db.home / FILE_NAME).read_bytes()
    db.execute(
        "UPDATE syncs SET last_at = last_at - 9, first_at = first_at - 9"
    )  # the backup saw the box last
    backup.restore(db, tmp_path / "before")
    backup.write(db, tmp_path / "after")
    assert boxes.known(db)[0].classes == [] and b"Quill" not in (tmp_path / "after").read_bytes()


def test_an_import_sets_the_label_and_a_refused_one_saves_nothing(db, dicebox):
    Path("list.txt").write_text("\n".join(OURS))
    command = ("roster", "import", "list.txt", "--class")
    assert '"Owls"' in dicebox(*command, "4A", "--label", "Owls")
    assert "already" in dicebox(*command, "4B", "--label", "owls", fails=True)
    dicebox(*command, "4A")
    assert [each.label for each in classes.all_classes(db)] == ["Owls"]
    dicebox(*command, "4A", "--new-year", "--label", "Owls")
    assert [each.label for each in classes.current(db)] == ["Owls"]
