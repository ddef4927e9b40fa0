"""The Settings page asks whether she means her rules or one box, and only hers reach the projector."""

from contextlib import ExitStack

import pytest

from dicebox.classroom import roster
from dicebox.classroom.house_settings import her_rules, house_settings
from dicebox.store.rules import rules_in
from dicebox.sync.box_settings import settings_of_boxes
from dicebox.virtual.box import VirtualBox
from shared_rules.box_names import box_name
from shared_rules.setting_table import RECOMMENDED


@pytest.fixture
def both(home, hub, laptop, ports):
    """Two boxes that have synced by themselves, before she has a class."""
    laptop.works_unasked = False
    ports.wait(poll=0, resync=0)
    with ExitStack() as stack:
        plugged = [stack.enter_context(VirtualBox(home)).plug(listed=True) for _ in range(2)]
        hub.watcher.poll()
        yield plugged


def rules_on(ports, plugged):
    return [rules_in(box.values) for box in settings_of_boxes(ports, {}, plugged)]


def test_one_table_gets_four_dice_and_later_follows_again(teacher, db, hub, ports, both):
    roster.make_class(db, "4A", ["Ann"])
    hub.watcher.poll()
    said = "Its rules were changed to yours (Dividing by 1: not allowed; Rounds: 12)."
    assert teacher.visit("/boxes").words.count(said) == 2
    key = hub.watcher.plugged[both[0]].box
    seen = teacher.send(f"/boxes/settings/{key}", port=both[0], sound="on", ones="no").words
    assert "are saved" in seen and "no longer follows" not in seen
    seen = teacher.send(f"/boxes/settings/{key}", port=both[0], dice="4d6").words
    assert "no longer follows" in seen and "Its own (Dice: 4, six-sided)" in seen
    assert "216 rolls" in teacher.visit("/projector/odds").words
    assert f"except {box_name(key)}" in teacher.visit("/boxes/settings").words

    teacher.send("/boxes/settings", port=both, rounds="8", shake="off")
    assert rules_on(ports, both) == [RECOMMENDED | {"dice": "4d6"}, {"ones": "no", "rounds": "8"}]
    assert [box.values["shake"] for box in settings_of_boxes(ports, {}, both)] == ["off", "off"]
    assert "Play 8 rounds" in teacher.visit("/print/division-rules").words

    assert "Yours, from its next sync" in teacher.send(f"/boxes/settings/{key}/follow").words
    hub.watcher.poll()
    assert rules_on(ports, both) == [her_rules(db)] * 2


def test_her_rules_need_no_box(teacher, db):
    assert "Save my rules" in teacher.visit("/boxes/settings").words
    assert "cannot be 99" in teacher.send("/boxes/settings", dice="4d6", rounds="99").words
    assert her_rules(db) == {}
    assert "Your rules are saved." in teacher.send("/boxes/settings", dice="4d6").words
    assert "1,296 rolls" in teacher.visit("/projector/odds").words


def test_saving_before_she_has_a_class_reaches_the_boxes_and_keeps_the_recommended_rules(
    teacher, db, hub, ports, both
):
    teacher.send("/boxes/settings", port=both, ones="yes", rounds="", sign="colon")
    assert rules_on(ports, both) == [{"sign": "colon"}] * 2
    roster.make_class(db, "4A", ["Ann"])
    hub.watcher.poll()
    assert rules_on(ports, both) == [RECOMMENDED | {"sign": "colon"}] * 2


def test_a_form_for_one_box_never_changes_another(teacher, hub, ports, both):
    key = hub.watcher.plugged[both[0]].box
    assert "nothing was changed" in teacher.send(f"/boxes/settings/{key}", port=both[1], dice="4d6").words
    assert rules_on(ports, both) == [{}, {}]
    assert "is not plugged in" in teacher.visit("/boxes/settings/000000000000").words


def test_the_page_asks_which_she_means(page, db, hub, ports, both):
    roster.make_class(db, "4A", ["Ann"])
    hub.watcher.poll()
    name = box_name(hub.watcher.plugged[both[0]].box)
    page.goto("/boxes/settings")
    page.get_by_role("link", name=f"{name} alone").click()
    page.locator("[name=dice]").select_option("4d6")
    page.get_by_role("button", name=f"Save for {name} alone").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Rounds").fill("")
    page.get_by_label("Language").select_option("Español")
    page.get_by_role("button", name="Save my rules").click()
    page.get_by_text("Your rules are saved").wait_for()
    assert rules_on(ports, both) == [RECOMMENDED | {"dice": "4d6"}, {"ones": "no"}]
    assert [box.values["language"] for box in settings_of_boxes(ports, {}, both)] == ["es", "es"]
    assert (her_rules(db), house_settings(db)["language"]) == ({"ones": "no"}, "es")
