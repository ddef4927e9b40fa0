"""Restoring another laptop's backup: which classes and pupils are the same, and whose changes win."""

import time
from pathlib import Path

import pytest

from dicebox.classroom import backup, classes, edits, erase, roster, sessions, waiting, years
from dicebox.classroom.backup.pairing import APART
from dicebox.common.errors import Problem
from dicebox.sheets import class_list
from tests.support.class_changes import NEW, OLD, STAYING, listed, save
from tests.support.school import DAY
from tests.support.teacher import names, settle
from tests.support.wired_box import WiredBox

FILE = Path("backup.sqlite")


def bring(db, other, **choices):
    backup.write(other, FILE)
    return backup.restore(db, FILE, choices=backup.Choices(**choices))


def test_a_colleagues_laptop_holds_the_games_back_until_a_restore_names_them(db, other, wired_box):
    roster.make_class(other, "4A", OLD)
    roster.make_class(db, "4B", NEW)
    wired_box.plug_into(other)
    game = wired_box.one_turn([1], label="4A")
    wired_box.plug_into(other)
    wired_box.plug_into(db)
    assert names(db, game) == ["Pupil 1"]
    settle(db, None)
    bring(other, db)
    bring(db, other)
    assert names(db, game) == names(other, game) == ["Ana Ash"]


def test_the_backups_erased_pupil_is_not_our_child_of_that_number(db, other, wired_box):
    theirs = roster.make_class(other, "4A", [*OLD[:2], "Gus Gorse", "Hal Holly"])
    game = wired_box.one_turn([3])
    wired_box.plug_into(other)
    erase.erase_pupil(other, classes.find_pupil(other, theirs, 3))
    roster.make_class(db, "4A", [*OLD, "Hal Holly"])
    bring(db, other)
    assert len(classes.all_classes(db)) == 1 and names(db, game) == ["Pupil 5"]


def test_the_same_children_under_another_name_and_number_are_joined(db, other, wired_box, dicebox):
    roster.make_class(db, "4A", OLD)
    roster.make_class(other, "Owls", OLD[::-1], 7)
    game = wired_box.one_turn([1], 7)
    wired_box.plug_into(other)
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
    wired_box = WiredBox(is_old=True)
    game = wired_box.one_turn([1])
    for laptop, name, children in ((db, "4A", OLD), (other, "4B", NEW)):
        roster.make_class(laptop, name, children)
        wired_box.confirmed = 0
        wired_box.plug_into(laptop)
    assert len(bring(db, other, trust_backup=True).disputes) == 1
    assert names(db, game) == ["Dee Dale"]
    edits.undo(db, edits.history(db)[0].id)
    assert names(db, game) == ["Ana Ash"]


def test_a_replacement_laptop_carries_on_with_no_question(db, other):
    boxes = [WiredBox("a00000000001", is_old=True), WiredBox("a00000000002")]
    roster.make_class(other, "4A", OLD)
    for wired_box in boxes:
        wired_box.one_turn([1])
        wired_box.plug_into(other)
    bring(db, other)
    for wired_box in boxes:
        game = wired_box.one_turn([2], label="4A")
        wired_box.plug_into(db)
        assert names(db, game) == ["Ben Birch"]
    assert [each.label for each in boxes[1].held()] == ["4A"]


@pytest.mark.parametrize("how", ["typed in", "handed over", "handed over and played"])
def test_last_years_teacher_cannot_finish_rename_or_renumber_this_years_class(
    laptop, db, other, wired_box, how
):
    hers = roster.make_class(other, "3A", [*OLD, "Gus Gone"])
    wired_box.plug_into(other)
    last_year = wired_box.one_turn([1], label="3A")
    wired_box.plug_into(other)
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
    assert "carries on" in " ".join(bring(db, other, same={hers.id: ours.id}).notes)
    bring(db, other)
    ours = classes.find(db, 1)
    assert (ours.name, ours.label, classes.pupils(db, ours)) == before
    assert (ours.id == hers.id, names(db, last_year)) == (how != "typed in", ["Ana Ash"])


def test_a_colleague_who_gave_her_class_new_children_takes_none_off_our_list(db, other):
    roster.make_class(db, "4A", OLD)
    roster.make_class(other, "3A", OLD)
    roster.save(other, class_list.read("\n".join(NEW[:2])), "3A", None, roster.Answers(new_year=False))
    bring(db, other)
    assert (listed(db), listed(db, "3A")) == (OLD, NEW[:2])


def test_a_child_who_left_last_years_class_and_came_back_stays_on_our_list(laptop, db, other):
    roster.make_class(other, "3A", OLD)
    roster.make_class(other, "3A", OLD[1:])
    laptop.says = time.time() + 200 * DAY
    roster.make_class(db, "4A", OLD)
    assert "joined" in bring(db, other).notes[0]
    assert listed(db) == OLD


def test_a_colleagues_new_children_are_not_taken_for_ours_under_her_old_list(db, other, wired_box):
    hers = roster.make_class(other, "3A", OLD)
    wired_box.plug_into(other)
    years.finish(other, hers)
    roster.make_class(db, "4A", OLD)
    bring(db, other)
    game = wired_box.one_turn([1], label="3A")
    wired_box.plug_into(db)
    assert ([each.id for each in waiting.games(db)], [each.label for each in wired_box.held()]) == (
        [game],
        ["4A"],
    )


def test_a_class_that_was_finished_on_the_teachers_other_laptop_is_finished_here(db, other):
    roster.make_class(db, "4A", OLD)
    bring(other, db)
    roster.save(other, class_list.read("\n".join(NEW)), "4A", None, roster.Answers(new_year=True))
    bring(db, other)
    assert [(each.name, each.label, each.number) for each in classes.current(db)] == [("4A", "4A", 1)]
    assert listed(db) == NEW


def states(db):
    return [(each.name, each.box_number, each.is_finished) for each in classes.all_classes(db)]


@pytest.mark.parametrize("is_finished_here", [True, False])
def test_a_finished_class_is_never_joined_to_another_that_is_running(db, other, is_finished_here):
    last_year, this_year = (db, other) if is_finished_here else (other, db)
    years.finish(last_year, roster.make_class(last_year, "3A", OLD))
    roster.make_class(this_year, "4A", OLD)
    for _ in range(2):
        bring(db, other)
        assert (states(db), listed(db)) == ([("4A", 1, False), ("3A", 1, True)], OLD)


def test_each_year_of_the_same_children_is_joined_to_its_own(db, other):
    for laptop in (db, other):
        years.finish(laptop, roster.make_class(laptop, "3A", OLD))
        roster.make_class(laptop, "4A", OLD)
    with pytest.raises(Problem, match="reopen 3A first"):
        bring(db, other, same={classes.find(other, "4A").id: classes.find(db, "3A").id})
    pairs = bring(db, other).pairs
    assert [(pair.theirs.school_class.name, pair.ours.school_class.name) for pair in pairs] == [
        ("4A", "4A"),
        ("3A", "3A"),
    ]


@pytest.mark.parametrize("change", ["moved up", "reopened", "reopened beside a new class"])
def test_a_finished_class_that_runs_again_there_does_here_too(db, other, change):
    theirs = years.finish(other, roster.make_class(other, "4A", OLD))
    bring(db, other)
    finished = FILE.rename("finished.sqlite")
    if change == "moved up":
        years.move_up(other, theirs, "5A")
    else:
        if change != "reopened":
            roster.make_class(other, "4B", NEW)
        years.reopen(other, theirs)
    assert "no longer finished" in " ".join(bring(db, other).notes)
    backup.restore(db, finished)
    assert states(db) == states(other)


def test_an_older_backup_does_not_reopen_a_class(db, other):
    roster.make_class(other, "4A", OLD)
    bring(db, other)
    years.finish(db, classes.find(db, "4A"))
    bring(db, other)
    assert states(db) == [("4A", 1, True)]


def test_classes_that_all_move_up_take_each_others_names(db, other):
    four, five, six = (roster.make_class(other, f"{year}A", [f"Kid {year}"]) for year in (4, 5, 6))
    bring(db, other)
    years.finish(other, six)
    years.move_up(other, five, "6A")
    years.move_up(other, four, "5A")
    roster.make_class(other, "4A", NEW)
    bring(db, other)
    assert states(db) == states(other)
    assert [each.label for each in classes.current(db)] == ["5A", "6A", "4A"]


def test_a_restore_asks_about_a_child_who_only_looks_like_one_of_ours(db, other, dicebox):
    roster.make_class(db, "4A", [*OLD, "Ida M. Ivy", "Jonathan Juniper", "Kit Kale"])
    roster.make_class(other, "4A", [*OLD, "Ivy, Ida", "Jon Juniper", "Kim Kale"])
    backup.write(other, FILE)
    before = listed(db)
    assert '--match "Jon Juniper=5"' in dicebox("restore", FILE, "--dry-run")
    assert "Kim Kale=new" in dicebox("restore", FILE, "--match", "Jon Juniper=5", fails=True)
    assert "no question" in dicebox("restore", FILE, "--match", "Nobody=5", fails=True)
    assert listed(db) == before
    dicebox("restore", FILE, "--match", "Jon Juniper=5", "--match", "Kim Kale=new")
    dicebox("restore", FILE)
    assert listed(db) == [*before, "Kim Kale"]


def test_a_merge_with_nobody_to_ask_keeps_a_lookalike_apart(db, other):
    roster.make_class(db, "4A", [*OLD, "Ida M. Ivy", "Jonathan Juniper"])
    roster.make_class(other, "4A", [*OLD, "Ivy, Ida", "Jon Juniper"])
    backup.write(other, FILE)
    assert "Jon Juniper (like Jonathan Juniper)" in " ".join(
        backup.restore(db, FILE, choices=backup.Choices(is_own=True)).notes
    )
    assert listed(db) == [*OLD, "Ida M. Ivy", "Jonathan Juniper", "Jon Juniper"]
