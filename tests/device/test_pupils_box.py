"""Class cards and hand-ins, on the real firmware."""

import subprocess
import sys

import pytest

from dicebox.device.pupil_files import ClassCard, read_hand_in
from dicebox.device.pupils_box import PupilsBox
from dicebox.errors import Problem
from dicebox.store.timeline import DAY, IMPOSSIBLE_BEFORE
from shared_rules.class_lists import ClassList
from shared_rules.class_steps import ClassSteps
from tests.support import logs

MONDAY = 1_790_000_000


def card(serial=1, token="aaaaaa000001", number="1", label="4A", pupils=(1, 2, 3), **settings):
    return ClassCard(serial, MONDAY, ClassList(token, number, label, bytes(pupils)), ClassSteps(0), settings)


@pytest.fixture
def page(box):
    return PupilsBox(box.box.exchange, now=lambda: MONDAY + 60)


def test_a_card_sets_the_class_the_time_and_the_settings_that_this_version_has(box, page):
    link = "#" + card(number="7", rounds="5", accent="scots", form="roman").fragment()
    assert page.open_card("This link", link.encode()).label == "4A"
    box.start("division", [2, 3])
    box.roll(2, 5, 6)
    start = box.events()[0].split()
    assert start[3] == "2,3" and 0 <= int(start[5]) - (MONDAY + 60) < 60
    assert start[6:] == ["class=7", "list=aaaaaa000001", "rounds=5"]


def test_a_card_sets_the_language_only_if_it_names_one_that_the_page_has(box, page):
    for serial, chosen in enumerate(({"language": "es"}, {}, {"language": "xx"}), 1):
        page.open_card("It", card(serial, rounds=str(serial), **chosen).file())
        assert {"language": "es", "rounds": str(serial)}.items() <= box.ask("settings").items()


def test_only_a_newer_card_replaces_a_card_and_neither_touches_the_game(box, page):
    page.open_card("It", card(2, rounds="5").file())
    box.start("division", [2, 3])
    box.roll(2, 5, 6)
    log, screen = box.log(), box.screen

    reloaded = PupilsBox(box.box.exchange, page.cards)
    assert reloaded.open_card("It", card(1, label="Old", rounds="9").file()).was_older
    assert box.ask("settings")["rounds"] == "5"
    assert not reloaded.open_card("It", card(3, "aaaaaa000002", pupils=[1], divides="off").file()).was_older
    assert box.ask("settings")["rounds"] == "off"
    assert (box.log(), box.screen) == (log, screen)
    box.play("56/2", "28")
    assert box.events()[-1] == "a 0 56/2 28 38"


def test_a_computer_that_two_classes_share_asks_which_is_playing(box, page):
    page.open_card("It", card(1, "cccccc000001", "1", "Maths", form="decimal").file())
    box.start("division", [2, 3])
    box.roll(2, 5, 6)
    page.open_card("It", card(4, label="Maths").file())  # a colleague's class, which is also number 1
    assert (box.at, box.events()[-1], box.ask("settings")["form"]) == ("home", "E", "remainder")
    box.press("OK")
    box.choose("division")
    assert "Which class?\n[Maths]\nMaths (2)\n" in box.screen and box.box.where.picked == "aaaaaa000001"


@pytest.mark.parametrize("switched_off", [False, True])
def test_after_a_hand_in_the_next_child_is_asked_for_their_number(box, page, switched_off):
    page.open_card("It", card().file())
    box.start("practice", [2])
    if switched_off:
        box.box.reboot()
    page.hand_in()
    assert not page.has_new_games()
    seen = [box.press("OK") or box.at for _ in range(5)]
    assert (seen[-1], box.box.where.picked) == ("pupil", "?") and "same-players" not in seen


def test_a_bad_card_changes_nothing(box, page):
    page.open_card("It", card(rounds="5").file())
    before = page.cards
    with pytest.raises(Problem, match="It is cut short: ask your teacher"):
        page.open_card("It", card(2).fragment()[:-9].encode())
    assert (page.cards, box.ask("settings")["rounds"]) == (before, "5")


def test_every_hand_in_has_the_whole_log_and_no_label(box, page):
    page.open_card("It", card(label="Okafor").file())
    assert not page.has_games()
    for _ in range(2):
        box.start("division", [2, 3])
        box.roll(2, 5, 6)
        assert page.has_new_games()
        name, data = page.hand_in()
        assert not page.has_new_games()
        assert read_hand_in(name, data).log == box.log()
    assert "Okafor" not in name + repr(read_hand_in(name, data))


def test_it_needs_no_database_and_no_web_framework():
    code = "import sys, dicebox.device.pupils_box; print({'sqlite3', 'flask', 'jinja2'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_clock_that_is_behind_the_cards_gives_no_date(box):
    PupilsBox(box.box.exchange, now=lambda: MONDAY - 40 * DAY).open_card("It", card().file())
    box.roll(2, 5, 6)
    assert int(box.events()[0].split()[5]) < IMPOSSIBLE_BEFORE


def test_a_full_box_clears_nothing_until_it_has_been_handed_in(new_box):
    box, log = new_box(blocks=logs.blocks_for(2)), logs.filling(2)
    box.plant(logs.as_files(log))
    page = PupilsBox(box.box.exchange)
    box.press("OK")  # to carry on with the last game
    while "NOT SAVING" not in box.screen:
        box.group().step()
    handed = read_hand_in(*page.hand_in())
    assert handed.log.startswith(log) and handed.status["full"] == "1"
    assert handed.log[len(log) :].count(b"\n") > 1  # the events that it could not save, and the end
    box.start("division", [1])
    while not page.has_new_games():
        box.group().step()
    later = read_hand_in(*page.hand_in())
    assert 0 < later.start < len(log) < later.start + len(later.log)
