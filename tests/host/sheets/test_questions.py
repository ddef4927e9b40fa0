"""Which rows of a list are pupils: what is asked, what is only offered, and how the command answers."""

import json
from pathlib import Path

import pytest

from dicebox.sheets import class_list

FOUR = ["Ida Ivy", "Jon Juniper", "Kit Kale", "Lou Lime"]


def table(heading, *values):
    return "\n".join([f"Name,{heading}", *map(",".join, zip(FOUR, values, strict=True))])


@pytest.fixture
def load(attempt):
    """Imports the text. Gives the names that are then saved, or None, and all that was said."""

    def run(text, *flags):
        Path("list.csv").write_text(text, encoding="utf-8")
        is_saved, said = attempt("roster", "import", "list.csv", "--class", "4A", *flags)
        exists, listed = attempt("roster", "list", "--class", "4A", "--json")
        assert exists == is_saved
        return [pupil["name"] for pupil in json.loads(listed)["pupils"]] if exists else None, said

    return run


CLASSES = ("4A", "4a", "4B", "4B")
LOG = "Name,Joined\nIda Ivy,9:01\nIda Ivy,9:20\nIda Ivy,9:31\nJon Juniper,9:02"
TWINS = "Sam Lee\nIda Ivy\nSam Lee"


@pytest.mark.parametrize(
    ("text", "flags", "saved"),
    [
        (table("Class", *CLASSES), ["--only", "4b"], FOUR[2:]),
        (table("Courses/classes", *CLASSES), ["--only", "4A", "--only", "4B"], FOUR),
        (table("Current reg group", *CLASSES), ["--only", "Current reg group=4A"], FOUR[:2]),
        (table("Grade and section", *CLASSES), ["--only", "4A"], FOUR[:2]),
        (table("Turma do aluno", "Azul", "Azul", "Verde", "Verde"), ["--yes"], FOUR),
        (table("Year/Class", "Owls", "Owls", "Larks", ""), ["--only", "Owls"], FOUR[:2]),
        ("Mwanafunzi\nIda Ivy\nJon Juniper", ["--header"], FOUR[:2]),
        ("Sukarno\nIda Ivy\nJon Juniper", ["--no-header"], ["Sukarno", *FOUR[:2]]),
        ("Owls\n\nAna\nBen", ["--header"], ["Ana", "Ben"]),
        ("Ida Ivy\nJon Juniper\nKit Kale 7", ["--yes"], [*FOUR[:2], "Kit Kale 7"]),
        ("ID,Surname\n701,Ivy\n702,Kale", ["--yes"], ["Ivy", "Kale"]),
        ("First name,Last name\n,Ivy\n,Kale", ["--yes"], ["Ivy", "Kale"]),
        ("Apellidos\nGarcía López\nRuiz Díaz", ["--yes"], ["García López", "Ruiz Díaz"]),
        (LOG, ["--merge-repeats"], FOUR[:2]),
        (LOG, ["--yes"], FOUR[:2]),
        (TWINS, ["--keep-repeats"], TWINS.split("\n")),
        (TWINS, ["--yes"], TWINS.split("\n")),
    ],
)
def test_nothing_is_saved_until_the_flag_that_is_named_answers(load, text, flags, saved):
    names, said = load(text)
    assert (names, said.count("To answer")) == (None, 1)
    assert flags[0] in said or flags == ["--yes"]
    assert load(text, *flags)[0] == saved


@pytest.mark.parametrize(
    "text",
    [
        "Ida\nJon\nMary Jane",
        "First name\nIda\nJon",
        "Name,Nickname\nIsadora,Ida\nJonathan,Jon",
        "Surname\nIvy, Ida\nKale, Kit",
        "1. Sam Lee\n2. Sam Lee",
        "Arbor Student ID,Name\n701,Sam Lee\n702,Sam Lee",
        table("Class", "4A", "4A", "4a", ""),
        table("Class test", "7", "7", "9", "9"),
        table("Form returned", "Yes", "No", "No", "Yes"),
        table("Consent form", "Returned", "Missing", "Missing", "Returned"),
        table("Class place", "1", "2", "3", "4"),
    ],
)
def test_an_ordinary_list_gets_no_question(text):
    assert class_list.read(text).questions == []


def test_a_column_of_a_few_values_is_offered_by_count_and_names_nobody(load):
    text = table("Situação,Apoio", "Ativo,", "Transferido,", "Ativo,Sim", "Ativo,")
    names, said = load(text)
    assert (names, '"Ativo" 3, "Transferido" 1' in said) == (FOUR, True)
    assert [said.count(name) for name in FOUR] == [1] * 4
    assert load(text, "--only", "Ativo", "--only", "Apoio=")[0] == ["Ida Ivy", "Lou Lime"]


def test_a_known_leaver_stays_out_of_the_chosen_class(load):
    text = table("Class,Status", "4A,Active", "4A,Withdrawn", "4B,Active", "4B,Active")
    assert "several classes" in load(text, "--only", "Active")[1]
    assert load(text, "--only", "4A")[0] == ["Ida Ivy"]


def test_a_value_that_is_in_no_column_or_in_two_is_refused(load):
    assert 'choose from "4A", "4B"' in load(table("Class", *CLASSES), "--only", "5")[1]
    assert '"Swims=Y"' in load(table("Swims,Sings", "Y,N", "Y,Y", "N,Y", "N,N"), "--only", "Y")[1]


NEWCOMER = "Zed Yew"


@pytest.mark.parametrize(
    ("text", "flags", "new_row"),
    [
        (table("Class", *CLASSES), ["--only", "4B"], f"{NEWCOMER},4B"),
        (table("Class", *CLASSES), ["--yes"], f"{NEWCOMER},4B"),
        (
            table("Situação", "Ativo", "Ativo", "Transferido", "Ativo"),
            ["--only", "Ativo"],
            f"{NEWCOMER},Novo",
        ),
        ("Mwanafunzi\nIda Ivy\nJon Juniper", ["--header"], NEWCOMER),
        ("Ism;Familiya\nIda;Ivy\nJon;Juniper", ["--column", "1", "--column", "2", "--header"], "Zed;Yew"),
        (LOG, ["--merge-repeats"], f"{NEWCOMER},9:03\n{NEWCOMER},9:40"),
    ],
)
def test_answers_are_remembered_for_the_next_file(load, text, flags, new_row):
    saved, _ = load(text, *flags)
    assert load(f"{text}\n{new_row}")[0] == [*saved, NEWCOMER]


def test_a_remembered_answer_is_told_and_can_be_changed(load):
    text = table("Class", *CLASSES)
    load(text, "--only", "4A")
    assert 'As last time, only some rows are kept, by their "Class".' in load(text)[1]
    assert load(text, "--yes")[0] == load(text)[0] == FOUR


def test_a_remembered_answer_does_not_settle_another_doubt(load, dicebox):
    text = table("Class", *CLASSES)
    load(f"{text}\nIda Ivy,4A", "--only", "4A", "--merge-repeats")
    command = ("roster", "import", "list.csv", "--class")
    for row, doubt in (("Zed Yew,4C", "several classes"), ("Jon Juniper,4A", "is on 2 rows")):
        Path("list.csv").write_text(f"{text}\n{row}")
        assert doubt in dicebox(*command, "4A", fails=True)
    Path("list.csv").write_text(text)
    dicebox("roster", "move-up", "--class", "4A", "--to", "5A")
    assert "several classes" in dicebox(*command, "5A", fails=True)
