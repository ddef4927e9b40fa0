"""A pupil's home language stays with the pupil, on the laptop and in its backups, until they are erased."""

import pytest

from dicebox.classroom import backup, classes, erase, roster, years
from dicebox.sync import class_cards

NAMES = ["Ana Ash", "Bo Birch", "Cy Cedar"]


def pupils(db):
    return classes.pupils(db, classes.all_classes(db)[0], leavers=True)


def homes(db):
    return [pupil.language for pupil in pupils(db)]


def choose(db, number, code):
    classes.set_languages(db, {pupils(db)[number - 1]: code})


@pytest.fixture
def restore(tmp_path):
    def run(source, into):
        backup.write(source, tmp_path / "backup.sqlite")
        backup.restore(into, tmp_path / "backup.sqlite")

    return run


@pytest.fixture
def four_a(db):
    made = roster.make_class(db, "4A", NAMES)
    choose(db, 2, "es")
    return made


def test_the_teacher_sets_a_whole_class_with_one_save(page, db, four_a):
    page.goto("/print/parents/1")
    page.get_by_role("link", name="Set home languages").click()
    for pupil, name in (("1. Ana Ash", "Español"), ("2. Bo Birch", "Not set"), ("3. Cy Cedar", "English")):
        page.get_by_role("radiogroup", name=pupil).get_by_label(name).check()
    page.get_by_role("button", name="Save the home languages").click()
    page.get_by_text("Saved.").wait_for()
    assert homes(db) == ["es", None, "en"]


def test_an_unknown_language_changes_nothing(teacher, db, four_a):
    assert 'no language "xx"' in teacher.send("/classes/1/languages", language_1="es", language_2="xx").words
    assert homes(db) == [None, "es", None]


def test_it_survives_a_new_list_leaving_and_moving_up(db, four_a):
    roster.make_class(db, "4A", [NAMES[0], NAMES[2]])
    roster.make_class(db, "4A", ["Dee Date", *reversed(NAMES)])
    classes.rename_pupil(db, pupils(db)[1], "Bo Beech")
    years.move_up(db, four_a, "5A")
    assert homes(db) == [None, "es", None, None]


def test_a_restore_takes_each_pupils_later_choice(db, other, four_a, restore):
    restore(db, other)
    assert homes(other) == [None, "es", None]
    choose(other, 1, "en")
    choose(other, 2, None)
    choose(db, 1, "es")
    choose(db, 2, "es")  # saved again, but not changed
    restore(other, db)
    restore(db, other)
    assert homes(db) == homes(other) == ["es", None, None]


def test_it_comes_from_a_colleague_who_made_her_own_list(db, other, four_a, restore):
    roster.make_class(other, "4A", NAMES)
    restore(db, other)
    assert homes(other) == [None, "es", None]


@pytest.mark.parametrize("whole_class", [False, True])
def test_it_goes_with_the_name_and_no_backup_brings_it_back(db, other, four_a, restore, whole_class):
    restore(db, other)
    roster.make_class(other, "4A", [*NAMES, "Dee Date"])
    if whole_class:
        choose(other, 4, "es")
    bo = pupils(db)[1]
    erase.erase_class(db, four_a) if whole_class else erase.erase_pupil(db, bo)
    classes.set_languages(db, {bo: "es"})  # from a tab that was still open
    restore(other, db)
    assert db.value("SELECT count(*) FROM pupils WHERE language IS NOT NULL OR language_at") == 0


def test_no_box_or_card_hears_of_it(db, four_a, wired_box):
    def told():
        wired_box.plug_into(db)
        card = class_cards.make(db, four_a, {})
        return (
            [each.line() for each in wired_box.held()],
            card.listed.line(),
            card.steps.encode(),
            card.settings,
        )

    before = told()
    choose(db, 1, "es")
    choose(db, 2, None)
    assert told() == before
