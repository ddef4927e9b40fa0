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
