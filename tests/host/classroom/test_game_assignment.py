"""Which pupils a game is assigned to when the class list or the school year changes."""

import json
import time
from pathlib import Path

import pytest

from dicebox.classroom import classes, edits, erase, roster, sessions, waiting, years
from dicebox.common.errors import Problem
from dicebox.sheets import class_list
from tests.support.class_changes import NEW, OLD, listed
from tests.support.command import read_csv
from tests.support.school import DAY
from tests.support.teacher import names, settle


def test_one_class_that_plays_first_is_asked_nothing(db, dicebox, wired_box):
    first = wired_box.one_turn([1])
    wired_box.plug_into(db)
    assert "wait" not in dicebox("export", "scores.csv")
    roster.make_class(db, "4A", OLD)
    second = wired_box.one_turn([2])
    wired_box.plug_into(db)
    third = wired_box.one_turn([3], label="4A")
    wired_box.plug_into(db)
    assert [names(db, key)[0] for key in (first, second, third)] == OLD


@pytest.mark.parametrize("end", [erase.erase_class, years.finish])
def test_julys_games_wait_and_septembers_do_not(db, dicebox, wired_box, end):
    old = roster.make_class(db, "4A", OLD)
    wired_box.plug_into(db)
    july = wired_box.one_turn([1], label="4A")
    end(db, old)
    roster.make_class(db, "4A", NEW)
    wired_box.plug_into(db)
    september = wired_box.one_turn([1], label="4A")
    wired_box.plug_into(db)
    assert (names(db, july), names(db, september)) == (["Pupil 1"], ["Dee Dale"])
    assert "1 game waits" in dicebox("export", "scores.csv")
    assert [(row["class"], row["player"]) for row in read_csv("scores.csv")] == [
        ("", "Pupil 1"),
        ("4A", "Dee Dale"),
    ]
    (batch,) = json.loads(dicebox("waiting", "--json"))["batches"]
    assert "1 game went to nobody" in dicebox("settle", batch["batch"], "--nobody")
    assert "No game is waiting" in dicebox("waiting")


def test_a_box_that_has_not_heard_of_the_new_class_gives_the_old_one_nothing(laptop, db, wired_box):
    roster.make_class(db, "4A", OLD)
    wired_box.plug_into(db)
    laptop.says = time.time() + 360 * DAY
    new = roster.make_class(db, "New 4A", NEW)
    game = wired_box.one_turn([2], label="4A")
    wired_box.plug_into(db)
    assert names(db, game) == ["Pupil 2"]
    edit = settle(db, new)
    assert names(db, game) == ["Eli Elm"]
    edits.undo(db, edit)
    assert len(waiting.games(db)) == 1


def test_a_newcomer_inherits_no_games_unasked(db, dicebox, wired_box):
    roster.make_class(db, "4A", OLD)
    game = wired_box.one_turn([4])
    wired_box.plug_into(db)
    assert "Dee Dale is number 4" in dicebox("roster", "add", "Dee Dale", "--class", "4A")
    assert names(db, game) == ["Pupil 4"]
    assert "pupil 4 of 4A" in dicebox("waiting")
    dicebox("settle", "--all", "--class", "4A", "--pupil", "Dee Dale")
    assert names(db, game) == ["Dee Dale"]


def test_a_list_of_strangers_asks_whether_it_is_a_new_year(db, dicebox, wired_box):
    roster.make_class(db, "4A", OLD)
    game = wired_box.one_turn([1])
    wired_box.plug_into(db)
    Path("new.txt").write_text("\n".join(NEW))
    command = ("roster", "import", "new.txt", "--class", "4A")
    assert "--new-year" in dicebox(*command, fails=True)
    assert listed(db) == OLD
    assert "4A is class number 1" in (said := dicebox(*command, "--new-year")) and "1  Dee Dale" in said
    finished = sessions.get(db, game).school_class
    assert (finished.is_finished, finished.box_number, names(db, game)) == (True, 1, ["Ana Ash"])
    assert "class number 2" in dicebox("roster", "move-up", "--class", finished.name, "--to", "5A")
    assert listed(db, "5A") == OLD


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


def test_a_class_can_be_reopened_after_another_has_taken_its_number_and_label(db, dicebox, wired_box):
    years.finish(db, roster.make_class(db, "4A", OLD))
    roster.make_class(db, "4 A", NEW)
    game = wired_box.one_turn([1])
    assert "class number 2" in dicebox("roster", "reopen", "--class", "4A")
    wired_box.plug_into(db)
    assert [each.label.startswith("4A ") for each in classes.current(db)] == [False, True]
    assert [each.id for each in waiting.games(db)] == [game]


def test_the_likeliest_class_is_offered_first(db, wired_box):
    def first_offer():
        wired_box.plug_into(db)
        (batch,) = waiting.batches(db)
        offer = waiting.candidates(db, batch)[0]
        settle(db, None)
        return offer.name

    made = [
        roster.make_class(db, name, pupils) for name, pupils in (("A", OLD), ("B", OLD + NEW), ("C", NEW))
    ]
    wired_box.plug_into(db)
    wired_box.one_turn([5], number=9)
    assert first_offer() == "B"  # only B has a pupil 5
    wired_box.one_turn([1], label="C")
    years.finish(db, made[2])
    assert first_offer() == "C"
