"""From a class list to a filled gradebook, as a teacher would go, with the real firmware on two boxes."""

import csv
from random import Random

import pytest
from playwright.sync_api import expect

from dicebox.virtual.box import VirtualBox
from dicebox.virtual.demo.habits import Habits
from dicebox.virtual.demo.hands import Hands
from dicebox.virtual.demo.players import Group

EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Spelling (7)
    Points Possible,,,,,20
"Ash, Ana",11,s1,ana,4A,18
"Beech, Bo",12,s2,bo,4A,EX
"Cedar, Cy",13,s3,cy,4A,12
"Damson, Di",14,s4,di,4A,20
"Elm, Ed",15,s5,ed,4A,
"""
PUPILS = {3: Habits(slips=1, mistake="remainder-too-big", finds_best=0)}


def play(box, players, games):
    group = Group(Hands(box), PUPILS, Random(1), others=Habits(finds_best=0))
    for _ in range(games):
        group.hands.start("division", players)
        group.play_to_the_end()
        group.hands.press("BACK")


def test_from_box_to_gradebook(page, home, tmp_path):
    export = tmp_path / "grades.csv"
    export.write_text(EXPORT, encoding="utf-8")
    page.goto("/")
    page.get_by_role("link", name="Classes").click()
    page.get_by_role("link", name="Add a class").click()
    page.get_by_label("Class name").fill("4A")
    page.get_by_label("Or drop in a file").set_input_files(export)
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".names li")).to_have_count(5)
    page.get_by_role("button", name="Yes, save the class").click()

    page.get_by_role("link", name="Boxes").click()
    expect(page.get_by_text("No boxes yet")).to_be_visible()
    with VirtualBox(home, seed=1) as first, VirtualBox(home, seed=2) as second:
        play(first, [1, 2], games=2)
        play(second, [3, 4], games=2)
        first.plug(listed=True)
        second.plug(listed=True)
        expect(page.get_by_text("✓ Synced")).to_have_count(2)

    page.get_by_role("link", name="See who needs help").click()
    needing_help = page.locator("#help li").filter(has_not_text="Two steps or more behind")
    expect(needing_help).to_have_count(1)
    expect(needing_help).to_contain_text("Cy")
    expect(needing_help).to_contain_text("Leaves a remainder that is too big")
    expect(needing_help).to_be_in_viewport()

    page.get_by_role("link", name="Fill my gradebook").click()
    page.get_by_label("Your gradebook’s export").set_input_files(export)
    page.get_by_role("button", name="Fill it in").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the filled gradebook").click()
    with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert [row[:-1] for row in rows] == list(csv.reader(EXPORT.splitlines()))
    ana, bo, cy, di, ed = (row[-1] for row in rows[2:])
    assert (ana, bo, di, ed) == ("100", "100", "100", "")
    assert int(cy) < 50


@pytest.mark.usefixtures("played")
def test_the_sample_class_is_marked_and_kept_apart(page, teacher):
    before = teacher.get("/files/export?format=turns.csv").data
    page.goto("/")
    page.get_by_role("button", name="Look at a sample class").click()
    expect(page.get_by_text("These pupils are simulated")).to_be_visible()
    expect(page.locator("#help li").first).to_contain_text("Their sheets")
    for part, name in (("slipped", "Larch"), ("improved", "Hazel"), ("absent", "Oak")):
        expect(page.locator(f"#{part}")).to_contain_text(name)
    page.get_by_role("link", name="Classes").click()
    expect(page.locator("main h2")).to_have_text(["Simulated class"])
    assert teacher.get("/files/export?format=turns.csv").data == before
    assert "Simulated" not in teacher.visit("/classes").words
    assert teacher.get("/sample/files/backup").status_code == 404
