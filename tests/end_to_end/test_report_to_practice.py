"""From a term's answers to the report, and on to Practice on another box."""

from playwright.sync_api import expect

from dicebox.classroom import roster
from dicebox.virtual.demo.habits import Habits
from shared_rules import class_lists
from shared_rules.games import practice
from tests.support import school
from tests.support.command import dicebox
from tests.support.first_tries import MIXED, answers, play


def test_four_pupils_are_described_and_a_second_box_starts_one_on_her_mistake(page, db, hub, new_box):
    roster.make_class(db, "4A", ["Habit", "Fallen", "Risen", "Steady"])
    log, first, second = school.Box(), new_box(), new_box(seed=2)
    for number, marks in (
        (2, "++++++++x" * 4 + "++++" + "x+xx" * 5),
        (3, "xx+x+" * 8 + "+++x" + "+" * 16),
        (4, "++++x++++" * 7),
    ):
        play(log, [number], answers(MIXED, marks))
    log.sync(db)
    first.settings(rounds=15)
    first.start("practice", [1])
    first.group(Habits(0.8, "remainder-too-big")).play_to_the_end()
    hub.watch()
    first.box.plug(listed=True)
    page.goto("/boxes")
    expect(page.get_by_text("✓ Synced")).to_have_count(1)

    page.get_by_role("link", name="Report", exact=True).click()
    groups = page.locator("#help li").filter(has_not_text="Two steps or more behind")
    expect(groups).to_have_count(2)
    expect(groups.filter(has_text="remainder that is too big").get_by_role("link").first).to_have_text(
        "Habit"
    )
    expect(groups.filter(has_text="Division in general").get_by_role("link").first).to_have_text("Fallen")
    expect(page.locator("#slipped a")).to_have_text("Fallen")
    expect(page.locator("#improved a")).to_have_text("Risen")
    expect(page.locator("#help, #slipped, #improved").get_by_text("Steady")).to_have_count(0)

    second.box.plug(listed=True)
    page.goto("/boxes")
    expect(page.get_by_text("✓ Synced")).to_have_count(2)
    assert plan_on(second, 1)[1] == "remainder-too-big"
    second.start("practice", [1])
    assert practice.can_show("remainder-too-big", *map(int, second.box.where.subject.split("/")))
    assert int(second.events()[-1].split()[3]) == plan_on(second, 1)[0]


def plan_on(box, pupil):
    (held,) = class_lists.decode(box.fetch("classes"))
    place = box.steps_of(held.token).of(str(pupil))
    return place.step, place.focus


def test_one_sync_of_a_tray_tells_every_box_what_the_others_brought(db, new_box):
    roster.make_class(db, "4A", ["Ana", "Bo"])
    tray = [new_box(seed=seed) for seed in (1, 2)]
    for pupil, box in enumerate(tray, 1):
        box.settings(rounds=3 * pupil)
        box.start("practice", [pupil])
        box.group().play_to_the_end()
    dicebox("sync", *(word for box in tray for word in ("--port", box.box.plug())))
    assert [[plan_on(box, pupil) for pupil in (1, 2)] for box in tray] == [[(3, ""), (4, "")]] * 2
