"""The teacher's rules, and which boxes follow them, on the real firmware."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dicebox.classroom import backup, roster, years
from dicebox.classroom.backup import own_copies
from dicebox.classroom.house_settings import her_rules, house_settings, remember
from dicebox.common.errors import Problem
from dicebox.store import boxes
from dicebox.store.database import FILE_NAME, open_store
from dicebox.store.rules import rules_in
from dicebox.sync import box_classes, box_rules, class_cards, out_of_date
from dicebox.sync.link import connect
from dicebox.sync.out_of_date import Stale
from shared_rules.setting_table import RECOMMENDED
from tests.formats import freeze
from tests.formats.freeze import thaw
from tests.support.laptop import notes
from tests.support.practising import sync

FOUR_DICE = RECOMMENDED | {"dice": "4d6"}


@pytest.fixture
def school_class(db):
    return roster.make_class(db, "4A", ["Ann", "Bo"])


@pytest.fixture
def two_boxes(db, school_class, new_box):
    """Both follow her rules."""
    both = new_box(), new_box()
    for box in both:
        sync(db, box)
    return both


def rules_on(box):
    return rules_in(box.ask("settings"))


def after_sync(db, *played_boxes):
    for box in played_boxes:
        sync(db, box)
    return [rules_on(box) for box in played_boxes]


def test_a_box_keeps_the_defaults_until_she_has_a_class_and_is_then_changed_once(db, box):
    assert (notes(sync(db, box)), rules_on(box), her_rules(db)) == ("", {}, {})
    school_class = roster.make_class(db, "4A", ["Ann"])
    assert notes(sync(db, box)) == "Its rules were changed to yours (Dividing by 1: not allowed; Rounds: 12)."
    assert rules_on(box) == RECOMMENDED
    flash = (box.box.state / "flash.img").read_bytes()
    assert notes(sync(db, box)) == ""
    assert (box.box.state / "flash.img").read_bytes() == flash
    years.finish(db, school_class)
    assert after_sync(db, box) == [RECOMMENDED]


def test_a_box_that_was_unplugged_is_named_and_gets_her_latest_rules(db, two_boxes):
    first, second = two_boxes
    remember(db, {"dice": "4d6"})
    sync(db, first)
    assert out_of_date.stale_boxes(db) == {second.ask("hello")["id"]: Stale.RULES}
    remember(db, {"ones": "yes", "sign": "colon"})
    assert after_sync(db, first, second) == [{"dice": "4d6", "rounds": "12", "sign": "colon"}] * 2
    assert not out_of_date.stale_boxes(db)


def test_a_rule_that_is_changed_on_a_box_stays_until_she_says_otherwise(db, two_boxes):
    table, other = two_boxes
    table.set("dice", "4d6")
    remember(db, {"rounds": "8"})
    assert "keeps rules of its own (Dice: 4, six-sided; Rounds: 12)" in notes(sync(db, table))
    assert (notes(sync(db, table)), house_settings(db)["dice"]) == ("", "3d6")
    for hers in (FOUR_DICE, {"dice": "3d10"}):  # it stays so, even if hers are the same for a while
        remember(db, hers)
        assert after_sync(db, table, other) == [FOUR_DICE, her_rules(db)]
    assert not out_of_date.stale_boxes(db)
    box_rules.follow_again(db, next(box for box in boxes.known(db) if box.id == table.ask("hello")["id"]))
    assert after_sync(db, table) == [her_rules(db)]


def test_going_back_to_the_defaults_on_a_box_is_a_change_too(db, school_class, box):
    sync(db, box)
    box.settings(ones="yes", rounds="off")
    assert after_sync(db, box) == [{}]


@pytest.mark.parametrize(
    ("found", "follows"), [({}, True), (RECOMMENDED, True), ({"ones": "no"}, False), (FOUR_DICE, False)]
)
def test_a_box_that_is_new_here_follows_if_it_has_the_defaults_or_her_rules(
    db, school_class, box, found, follows
):
    box.settings(**found)
    sync(db, box)
    remember(db, {"rounds": "8"})
    assert after_sync(db, box) == [her_rules(db) if follows else found]


def test_a_box_from_1_4_is_given_her_rules_only_after_its_update(db, school_class, wired_box):
    wired_box.is_old = True
    wired_box.plug_into(db)
    assert rules_in(wired_box.settings) == {}
    wired_box.is_old = False
    assert "changed to yours" in notes(wired_box.plug_into(db))
    assert rules_in(wired_box.settings) == RECOMMENDED


def test_a_box_and_its_unplayed_copy_both_follow(db, school_class, box, new_box, tmp_path):
    box.roll(1, 1, 1)
    box.box.reboot()
    twin = new_box(shutil.copytree(box.box.state, tmp_path / "copy"))
    assert after_sync(db, box, twin) == [RECOMMENDED] * 2
    remember(db, {"dice": "4d6"})
    assert after_sync(db, box) == [FOUR_DICE]


def test_language_hardware_and_the_class_number_are_not_rules(db, school_class, box):
    own = {"language": "es", "sound": "on", "shake": "off", "class": "7"}
    sync(db, box)
    box.settings(**own)
    assert (notes(sync(db, box)), house_settings(db)["language"]) == ("", "en")
    remember(db, {"dice": "4d6", "language": "en", "sound": "off"})
    assert after_sync(db, box) == [FOUR_DICE]
    assert own.items() <= box.ask("settings").items()


def test_a_game_keeps_the_rules_that_it_began_with(db, school_class, box):
    box.start("division", [None, None])
    sync(db, box)
    box.roll(1, 5, 6)
    box.play("65/1", "65")
    assert "+75" in box.screen
    assert rules_on(box) == RECOMMENDED


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_cable_that_is_pulled_as_the_rules_are_sent_leaves_the_box_following(
    db, school_class, box, monkeypatch, has_arrived
):
    exchange = box.box.exchange

    def pulled(request):
        if b"ones=no" not in request:
            return exchange(request)
        if has_arrived:
            exchange(request)
        raise OSError

    with monkeypatch.context() as patch, pytest.raises(Problem, match="unplugged"):
        patch.setattr(box.box, "exchange", pulled)
        sync(db, box)
    remember(db, {"rounds": "8"})
    assert "(Dividing by 1: not allowed; Rounds: 8)" in notes(sync(db, box))
    assert rules_on(box) == her_rules(db)


def test_a_shared_box_is_left_alone_by_both_until_the_other_class_is_dropped(
    db, other, school_class, box, ports
):
    roster.make_class(other, "5B", ["Di"])
    remember(other, {"dice": "4d10"})
    key = sync(db, box).box
    remember(db, {"rounds": "8"})
    assert after_sync(other, box) == after_sync(db, box) == [RECOMMENDED]
    assert not out_of_date.stale_boxes(db)
    (theirs,) = [held for held in boxes.last_classes(db, key) if held.label == "5B"]
    with connect(ports, box.box.plug()) as link:
        box_classes.drop(db, link, key, theirs.token)
    assert after_sync(db, box) == [her_rules(db)]


def test_a_colleagues_backup_changes_neither_her_rules_nor_the_shared_box(db, other, school_class, box):
    roster.make_class(other, "5B", ["Di"])
    sync(db, box)
    sync(other, box)
    remember(other, {"dice": "4d10"})
    for _ in range(2):
        backup.restore(db, other.home / FILE_NAME)
    assert her_rules(db) == RECOMMENDED
    remember(db, {"rounds": "8"})
    assert after_sync(db, box) == [RECOMMENDED]


def test_her_rules_and_which_boxes_follow_survive_a_backup(db, other, two_boxes):
    table, follower = two_boxes
    table.settings(ones="yes", rounds="off")
    sync(db, table)
    remember(db, {"dice": "4d6"})
    assert "Dice: 4, six-sided" in " ".join(backup.restore(other, db.home / FILE_NAME).notes)
    assert after_sync(other, table, follower) == [{}, FOUR_DICE]


def test_two_laptops_never_undo_each_other_and_agree_once_merged(db, other, school_class, box):
    sync(db, box)
    own_copies.merge(other, db, "school")
    remember(other, {"dice": "3d10", "timer": "30"})
    remember(db, {"dice": "4d6"})
    assert after_sync(db, box) == after_sync(other, box) == [FOUR_DICE]
    own_copies.merge(db, other, "home")
    own_copies.merge(other, db, "school")
    assert her_rules(db) == her_rules(other) == FOUR_DICE | {"timer": "30"}
    assert after_sync(other, box) == [her_rules(db)]


def test_a_card_begins_with_her_rules_whatever_one_table_has(db, school_class, box):
    remember(db, {"ones": "yes", "rounds": "8"})
    box.settings(dice="4d6")
    sync(db, box)
    assert class_cards.make(db, school_class, {}).settings == {"rounds": "8"}
    assert rules_in(class_cards.last_settings(db)) == {"rounds": "8"}


@pytest.mark.parametrize(
    ("version", "chosen", "hers"),
    [
        ("v6", {}, RECOMMENDED),
        ("v7", {"language": "es", "class": "3"}, RECOMMENDED),
        ("v6", {"dice": "4d6"}, FOUR_DICE),
        ("v7", {"ones": "yes", "rounds": "8"}, {"rounds": "8"}),
        ("v7", {"target": "150"}, {"ones": "no", "target": "150"}),
    ],
)
def test_after_an_upgrade_her_rules_are_her_choices_and_a_box_that_had_them_follows(
    tmp_path, new_box, version, chosen, hers
):
    box = new_box(seed=99)  # not the frozen box's id
    box.settings(**chosen)
    path = thaw(Path(freeze.__file__).parent / version, FILE_NAME, tmp_path / "old")
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("REPLACE INTO preferences VALUES ('chosen_settings', ?)", (json.dumps(chosen),))
        old.execute(
            "INSERT INTO boxes (id, firmware, room, last_settings) VALUES (?, '1.4.0', 0, ?)",
            (box.ask("hello")["id"], json.dumps(box.ask("settings"))),
        )
    with open_store(path.parent) as db:
        assert (her_rules(db), house_settings(db)["language"]) == (hers, chosen.get("language", "en"))
        remember(db, {"dice": "3d10"})
        assert after_sync(db, box) == [hers | {"dice": "3d10"}]
