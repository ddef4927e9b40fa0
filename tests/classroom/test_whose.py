"""Whose game is it? Over the years, and between laptops."""

import json
import time
from pathlib import Path

import pytest

from dicebox import backup
from dicebox.backup.pairing import APART
from dicebox.classroom import classes, edits, erase, roster, sessions, waiting, years
from dicebox.errors import Problem
from dicebox.sheets import class_list
from tests.support.command import read_csv
from tests.support.laptop import Laptop
from tests.support.school import DAY
from tests.support.teacher import names, settle
from tests.support.wired_box import WiredBox

OLD, NEW = ["Ana Ash", "Ben Birch", "Cy Cedar"], ["Dee Dale", "Eli Elm", "Fay Fir"]
FILE = Path("backup.sqlite")
both_versions = pytest.mark.parametrize("box", [True, False], indirect=True, ids=["1.0", "new"])


@pytest.fixture
def box(request):
    return WiredBox(is_old=getattr(request, "param", False))


@pytest.fixture
def other(tmp_path):
    with Laptop(tmp_path / "colleague").store() as store:
        yield store


def save(db, text, new_year=None, **who):
    answers = roster.Answers(new_year, {int(row[1:]): said for row, said in who.items()})
    return roster.save(db, class_list.read(text), "4A", None, answers)


def bring(db, other, **choices):
    backup.write(other, FILE)
    return backup.restore(db, FILE, choices=backup.Choices(**choices))


def listed(db, name="4A"):
    return [pupil.name for pupil in classes.pupils(db, classes.find(db, name))]


@both_versions
def test_one_class_that_plays_first_is_asked_nothing(db, dicebox, box):
    first = box.one_turn([1])
    box.plug_into(db)
    assert "wait" not in dicebox("export", "scores.csv")
    roster.make_class(db, "4A", OLD)
    second = box.one_turn([2])
    box.plug_into(db)
    third = box.one_turn([3], label="4A")
    box.plug_into(db)
    assert [names(db, key)[0] for key in (first, second, third)] == OLD


@both_versions
@pytest.mark.parametrize("end", [erase.erase_class, years.finish])
def test_julys_games_wait_and_septembers_do_not(db, dicebox, box, end):
    old = roster.make_class(db, "4A", OLD)
    box.plug_into(db)
    july = box.one_turn([1], label="4A")
    end(db, old)
    roster.make_class(db, "4A", NEW)
    box.plug_into(db)
    september = box.one_turn([1], label="4A")
    box.plug_into(db)
    assert (names(db, july), names(db, september)) == (["Pupil 1"], ["Dee Dale"])
    assert "1 game waits" in dicebox("export", "scores.csv")
    assert [(row["class"], row["player"]) for row in read_csv("scores.csv")] == [
        ("", "Pupil 1"),
        ("4A", "Dee Dale"),
    ]
    (batch,) = json.loads(dicebox("waiting", "--json"))["batches"]
    assert "1 game went to nobody" in dicebox("settle", batch["batch"], "--nobody")
    assert "No game is waiting" in dicebox("waiting")


@both_versions
def test_a_box_that_has_not_heard_of_the_new_class_gives_the_old_one_nothing(laptop, db, box):
    roster.make_class(db, "4A", OLD)
    box.plug_into(db)
    laptop.says = time.time() + 360 * DAY
    new = roster.make_class(db, "New 4A", NEW)
    game = box.one_turn([2], label="4A")
    box.plug_into(db)
    assert names(db, game) == ["Pupil 2"]
    edit = settle(db, new)
    assert names(db, game) == ["Eli Elm"]
    edits.undo(db, edit)
    assert len(waiting.games(db)) == 1


@both_versions
def test_a_colleagues_laptop_holds_the_games_back_until_a_restore_names_them(db, other, box):
    roster.make_class(other, "4A", OLD)
    roster.make_class(db, "4B", NEW)
    box.plug_into(other)
    game = box.one_turn([1], label="4A")
    box.plug_into(other)
    box.plug_into(db)
    assert names(db, game) == ["Pupil 1"]
    settle(db, None)
    bring(other, db)
    bring(db, other)
    assert names(db, game) == names(other, game) == ["Ana Ash"]


def test_a_newcomer_inherits_no_games_unasked(db, dicebox, box):
    roster.make_class(db, "4A", OLD)
    game = box.one_turn([4])
    box.plug_into(db)
    assert "Dee Dale is number 4" in dicebox("roster", "add", "Dee Dale", "--class", "4A")
    assert names(db, game) == ["Pupil 4"]
    assert "pupil 4 of 4A" in dicebox("waiting")
    dicebox("settle", "--all", "--class", "4A", "--pupil", "Dee Dale")
    assert names(db, game) == ["Dee Dale"]


def test_a_list_of_strangers_asks_whether_it_is_a_new_year(db, dicebox, box):
    roster.make_class(db, "4A", OLD)
    game = box.one_turn([1])
    box.plug_into(db)
    Path("new.txt").write_text("\n".join(NEW))
    command = ("roster", "import", "new.txt", "--class", "4A")
    assert "--new-year" in dicebox(*command, fails=True)
    assert listed(db) == OLD
    assert "4A is class number 1" in (said := dicebox(*command, "--new-year")) and "1  Dee Dale" in said
    finished = sessions.get(db, game).school_class
    assert (finished.is_finished, finished.box_number, names(db, game)) == (True, 1, ["Ana Ash"])
    assert "4A now has class number 1" in dicebox(
        "roster", "move-up", "--class", finished.name, "--to", "5A", fails=True
    )
    dicebox("roster", "finish", "--class", "4A")
    assert "class number 1" in dicebox("roster", "move-up", "--class", finished.name, "--to", "5A")
    assert listed(db, "5A") == OLD


STAYING = "Ana Ash\nBen Birch\n"


@pytest.mark.parametrize("left_earlier", [False, True])
@pytest.mark.parametrize(
    ("before", "staying", "newcomer"),
    [
        (
            "ID,Name\n11,Ana Ash\n12,Ben Birch\n13,Cy Cedar",
            "ID,Name\n11,Ana Ash\n12,Ben Birch\n",
            "13,Dee Dale",
        ),
        (STAYING + "James Thomas", STAYING, "Thomas James"),
        (STAYING + "Sam", STAYING, "6. Sam"),
        (STAYING + "Sam Lee", STAYING, "6. Sam Lee"),
    ],
)
def test_a_newcomer_who_is_like_a_leaver_is_a_new_child(db, before, staying, newcomer, left_earlier):
    leaver = save(db, before).pupils[-1]
    if left_earlier:
        save(db, staying)
    plan = save(db, staying + newcomer)
    assert [pupil.number for pupil in plan.newcomers] == [6 if "6." in newcomer else 4]
    assert f"not {leaver.name} (number 3)" in " ".join(plan.notes)


def test_a_leavers_first_name_alone_is_not_enough_but_the_teachers_word_is(db):
    sam = save(db, STAYING + "Sam").pupils[-1]
    save(db, STAYING)
    assert roster.preview(db, class_list.read(STAYING + "Sam"), "4A").pupils[-1].number == 4
    assert roster.preview(db, class_list.read(STAYING + "3. Sam"), "4A").pupils[-1] == sam
    assert save(db, STAYING + "Samuel", r2=sam.id).pupils[-1].id == sam.id
    assert save(db, STAYING + "Samuel", r2=roster.NEW_CHILD).pupils[-1].number == 4


def test_the_backups_erased_pupil_is_not_our_child_of_that_number(db, other, box):
    theirs = roster.make_class(other, "4A", [*OLD[:2], "Gus Gorse", "Hal Holly"])
    game = box.one_turn([3])
    box.plug_into(other)
    erase.erase_pupil(other, classes.find_pupil(other, theirs, 3))
    roster.make_class(db, "4A", [*OLD, "Hal Holly"])
    bring(db, other)
    assert len(classes.all_classes(db)) == 1 and names(db, game) == ["Pupil 5"]


def test_the_same_children_under_another_name_and_number_are_joined(db, other, box, dicebox):
    roster.make_class(db, "4A", OLD)
    roster.make_class(other, "Owls", OLD[::-1], 7)
    game = box.one_turn([1], 7)
    box.plug_into(other)
    backup.write(other, FILE)
    planned = dicebox("restore", FILE, "--dry-run")
    assert "joined" in planned and "wall list" in planned and "Cy Cedar is now 3 (not 1)" in planned
    assert "1 class, 3 pupils" in dicebox("restore", FILE, "--dry-run", "--apart", "Owls")
    assert sessions.select(db) == []
    assert dicebox("restore", FILE).splitlines()[1:] == planned.splitlines()[1:-1]
    assert (len(classes.all_classes(db)), names(db, game)) == (1, ["Cy Cedar"])


def test_the_teacher_can_correct_which_children_are_the_same(db, other):
    ours = roster.make_class(db, "4A", [*OLD, "Robert Rowan"])
    theirs = classes.pupils(other, roster.make_class(other, "4A", [*OLD, "Bob"]))
    bring(db, other, same={theirs[3].id: classes.pupils(db, ours)[3].id, theirs[0].id: APART})
    assert listed(db) == [*OLD, "Robert Rowan", "Ana Ash"]
    assert bring(db, other).added["pupil"] == 0


def test_a_colleagues_own_copy_of_an_erased_class_brings_no_name_back(db, other):
    erase.erase_class(db, roster.make_class(db, "4A", OLD))
    roster.make_class(other, "Owls", [*OLD, "Dee Dale"])
    assert "stays erased" in bring(db, other).notes[0]
    assert not any(name in "".join(db.iterdump()) for name in [*OLD, "Dee Dale", "Owls"])


def test_a_second_restore_brings_renames_and_leavers_and_an_old_one_undoes_none(db, other):
    theirs = roster.make_class(other, "4A", OLD)
    bring(db, other)
    old_backup = FILE.rename("old.sqlite")
    save(other, STAYING)
    classes.rename_pupil(other, classes.find_pupil(other, theirs, 1), "Ana Alder")
    years.move_up(other, theirs, "5A")
    assert "Ana Ash is now called Ana Alder, Cy Cedar has left" in " ".join(bring(db, other).notes)
    backup.restore(db, old_backup)
    assert listed(db, "5A") == ["Ana Alder", "Ben Birch"]


def test_a_disputed_game_can_go_the_backups_way_and_be_undone(db, other):
    box = WiredBox(is_old=True)
    game = box.one_turn([1])
    for laptop, name, children in ((db, "4A", OLD), (other, "4B", NEW)):
        roster.make_class(laptop, name, children)
        box.confirmed = 0
        box.plug_into(laptop)
    assert len(bring(db, other, trust_backup=True).disputes) == 1
    assert names(db, game) == ["Dee Dale"]
    edits.undo(db, edits.history(db)[0].id)
    assert names(db, game) == ["Ana Ash"]


def test_a_replacement_laptop_carries_on_with_no_question(db, other):
    boxes = [WiredBox("a00000000001", is_old=True), WiredBox("a00000000002")]
    roster.make_class(other, "4A", OLD)
    for box in boxes:
        box.one_turn([1])
        box.plug_into(other)
    bring(db, other)
    for box in boxes:
        game = box.one_turn([2], label="4A")
        box.plug_into(db)
        assert names(db, game) == ["Ben Birch"]
    assert [each.label for each in boxes[1].held()] == ["4A"]


@pytest.mark.parametrize("how", ["typed in", "handed over", "handed over and played"])
def test_last_years_teacher_cannot_finish_rename_or_renumber_this_years_class(laptop, db, other, box, how):
    hers = roster.make_class(other, "3A", [*OLD, "Gus Gone"])
    box.plug_into(other)
    last_year = box.one_turn([1], label="3A")
    box.plug_into(other)
    if how == "typed in":
        roster.make_class(db, "4A", OLD[::-1])
    else:
        bring(db, other)
        if how == "handed over":
            years.move_up(db, classes.find(db, "3A"), "4A")
    roster.save(other, class_list.read("\n".join(NEW)), "3A", None, roster.Answers(new_year=True))
    if how == "handed over and played":
        laptop.says = time.time() + 9 * DAY
        (own := WiredBox("a00000000002")).plug_into(db)
        own.one_turn([2], label="3A")
        own.plug_into(db)
    ours = classes.find(db, 1)
    before = (ours.name, ours.label, classes.pupils(db, ours))
    assert "carries on" in " ".join(bring(db, other).notes)
    bring(db, other)
    ours = classes.find(db, 1)
    assert (ours.name, ours.label, classes.pupils(db, ours)) == before
    assert (ours.id == hers.id, names(db, last_year)) == (how != "typed in", ["Ana Ash"])


def test_a_colleagues_new_children_are_not_taken_for_ours_under_her_old_list(db, other, box):
    hers = roster.make_class(other, "3A", OLD)
    box.plug_into(other)
    years.finish(other, hers)
    roster.make_class(db, "4A", OLD)
    bring(db, other)
    game = box.one_turn([1], label="3A")
    box.plug_into(db)
    assert ([each.id for each in waiting.games(db)], [each.label for each in box.held()]) == ([game], ["4A"])


def test_a_class_that_was_finished_on_the_teachers_other_laptop_is_finished_here(db, other):
    roster.make_class(db, "4A", OLD)
    bring(other, db)
    roster.save(other, class_list.read("\n".join(NEW)), "4A", None, roster.Answers(new_year=True))
    bring(db, other)
    assert [(each.name, each.label, each.number) for each in classes.current(db)] == [("4A", "4A", 1)]
    assert listed(db) == NEW


def test_starting_afresh_under_another_name_finishes_the_old_class(db):
    old, _ = roster.make_class(db, "4A", OLD), roster.make_class(db, "4B", OLD)
    new_list, answers = class_list.read("\n".join(NEW)), roster.Answers(True, replaces=old.id)
    with pytest.raises(Problem, match="already a class"):
        roster.save(db, new_list, "4B", None, answers)
    roster.save(db, new_list, "Owls", None, answers)
    assert [(each.name, each.is_finished) for each in classes.all_classes(db)] == [
        ("Owls", False),
        ("4B", False),
        ("4A", True),
    ]


def test_a_newcomer_whose_name_the_class_has_is_asked_about(db, dicebox):
    roster.make_class(db, "4A", OLD)
    assert "--new-child" in dicebox("roster", "add", "ash, ANA", "--class", "4A", fails=True)
    assert "off the list" in dicebox("roster", "remove", "Ben Birch", "--class", "4A")
    assert "--same-child" in dicebox("roster", "add", "Ben Birch", "--class", "4A", fails=True)
    assert listed(db) == ["Ana Ash", "Cy Cedar"]
    assert "number 2" in dicebox("roster", "add", "Ben Birch", "--class", "4A", "--same-child")
    assert "number 4" in dicebox("roster", "add", "Ana Ash", "--class", "4A", "--new-child")


@both_versions
def test_a_class_can_be_reopened_after_another_has_taken_its_number_and_label(db, dicebox, box):
    years.finish(db, roster.make_class(db, "4A", OLD))
    roster.make_class(db, "4 A", NEW)
    game = box.one_turn([1])
    assert "class number 2" in dicebox("roster", "reopen", "--class", "4A")
    box.plug_into(db)
    assert [each.label.startswith("4A ") for each in classes.current(db)] == [False, True]
    assert [each.id for each in waiting.games(db)] == [game]


def test_the_likeliest_class_is_offered_first(db, box):
    def first_offer():
        box.plug_into(db)
        (batch,) = waiting.batches(db)
        offer = waiting.candidates(db, batch)[0]
        settle(db, None)
        return offer.name

    made = [
        roster.make_class(db, name, pupils) for name, pupils in (("A", OLD), ("B", OLD + NEW), ("C", NEW))
    ]
    box.plug_into(db)
    box.one_turn([5], number=9)
    assert first_offer() == "B"  # only B has a pupil 5
    box.one_turn([1], label="C")
    years.finish(db, made[2])
    assert first_offer() == "C"
