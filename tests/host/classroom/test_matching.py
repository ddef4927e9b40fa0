"""Who a row is: what is certain, what is asked, and how the answer is remembered."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox.classroom import backup, classes, erase, roster
from dicebox.classroom.classes import Pupil
from dicebox.classroom.matching import match
from dicebox.common.errors import Problem
from dicebox.exports import gradebook
from dicebox.sheets import class_list
from dicebox.sheets.entry import Entry

STAYING = "Ana Ash\nBen Birch\n"
WITH_IDS = "ID,Name\n11,Ana Ash\n12,Ben Birch\n"
LONG_IDS = "ID,Name\n70011,Ana Ash\n70012,Ben Birch\n"
MAIL = "Email,Name\na@x.org,Ana Ash\nb@x.org,Ben Birch\n"
NUMBERED = "1. Ana Ash\n2. Ben Birch\n"


def save(db, text, *matches):
    listed = class_list.read(text, wanted=class_list.Wanted(as_shown=True))
    return roster.save(db, listed, "4A", None, roster.Answers(matches=matches))


def numbers(db, text, **options):
    """The number of the pupil whom a gradebook's each row is matched to."""
    marks = gradebook.fill(db, text.encode(), classes.find(db, "4A"), **options).marks
    return [mark.pupil and mark.pupil.number for mark in marks]


@pytest.mark.parametrize(
    ("staying", "before", "after"),
    [
        (STAYING, "Łucja Øre", "ORE, Lucja"),
        (STAYING, "Cy Cedar", "Cedar, Cy J."),
        (STAYING, "Cy James Cedar", "Cy J Cedar"),
        (STAYING, "Cy Cedar", "Cedar, Cy, Jr."),
        (STAYING, "CEDAR Cy James", "Cy Cedar"),
        (STAYING, "Cedar, Cyrus M. (Cy)", "Cy Cedar"),
        (STAYING, "Cy O'Cedar", "Cy OCedar"),
        (WITH_IDS, "13,Cy Cedar", "13,Cyrus Cedar"),
        (WITH_IDS, "13,Cy Cedar", "13,Cy Oak"),
        (LONG_IDS, "70013,Bob Cedar", "70013,Robert Cedar"),
    ],
)
def test_the_same_child_needs_no_question(db, staying, before, after):
    save(db, staying + before)
    assert numbers(db, staying + after) == [1, 2, 3]
    assert save(db, staying + after).pupils[-1].number == 3


@pytest.mark.parametrize("answer", ["3", "new"])
@pytest.mark.parametrize(
    ("staying", "before", "after", "name"),
    [
        (NUMBERED, "3. Mia Chen", "3. Mia Chan", "Mia Chan"),
        (NUMBERED, "3. Sam Lee", "6. Sam Lee", "Sam Lee"),
        (STAYING, "Cy Cedar", "Cyrus Cedar", "Cyrus Cedar"),
        (STAYING, "Bill Cedar", "William Cedar", "william cedar"),
        (STAYING, "Cy", "Cy Cedar", "Cy Cedar"),
        (STAYING, "Cy A. Cedar", "Cy B. Cedar", "row 3"),
        (STAYING, "Cy Cedar Sr.", "Cy Cedar Jr.", "row 3"),
        (STAYING, "Jean Cedar", "Jean-Luc Cedar", "Cedar, Jean-Luc"),
        (STAYING, "James Thomas", "Thomas James", "Thomas James"),
        (WITH_IDS, "13,Sam Lee", "14,Sam Lee", "14"),
        (WITH_IDS, "13,Cy Cedar", "13,Dee Cedar", "Dee Cedar"),
        (LONG_IDS, "70013,Cy Cedar", "70013,Dee Dale", "Dee Dale"),
        (MAIL, "home@x.org,Cy Cedar", "home@x.org,Dee Cedar", "Dee Cedar"),
    ],
)
def test_a_lookalike_is_asked_about_once(db, staying, before, after, name, answer):
    first = save(db, staying + before)
    assert numbers(db, staying + after) == [1, 2, None]
    with pytest.raises(roster.Unanswered, match=r"number 3.*--match"):
        save(db, staying + after)
    assert classes.pupils(db, first.school_class) == first.pupils
    second = save(db, staying + after, f"{name}={answer}")
    assert (second.pupils[-1].number == 3, len(second.leavers)) == (answer == "3", answer == "new")
    assert save(db, staying + after).pupils == second.pupils


@pytest.mark.parametrize(
    ("staying", "before", "after"),
    [
        (STAYING, "Cy Cedar", "Dee Dale"),
        (WITH_IDS, "13,Cy Cedar", "13,Dee Dale"),
        ("Ana\nBen\n", "Tom", "Tim"),
    ],
)
def test_a_newcomer_who_is_nothing_like_the_leaver_is_new(db, staying, before, after):
    save(db, staying + before)
    assert [pupil.number for pupil in save(db, staying + after).newcomers] == [4]


def test_a_leaver_comes_back_by_a_whole_name_but_not_by_a_first_name(db):
    save(db, STAYING + "Sam\nCy Cedar")
    save(db, STAYING)
    assert save(db, STAYING + "Cy Cedar").pupils[-1].number == 4
    with pytest.raises(roster.Unanswered, match="has left"):
        save(db, STAYING + "Sam")
    assert save(db, STAYING + "3. Sam").pupils[-1].number == 3


@pytest.mark.parametrize("matches", [["903=new", "904=3"], ["Sam Lee=new", "Sam Lee=3"], ["row 5=Sam Lee"]])
def test_a_new_namesake_who_is_listed_first_takes_nothing(db, matches):
    save(db, STAYING + "Sam Lee")
    register = "No,ID,Name\n1,901,Ana Ash\n2,902,Ben Birch\n3,903,Sam Lee\n4,904,Sam Lee"
    with pytest.raises(roster.Unanswered, match=r"(?s)id 903.*id 904"):
        save(db, register)
    assert [pupil.number for pupil in save(db, register, *matches).pupils] == [1, 2, 4, 3]
    assert numbers(db, register) == [1, 2, 4, 3]


def test_when_one_of_three_namesakes_leaves_a_number_settles_only_its_own_row(db):
    save(db, STAYING + "Sam Lee\nSam Lee\nSam Lee")
    with pytest.raises(roster.Unanswered, match="row 4"):
        save(db, STAYING + "5. Sam Lee\nSam Lee")


def test_a_name_that_fits_two_children_is_neither(db):
    save(db, STAYING + "Sam A. Lee\nSam B. Lee")
    assert numbers(db, STAYING + "Sam Lee") == [1, 2, None]


@pytest.mark.parametrize("third", ["Eve Elm", "Ana Elm", "Eve Ash", "Cy Cedar"])
def test_another_classs_gradebook_with_the_same_ids_gets_no_marks(db, third):
    save(db, "ID,Name\n1,Kit Kale\n2,Ben Birch\n3,Ana Ash\n4,Cy Cedar")
    with pytest.raises(gradebook.NobodyMatched, match="--match"):
        numbers(db, f"ID,Name\n1,Dee Dale\n2,Fay Fir\n3,{third}\n4,Gus Gorse")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["Sam Lee"], "does not say who"),
        (["Nobody Here=1"], "has no pupil"),
        (["Ana Ash=9"], "has no pupil"),
        (["Sam Lee=3"], "is on 2 rows"),
        (["row 3=3", "row 4=3"], "2 rows are matched to one pupil"),
    ],
)
def test_an_answer_that_cannot_be_followed_is_refused(db, flags, cause):
    save(db, STAYING + "Sam Lee")
    with pytest.raises(Problem, match=cause):
        save(db, STAYING + "Sam Lee\nSam Lee", *flags)


def test_a_gradebook_matches_the_legal_or_the_preferred_name(db):
    save(db, "First name,Last name,Preferred name\nElizabeth,Ash,Betty\nBen,Birch,")
    assert numbers(db, "Ben Birch\nAsh, Elizabeth") == numbers(db, "Ben Birch\nBetty Ash") == [2, 1]


def test_a_gradebooks_matches_are_remembered_restored_and_erased(db, other, dicebox):
    made = save(db, STAYING + "Cy Cedar\nDee Dale").school_class
    text = "Name\nAna Ash\nCyrus Cedar\nQuillon Vex\nZed Stranger\n"
    Path("in.csv").write_text(text)
    command = ("gradebook", "in.csv", "--class", "4A", "--out", "out.csv")
    said = dicebox(*command)
    assert '--match "Cyrus Cedar=3"' in said and '--match "Quillon Vex=' in said
    dicebox(*command, "--match", "Cyrus Cedar=3", "--match", "Quillon Vex=2", "--match", "Zed Stranger=1")
    dicebox(*command, "--match", "Quillon Vex=Dee Dale", "--match", "Zed Stranger=new")
    backup.write(db, Path("backup.sqlite"))
    backup.restore(other, Path("backup.sqlite"))
    assert numbers(db, text) == numbers(other, text) == [1, 3, 4, None]
    erase.erase_pupil(db, classes.find_pupil(db, made, 4))
    backup.restore(db, Path("backup.sqlite"))
    on_disk = Path("home/dicebox.sqlite").read_bytes()
    assert (b"Cyrus" in on_disk, b"Quillon" in on_disk, b"Stranger" in on_disk) == (True, False, False)


def test_a_gradebooks_match_outranks_a_name_there_but_not_in_a_class_list(db, dicebox):
    save(db, STAYING + "Sam Lee")
    text = STAYING + "Sam Lee\nSamuel Lee\n"
    Path("in.csv").write_text(text)
    dicebox("gradebook", "in.csv", "--class", "4A", "--out", "out.csv", "--match", "Samuel Lee=3")
    assert numbers(db, text) == [1, 2, None, 3]
    assert [pupil.number for pupil in save(db, text).pupils] == [1, 2, 3, 4]


def test_namesakes_are_remembered_by_another_systems_ids(db, dicebox):
    save(db, WITH_IDS + "13,Sam Lee\n14,Sam Lee")
    text = "ID,Name\n904,Sam Lee\n903,Sam Lee\n901,Ana Ash\n902,Ben Birch\n"
    assert numbers(db, text) == [None, None, 1, 2]
    Path("in.csv").write_text(text)
    dicebox(
        "gradebook", "in.csv", "--class", "4A", "--out", "out.csv", "--match", "903=3", "--match", "904=4"
    )
    assert numbers(db, text) == [4, 3, 1, 2]


def test_namesakes_with_no_ids_are_remembered_while_the_order_stays(db, dicebox):
    text = "Sam Lee\nAna Ash\nSam Lee\nBen Birch\n"
    save(db, text)
    Path("in.csv").write_text(text)
    answers = ("--match", "Sam Lee=3", "--match", "Sam Lee=1")
    dicebox("gradebook", "in.csv", "--class", "4A", "--out", "out.csv", *answers)
    assert numbers(db, text) == [3, 2, 1, 4]
    assert numbers(db, "Sam Lee\nBen Birch\nSam Lee\nAna Ash") == [None, 4, None, 2]
    assert numbers(db, STAYING + "Sam Lee") == [2, 4, None]
    with pytest.raises(roster.Unanswered):
        save(db, STAYING + "Sam Lee")


def test_another_assignments_row_is_skipped_even_if_no_name_repeats(db):
    save(db, STAYING)
    assert numbers(db, "Name,Test,Score\nAna Ash,Quiz 1,5\nBen Birch,Dice Division,", into="Score") == [2]


def test_short_ids_are_not_borne_out_by_half_a_name(db):
    save(db, "ID,Name\n1,Ana Ash\n2,Ben Birch\n3,Bo Li")
    with pytest.raises(gradebook.NobodyMatched):
        numbers(db, "ID,Name\n1,Zed Yew\n2,Ben Quill\n3,Hal Li")


@pytest.mark.parametrize(("name", "is_ready"), [("Samuel Lee", True), ("Pam Lee", False)])
def test_a_name_that_differs_by_a_letter_has_no_likely_answer(db, name, is_ready):
    sam = save(db, NUMBERED + "3. Sam Lee").pupils[-1]
    (question,) = roster.preview(db, class_list.read(f"{NUMBERED}3. {name}"), "4A").questions
    assert question.likely == (sam.id if is_ready else "")


NAMES = st.lists(
    st.sampled_from(["Sam Lee", "Lee, Sam", "Sam J Lee", "Sam", "Ana Ash", "Anna Ash"]), max_size=6
)


@given(NAMES, NAMES, st.randoms())
def test_the_order_of_the_rows_decides_nothing(ours, theirs, random):
    pupils = [Pupil(str(at), "class", at + 1, name) for at, name in enumerate(ours)]
    entries = [Entry(name, row=at) for at, name in enumerate(theirs)]
    matched = match(entries, pupils).pupils
    assert len(set(matched.values())) == len(matched)
    assert match(random.sample(entries, len(entries)), random.sample(pupils, len(pupils))).pupils == matched
