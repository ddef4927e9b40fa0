"""A pupil's name stays out of labels, and an erase finds it in other classes."""

import io
import re

import pytest

from dicebox.classroom import classes, enrolment, erase, roster, years
from dicebox.store import labels
from dicebox.store.migrations import to_7
from dicebox.sync import class_cards
from tests.support.wired_box import WiredBox

NAMES = ["Alexandra Okafor", "Zoë Li", "Bo A", "Ana de la Cruz"]


def shown(db, name):
    """The label, which must be the same on a box and on a class card."""
    school_class = classes.find(db, name)
    (box := WiredBox()).plug_into(db)
    assert school_class.label in [each.label for each in box.held()]
    assert class_cards.make(db, school_class, {}).listed.label == school_class.label
    return school_class.label


def names(db, name):
    return [pupil.name for pupil in classes.pupils(db, classes.find(db, name), leavers=True)]


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("4 A", "4 A"),
        ("Lions", "Lions"),
        ("Clase de la mar", "Clase de la mar"),
        ("4A Okafor", "4A"),
        ("Zoë's group", "Class 1"),
        ("ZOES GRUPPE", "Class 1"),
        ("TeamZoe", "Class 1"),
        ("4b-zoe", "Class 1"),
        ("okafortwins", "Class 1"),
        ("Alexandra and friends on Mondays", "Class 1"),
    ],
)
def test_the_label_that_we_make_has_no_pupils_name(db, name, label):
    made = roster.make_class(db, name, NAMES)
    assert shown(db, name) == label
    years.move_up(db, years.move_up(db, made, "Owls"), name)
    assert shown(db, name) == label


def test_nor_does_the_word_that_tells_two_labels_apart(db):
    roster.make_class(db, "4A", NAMES)
    names = "Apple Birch Cedar Daisy Elm Fern Grape Holly Ivy Maple Oak Pine"
    assert roster.make_class(db, "4 A", names.split()).label == "4 A No 2"


def test_a_stored_label_loses_a_name_in_an_upgrade_unless_she_typed_it(db):
    roster.make_class(db, "Zoë's group", NAMES)
    labels.choose(db, roster.make_class(db, "4B", NAMES).id, "Okafor")
    db.execute("UPDATE classes SET label = name WHERE number = 1")
    to_7.run(db)
    assert (shown(db, "1"), shown(db, "2")) == ("Class 1", "Okafor")


@pytest.mark.parametrize("is_typed", [False, True])
def test_an_erased_name_never_comes_back_in_the_label(db, dicebox, is_typed):
    made = roster.make_class(db, "Zoë's group", NAMES)
    if is_typed:
        labels.choose(db, made.id, "Team Zoë")
    said = dicebox("erase", "--class", "1", "--pupil", "Zoë Li", "--yes")
    assert "is still called" in said and ('"Class 1" takes its place' in said) == is_typed
    to_7.run(db)
    years.move_up(db, made, "Zoë's old group")
    assert shown(db, "1") == "Class 1"


def test_a_command_tells_her_of_a_name_in_the_label_and_leaves_it_to_her(db, dicebox, tmp_path):
    roster.make_class(db, "Willow", NAMES)
    assert "pupil's name" not in dicebox("roster", "add", "Cy Moss", "--class", "1")
    assert "pupil's name (Willow Ng)" in dicebox("roster", "add", "Willow Ng", "--class", "1")
    assert shown(db, "1") == "Willow"
    assert "pupil's name (Zoë Li)" in dicebox("roster", "label", "Team Zoe", "--class", "1")
    assert shown(db, "1") == "Team Zoe"
    (tmp_path / "list.txt").write_text("Dee Dale\nEli Elm\n")
    assert "pupil's name (Eli Elm)" in dicebox(
        "roster", "import", "list.txt", "--class", "4B", "--label", "Eli"
    )


def test_the_page_asks_before_it_saves_a_label_with_a_name(teacher, db):
    made = roster.make_class(db, "4A", NAMES)
    assert "Yes, use “Team Zoe”" in teacher.send("/classes/1/label", id=made.id, label="Team Zoe").words
    assert shown(db, "4A") == "4A"
    teacher.send("/classes/1/label", id=made.id, label="Team Zoe", confirmed="yes")
    assert shown(db, "4A") == "Team Zoe"


def test_the_page_offers_another_label_when_a_newcomer_has_the_classs_name(teacher, db):
    made = roster.make_class(db, "Willow", NAMES)
    assert "pupil's name" not in teacher.visit("/classes/1").words
    seen = teacher.send("/classes/1/add-pupil", id=made.id, name="Willow Ng").words
    assert "Change it to “Class 1”" in seen and "Keep it" in seen
    assert (
        "Keep it" not in teacher.send("/classes/1/label", id=made.id, label="Willow", confirmed="yes").words
    )
    to_7.run(db)
    assert shown(db, "Willow") == "Willow"


@pytest.fixture
def two_years(db):
    years.finish(db, roster.make_class(db, "3A", ["Quill, Zebedee J.", "Zebedee Moss", "Cy Cedar"]))
    return roster.make_class(db, "4A", ["Zebedee Quill", "Dee Dale"])


def test_namesakes_are_found_however_a_list_wrote_them(db, two_years):
    club = roster.make_class(db, "Club", ["ZEBEDEE", "Dee Quill"])
    enrolment.set_listed(db, classes.pupils(db, club)[0], False)
    found = erase.namesakes(db, classes.pupils(db, two_years)[:1])
    assert [other.pupil.name for other in found] == ["ZEBEDEE", "Quill, Zebedee J."]


@pytest.mark.parametrize(
    ("flags", "typed", "is_erased"),
    [
        ("--pupil 1", "y\ny\n", True),
        ("--pupil 1", "y\nn\n", False),
        ("--pupil 1 --yes", "y\n", False),
        ("", "y\n", False),
    ],
)
def test_the_command_offers_to_erase_last_years_name(
    db, two_years, dicebox, monkeypatch, flags, typed, is_erased
):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    said = dicebox("erase", "--class", "4A", *flags.split())
    assert names(db, "3A") == [None if is_erased else "Quill, Zebedee J.", "Zebedee Moss", "Cy Cedar"]
    assert ('dicebox erase --class "3A" --pupil 1' in said) != is_erased


@pytest.mark.parametrize("action", ["erase-pupil", "erase"])
@pytest.mark.parametrize("ticks", [True, False])
def test_the_page_offers_to_erase_last_years_name(teacher, db, two_years, action, ticks):
    form = {"id": two_years.id, "pupil": 1}
    offered = re.findall('name="also" value="(.*?)"', teacher.send(f"/classes/1/{action}", **form).text)
    assert len(offered) == 1
    seen = teacher.send(f"/classes/1/{action}", **form, confirmed="yes", also=offered if ticks else []).words
    assert ("still in 3A" in seen) != ticks
    assert (b"Quill" in (db.home / "dicebox.sqlite").read_bytes()) != ticks


def test_an_erased_name_that_was_typed_as_a_label_leaves_the_note_of_what_a_box_holds(db, wired_box):
    made = roster.make_class(db, "4A", ["Quillon Vex", "Ana Ash"])
    labels.choose(db, made.id, "Quillon")
    wired_box.plug_into(db)
    erase.erase_pupil(db, classes.pupils(db, made)[0])
    assert b"Quillon" not in (db.home / "dicebox.sqlite").read_bytes()
