"""Importing a class list: pupils' numbers and ids, newcomers, leavers and erasing."""

import io
import json
from pathlib import Path

import pytest

from dicebox.classroom import classes, erase, roster, sessions
from dicebox.common.errors import Problem
from dicebox.sheets import class_list
from tests.support.school import Box
from tests.support.wired_box import WiredBox


def save(db, text, name="4A", number=None, matches=()):
    return roster.save(db, class_list.read(text), name, number, roster.Answers(matches=matches))


def numbers(plan):
    return [(pupil.number, pupil.name) for pupil in plan.pupils]


def test_pupils_keep_their_numbers_and_a_leavers_is_not_reused(db):
    save(db, "Ana Lee\nBen Ode\nZoë Poe")
    plan = save(db, "Dan Roe\nPOE, Zoe\nAna Lee")
    assert numbers(plan) == [(4, "Dan Roe"), (3, "POE, Zoe"), (1, "Ana Lee")]
    assert [pupil.name for pupil in plan.leavers] == ["Ben Ode"]
    save(db, "Ana Lee")
    assert numbers(save(db, "Eve Coe\nBen Ode")) == [(5, "Eve Coe"), (2, "Ben Ode")]


def test_a_lists_own_numbers_are_used_until_it_is_renumbered(db):
    assert numbers(save(db, "2. Ana\n7. Ben")) == [(2, "Ana"), (7, "Ben")]
    plan = save(db, "1. Ana\n2. Bea\n3. Ben")
    assert numbers(plan) == [(2, "Ana"), (8, "Bea"), (7, "Ben")]
    assert "numbers differ" in plan.notes[0]


def test_ids_tell_namesakes_apart_and_follow_a_new_name(db):
    save(db, "ID,Name\n71,Sam Lee\n72,Sam Lee\n73,Ana Ode")
    plan = save(db, "ID,Name\n73,Ana Poe\n72,Sam Lee\n74,Sam Lee", matches=["74=new"])
    assert numbers(plan) == [(3, "Ana Poe"), (2, "Sam Lee"), (4, "Sam Lee")]
    assert "Ana Ode, is now called Ana Poe" in plan.notes[0]


def test_ids_that_are_only_line_numbers_move_no_scores(db):
    save(db, "ID,Name\n1,Ana\n2,Cy")
    assert numbers(save(db, "ID,Name\n1,Ana\n2,Ben\n3,Cy")) == [(1, "Ana"), (3, "Ben"), (2, "Cy")]
    assert numbers(save(db, "ID,Name\n1,Ana\n2,Ben\n3,Di"))[-1] == (4, "Di")


def test_names_that_are_each_others_reverse_are_two_pupils(db):
    save(db, "James Thomas\nThomas James")
    assert numbers(save(db, "Thomas James\nJames Thomas")) == [(2, "Thomas James"), (1, "James Thomas")]


def test_when_one_of_two_namesakes_leaves_the_teacher_says_which(db):
    first = save(db, "Sam Lee\nAna\nSam Lee", matches=["Sam Lee=new"])
    assert save(db, "Sam Lee\nAna\nSam Lee").pupils == first.pupils
    with pytest.raises(Problem, match=r"number 1\) or Sam Lee \(number 3"):
        save(db, "Ana\nSam Lee")
    assert classes.pupils(db, first.school_class) == first.pupils
    assert numbers(save(db, "Ana\n3. Sam Lee")) == [(2, "Ana"), (3, "Sam Lee")]
    assert numbers(save(db, "Ana\nSam Lee")) == [(2, "Ana"), (3, "Sam Lee")]


def test_a_preview_saves_nothing(db):
    assert numbers(roster.preview(db, class_list.read("Ana"), "4A")) == [(1, "Ana")]
    assert classes.all_classes(db) == []


@pytest.mark.parametrize(
    ("name", "number", "cause"),
    [
        ("4B", 1, "belongs to 4A"),
        ("4a", 2, "already class number 1"),
        ("4B", 100, "1 to 99"),
        (" ", 2, "name"),
    ],
)
def test_a_class_number_is_never_shared_or_changed(db, name, number, cause):
    save(db, "Ana")
    with pytest.raises(Problem, match=cause):
        save(db, "Ben", name, number)
    assert len(classes.all_classes(db)) == 1


def test_the_longest_list_imports_twice_and_says_who_no_box_can_pick(db):
    text = "\n".join(f"Pupil {number}" for number in range(1, 5001))
    first, second = save(db, text), save(db, text)
    assert first.pupils == second.pupils and len(first.pupils) == 5000
    assert "4,901 pupils" in first.notes[0]


def test_import_and_list_by_command(dicebox):
    assert "no classes yet" in dicebox("roster", "list")
    Path("list.txt").write_text("[bold]Ana\n=1+1\n", encoding="utf-8")
    printed = dicebox("roster", "import", "list.txt", "--class", "4A", "--number", 7)
    assert "class number 7" in printed and "1  [bold]Ana" in printed
    listed = json.loads(dicebox("roster", "list", "--class", "4a", "--json"))
    assert listed["pupils"] == [{"number": 1, "name": "[bold]Ana"}, {"number": 2, "name": "=1+1"}]
    assert 'choose from "4A"' in dicebox("roster", "list", "--class", "5B", fails=True)
    assert "gone.csv" in dicebox("roster", "import", "gone.csv", "--class", "4A", fails=True)


def test_an_erased_name_leaves_no_trace_and_its_number_stays_taken(db, dicebox):
    others = [f"Pupil {number},p{number}@example.com" for number in range(200)]
    save(db, "\n".join(["Name,Email", *others[:50], "Quillon Vex,qvex@example.com", *others[50:]]))
    dicebox("erase", "--class", "4A", "--pupil", "quillon vex", "--yes")
    on_disk = b"".join(path.read_bytes() for path in Path("home").rglob("*") if path.is_file())
    assert b"Quillon" not in on_disk and b"qvex" not in on_disk
    assert numbers(save(db, "Quillon Vex")) == [(202, "Quillon Vex")]


def test_erasing_asks_first(db, dicebox, monkeypatch):
    save(db, "Ana")
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert "Nothing was erased" in dicebox("erase", "--class", "4A", fails=True)
    assert len(classes.all_classes(db)) == 1


def test_a_new_class_does_not_inherit_an_erased_ones_games(db, dicebox):
    save(db, "Quillon Vex", "Old owls")
    box = Box()
    old = box.start("division", [1])
    box.sync(db)
    dicebox("erase", "--class", "Old owls", "--yes")
    assert save(db, "Ben", "5B").school_class.number == 1
    told = WiredBox("b00000000002")
    told.plug_into(db)
    new = told.one_turn([1], label="5B")
    told.plug_into(db)
    assert [sessions.get(db, key).players[0].name for key in (old, new)] == ["Pupil 1", "Ben"]
    on_disk = Path("home/dicebox.sqlite").read_bytes()
    assert b"Quillon" not in on_disk and b"owls" not in on_disk


OTHER_IDS = "ID,Name\n7701,Ida Ivy\n7702,Jon Juniper\n7703,Kit Kale"


def test_lists_from_two_systems_can_be_imported_in_turn(db):
    """Kit is missing from the second list, and so alone keeps the first system's id."""
    office = "ID,Name\n20260,Ida Ivy\n20261,Jon Juniper\n20262,Kit Kale"
    roster.save(db, class_list.read(office), "4A")
    for text in (OTHER_IDS.rpartition("\n")[0], office):
        assert roster.save(db, class_list.read(text), "4A").newcomers == []


def test_an_id_under_another_heading_tells_namesakes_apart(db):
    roster.save(db, class_list.read("ID,Name\n501,Ida Ivy\n502,Jon Juniper\n503,Sam Lee\n504,Sam Lee"), "4A")
    canvas = "ID,SIS User ID,Name\n71,504,Sam Lee\n72,503,Sam Lee\n73,501,Ida Ivy\n74,502,Jon Juniper"
    assert [pupil.number for pupil in roster.preview(db, class_list.read(canvas), "4A").pupils] == [
        4,
        3,
        1,
        2,
    ]


def test_erasing_a_pupil_forgets_the_answers_about_the_list(db):
    made = save(db, "Ana\nBen").school_class
    assert roster.earlier_answers(db, "4A")
    erase.erase_pupil(db, classes.find_pupil(db, made, 1))
    assert not roster.earlier_answers(db, "4A")
