"""Class cards and hand-ins, on the real firmware."""

import subprocess
import sys

import pytest

from dicebox.common.errors import Problem
from dicebox.store.timeline import DAY, IMPOSSIBLE_BEFORE
from dicebox.sync.pupil_files import CARD_GAMES
from dicebox.sync.pupils_box import PupilsBox
from tests.support import logs
from tests.support.played_box import misfits
from tests.support.pupils_computer import MONDAY, card, read_hand_in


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


@pytest.mark.parametrize("game", CARD_GAMES)
def test_a_card_that_names_a_game_asks_only_for_a_number(box, page, game):
    page.open_card("It", card(1, "cccccc000001", label="Other").file())
    page.open_card("It", card(game=game).file())
    assert "4A\nYour number?" in box.screen
    box.press("3", "OK")
    while not box.events():
        box.group().step()
    start = box.events()[0].split()
    assert start[2:4] == [game, "3"] and "list=aaaaaa000001" in start


def test_one_link_keeps_each_childs_step_and_never_gives_them_the_last_childs_game(box, page):
    link = card(game="practice", language="es").fragment().encode()
    page.open_card("It", link)
    assert "¿Tu número?" in box.screen and misfits(box.measure()["labels"]) == []
    box.press("2", "OK")
    while box.steps_of("aaaaaa000001").of("2").step < 3:
        box.group().step()

    box.box.reboot()
    page = PupilsBox(box.box.exchange, page.cards)
    for number, step in (("1", "2"), ("2", "3")):
        page.open_card("It", link)
        assert (box.at, box.box.where.picked, box.events()[-1]) == ("pupil", "?", "E")
        box.press(number, "OK")
        start, question = (event.split() for event in box.events()[-2:])
        assert (start[3], question[3]) == (number, step)
    page.hand_in()
    assert (box.at, box.box.where.picked) == ("pupil", "?")


def test_back_leads_to_the_other_games_and_each_link_opens_its_own(box, page):
    page.open_card("It", card(2, game="damult", rounds="5").file())
    box.press("BACK")
    assert (box.at, box.box.where.picked) == ("games", "damult")
    box.choose("division")
    assert box.at == "how-many"

    page.open_card("It", card(1, game="practice", rounds="9").file())
    box.press("1", "OK")
    assert {"practice", "rounds=5"} <= set(box.events()[0].split())
    for serial, game in ((3, "from-a-later-version"), (4, "all-play")):
        page.open_card("It", card(serial, game=game).file())
        assert box.at == "home"


@pytest.mark.parametrize("words", [["all-play"], ["quick"], ["chess"], ["practice", "more"]])
def test_the_box_opens_only_a_game_for_one(box, words):
    assert box.reply_to("leave", "aaaaaa000001", *words).words == ["reason=bad-arguments"]


def test_the_name_and_the_code_say_who_has_played_since_the_last_hand_in(box, page):
    page.open_card("It", card(label="-3º A/B", game="practice", to="https://school.example/f").file())
    for numbers, name, title in (("31", "3º-A-B-1-3", "3º A/B (1, 3)"), ("2", "3º-A-B-2", "3º A/B (2)")):
        for number in numbers:
            page.ask_number()
            box.press(number, "OK")
        handed_in = page.hand_in()
        assert read_hand_in(handed_in.code.encode()).log == box.log()
        assert handed_in.form_address == "https://school.example/f"
        assert handed_in.file_name == f"dice-games-{name}.txt" and handed_in.code.startswith(title)


def test_a_card_whose_form_is_not_https_is_refused(page):
    with pytest.raises(Problem, match="is damaged"):
        page.open_card("It", card(to="javascript:alert(1)").file())


def test_a_bad_card_changes_nothing(box, page):
    page.open_card("It", card(rounds="5").file())
    before = page.cards
    with pytest.raises(Problem, match="It is cut short: ask your teacher"):
        page.open_card("It", card(2).fragment()[:-9].encode())
    assert (page.cards, box.ask("settings")["rounds"]) == (before, "5")


def test_every_file_has_the_whole_log_and_no_label(box, page):
    page.open_card("It", card(label="Okafor").file())
    assert not page.has_games()
    for _ in range(2):
        box.start("division", [2, 3])
        box.roll(2, 5, 6)
        assert page.has_new_games()
        data = page.hand_in().file
        assert not page.has_new_games()
        assert read_hand_in(data).log == box.log()
    assert "Okafor" not in repr(read_hand_in(data))


def test_it_needs_no_database_and_no_web_framework():
    code = "import sys, dicebox.sync.pupils_box; print({'sqlite3', 'flask', 'jinja2'} & set(sys.modules))"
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
    handed = read_hand_in(page.hand_in().file)
    assert handed.log.startswith(log) and handed.status["full"] == "1"
    assert handed.log[len(log) :].count(b"\n") > 1  # the events that it could not save, and the end
    box.start("division", [1])
    while not page.has_new_games():
        box.group().step()
    later = read_hand_in(page.hand_in().file)
    assert 0 < later.start < len(log) < later.start + len(later.log)
