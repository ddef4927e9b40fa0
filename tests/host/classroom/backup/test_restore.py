"""Writing a backup and restoring it, on a new laptop or on one that has games of its own."""

from pathlib import Path

import pytest

from dicebox import exports
from dicebox.classroom import backup, classes, edits, erase, roster, sessions
from dicebox.common.errors import Problem
from dicebox.store.database import open_store
from tests.support import school
from tests.support.school import DAY, FIRST_DAY, Box
from tests.support.sqlite_cost import steps_of
from tests.support.teacher import correct

FILE = Path("backup.sqlite")


def play(box, pupil, *laptops):
    session = box.start("division", [pupil])
    box.turn("256", "56/2", "28")
    for laptop in laptops:
        box.sync(laptop)
    return session


def bring(db, other):
    """Also checks that doing it twice changes nothing."""
    backup.write(other, FILE)
    restored = backup.restore(db, FILE)
    once = list(db.iterdump())
    assert "no new" in backup.restore(db, FILE).summary()
    assert list(db.iterdump()) == once
    return restored


def who(db, session):
    found = sessions.get(db, session)
    return found.school_class and found.school_class.name, found.players[0].name


def test_a_new_laptop_gets_everything(db, other):
    school.build(other, turns=300)
    correct(other, "leave_out", sessions.select(other)[0].id)
    restored = bring(db, other)
    assert ([*restored.added.values()][1:], restored.notes, restored.advice) == ([1, 24, 1], [], [])
    assert exports.to_bytes(db, ".csv", turns=True) == exports.to_bytes(other, ".csv", turns=True)


def test_one_box_on_two_laptops_is_not_doubled_and_is_dated_by_both(db, other):
    box = Box()
    play(box, 1)
    box.sync(other, FIRST_DAY)
    box.sync(other, FIRST_DAY + DAY)
    box.sync(db, FIRST_DAY + DAY // 2)
    play(box, 1)
    box.sync(db, FIRST_DAY + 5 * DAY)
    assert bring(db, other).added["game"] == 0
    spans = [(session.not_before, session.not_after) for session in sessions.select(db)]
    assert spans == [(None, FIRST_DAY), (FIRST_DAY + DAY, FIRST_DAY + 5 * DAY)]


@pytest.mark.parametrize(("name", "here"), [("4B", "4B"), ("4A", "4A (2)")])
def test_two_classes_with_one_number_are_kept_apart(db, other, name, here):
    roster.make_class(db, "4A", ["Ana"])
    roster.make_class(other, name, ["Ben"])
    box = Box("c00000000002")
    ours, theirs = play(Box(), 1, db), play(box, 1, other)
    assert "is now class 2" in " ".join(bring(db, other).notes)
    assert (who(db, ours), who(db, theirs)) == (("4A", "Ana"), (here, "Ben"))
    later = play(box, 1, other)
    bring(db, other)
    assert who(db, later) == (here, "Ben")
    bring(other, db)
    assert (who(other, ours)[1], who(other, theirs)) == ("Ana", (name, "Ben"))


def test_one_class_numbered_differently_on_each_laptop(db, other):
    made = roster.make_class(db, "4A", ["Ana", "Ben", "Cy"])
    roster.make_class(other, "4A", ["Ben", "Ana", "Di"])
    box = Box()
    games = [play(box, number, other) for number in (1, 2, 3)]
    assert "Di is now 4" in " ".join(bring(db, other).notes)
    assert [who(db, game)[1] for game in games] == ["Ben", "Ana", "Di"]
    assert [pupil.name for pupil in classes.pupils(db, made)] == ["Ana", "Ben", "Cy", "Di"]


def test_a_game_that_each_laptop_gives_to_another_child_is_reported(db, other):
    roster.make_class(db, "4A", ["Ana"])
    roster.make_class(other, "4B", ["Ben"])
    game = play(Box(), 1, db, other)
    assert "disagree on who played 1 game" in bring(db, other).notes[-1]
    assert who(db, game) == ("4A", "Ana")


def test_games_with_no_class_list_are_not_adopted(db, other):
    roster.make_class(db, "4A", ["Ana"])
    play(Box(), 1, other)
    assert "1 game waits" in bring(db, other).advice[0].cause
    assert sessions.select(db)[0].school_class is None


def test_corrections_and_their_undoing_travel(db, other):
    roster.make_class(db, "4A", ["Ana", "Ben"])
    made = roster.make_class(other, "4A", ["Ana", "Ben"])
    game = play(Box(), 1, db, other)
    edit = correct(other, "give", game, 0, classes.find_pupil(other, made, "Ben"))
    assert bring(db, other).disputes == []
    assert who(db, game) == ("4A", "Ben")
    edits.undo(other, edit)
    bring(db, other)
    assert who(db, game) == ("4A", "Ana")


def test_an_old_backup_brings_no_erased_name_back(db, other):
    made = roster.make_class(other, "4A", ["Quillon", "Vex"])
    box = Box()
    play(box, 1, other)
    bring(db, other)
    erase.erase_pupil(db, classes.find_pupil(db, made, 1))
    bring(db, other)
    assert "Quillon" not in "".join(db.iterdump())
    erase.erase_class(db, made)
    roster.make_class(db, "5B", ["Ana"])
    later = play(box, 1, other)
    bring(db, other)
    assert "Vex" not in "".join(db.iterdump())
    assert who(db, later) == (None, "Pupil 1")


def test_a_whole_record_mends_a_damaged_one(db, other):
    box = Box()
    game = play(box, 1, other)
    box.log[-3] ^= 1
    box.sync(db)
    bring(db, other)
    assert sessions.get(db, game).players[0].total == 38


def test_copied_boxes_that_each_laptop_met_alone_keep_their_games_and_corrections(db, other):
    roster.make_class(db, "4A", ["Ana", "Ben", "Cy"])
    made = roster.make_class(other, "4A", ["Ana", "Ben", "Cy"])
    first, second = Box(), Box()
    for box, pupil, laptop in ((first, 1, db), (second, 2, other)):
        play(box, 3)
        game = play(box, pupil, laptop)
    correct(other, "give", game, 0, classes.find_pupil(other, made, "Cy"))
    assert bring(db, other).added["game"] == 1
    bring(other, db)
    for laptop in (db, other):
        assert sorted(each.players[0].name for each in sessions.select(laptop)) == ["Ana", "Cy", "Cy"]
        assert (first.sync(laptop).tally.turns, second.sync(laptop).tally.turns) == (0, 0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("UPDATE boxes SET simulated = 1", "simulated"),
        ("PRAGMA user_version = 999", "newer dicebox"),
        ("PRAGMA application_id = 0", "not a backup"),
        ("DROP TABLE edits", "damaged"),
    ],
)
def test_backups_that_must_not_be_restored(db, other, change, cause):
    play(Box(), 1, other)
    other.execute(change)
    backup.write(other, FILE)
    saved = FILE.read_bytes()
    with pytest.raises(Problem, match=cause):
        backup.restore(db, FILE)
    assert (sessions.select(db), FILE.read_bytes()) == ([], saved)


def test_by_command(dicebox):
    assert "Saved a backup" in dicebox("backup", "my #1 backup%.sqlite")
    assert "no new" in dicebox("restore", "my #1 backup%.sqlite")
    assert "another name" in dicebox("backup", "home/dicebox.sqlite", fails=True)
    assert "Cannot write" in dicebox("backup", "missing/backup.sqlite", fails=True)
    assert "Cannot read" in dicebox("restore", "missing.sqlite", fails=True)
    FILE.write_bytes(Path("home/dicebox.sqlite").read_bytes()[:5000])
    assert "damaged" in dicebox("restore", FILE, fails=True)


def test_a_restore_that_must_renumber_a_class_grows_with_its_games(tmp_path):
    def cost(turns):
        with open_store(tmp_path / f"a{turns}") as db, open_store(tmp_path / f"b{turns}") as other:
            roster.make_class(db, "5B", ["Zed"])
            school.build(other, turns, weeks=2)
            backup.write(other, tmp_path / "backup", force=True)
            return steps_of(db, lambda: backup.restore(db, tmp_path / "backup"))

    assert cost(4000) < 5 * cost(1000)
