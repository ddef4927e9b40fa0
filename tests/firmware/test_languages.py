"""The box's language: choosing it, its table, and that it stays out of the log."""

import runpy

import pytest

from dicebox.common import languages
from dicebox.common.languages import box_tables
from shared_rules import i18n, lines
from shared_rules.setting_table import SETTINGS
from tests.support.campaigns import TORTURE
from tests.support.played_box import AVERAGE_PUPIL, MENU_GAMES, misfits


def test_a_child_finds_the_language_without_reading_and_it_lasts(box):
    rows = []
    for code in ("es", "en", "es"):
        box.press("OK")
        box.go_to("language")
        rows += [line for line in box.screen.splitlines() if line.startswith("[🌐")]
        box.press("OK")
        box.go_to(code)
        assert f"[{languages.available()[code]}]" in box.screen
        box.press("OK", "BACK")
    assert rows == rows[:1] * 3 and "English" in rows[0]
    box.box.reboot()
    assert "Oprime ROLL" in box.screen and box.box.reply["language"] == "es"


def test_the_laptop_changes_it_at_the_home_screen_and_during_a_game(box):
    box.settings(language="es")
    box.box.wait(100)
    assert "Oprime ROLL" in box.screen and "juegos" in box.screen
    box.start("division", [7])
    box.roll(2, 5, 6)
    box.pick("56/2")
    assert "Alumno 7" in box.screen and "56÷2" in box.screen
    box.press("2")
    box.settings(language="en")
    box.press("8", "OK", "OK")
    assert "Pupil 7 Right!" in box.screen and "[OK] next" in box.screen


def test_a_language_that_the_box_lacks_is_refused_with_all_that_came_with_it(box):
    assert box.reply_to("settings", "language=fr", "dice=4d6").words == ["reason=no-language"]
    assert (box.ask("settings")["language"], box.ask("settings")["dice"]) == ("en", "3d6")


def test_a_saved_language_that_has_gone_gives_english(box):
    box.plant({"data/settings": lines.seal(["1", "dice=4d6", "language=fr"])})
    assert "Press ROLL" in box.screen
    assert (box.ask("settings")["language"], box.ask("settings")["dice"]) == ("en", "4d6")


def test_a_language_that_cannot_be_saved_is_not_used(new_box):
    box = new_box(interpreter=None)
    box.settings(language="es")
    (saved := box.box.state / "flash/data/settings").unlink()
    saved.mkdir()
    box.press("OK")
    box.choose("language")
    box.choose("en")
    assert "No se guardó" in box.screen and misfits(box.measure()["labels"]) == []


def test_only_the_language_in_use_takes_heap(box):
    heaps = []
    for code in ("es", "en", "es", "en"):  # the first change adds some names for good
        box.settings(language=code)
        box.press("OK", "BACK")
        heaps.append(box.measure(collect=True)["heap"])
    assert heaps[2] - heaps[3] > 5000 and abs(heaps[3] - heaps[1]) < 1000


def test_the_records_are_the_same_in_spanish(new_box):
    logs, games = [], MENU_GAMES if TORTURE else MENU_GAMES[:3]
    for options in ({"language": "en"}, {"language": "es"}):
        box = new_box(seed=1)
        box.keypad = True
        box.settings(**options, rounds=1, deck="4443000000000")
        for game in games:
            box.start(game, [1, 2])
            box.group(AVERAGE_PUPIL).play_to_the_end()
            box.press("BACK")
        events = [event.split() for event in box.events()]
        logs.append([event[:4] + event[5:] if event[0] == "S" else event for event in events])  # no uptime
    assert logs[0] == logs[1] and logs[0].count(["E"]) == len(games)


@pytest.mark.parametrize("mark", ["resto", "residuo"])
def test_a_resumed_game_shows_its_remainder_mark(box, mark):
    box.settings(remainder=mark)
    box.start("division", [1])
    box.roll(2, 5, 6)
    box.box.reboot()
    box.press("OK")
    box.play("65/2", "32R1")
    assert f"65÷2 = 32 {mark} 1" in box.screen and f"remainder={mark}" in box.events()[0]


@pytest.mark.parametrize("language", list(languages.available()))
def test_every_value_fits_beside_its_setting(box, language):
    box.settings(language=language)
    box.open_settings()
    for group in dict.fromkeys(setting.group for setting in SETTINGS):
        in_group = [setting for setting in SETTINGS if setting.group == group and setting.label]
        box.choose(in_group[0].name)
        for setting in in_group:
            for value, _, _ in setting.choices if setting.name != "display" else ():
                box.choose(setting.name)
                box.choose(value)
                assert misfits(box.measure()["labels"]) == [], box.screen
        box.press("BACK")


@pytest.mark.parametrize("language", list(languages.available()))
@pytest.mark.parametrize("form", ["remainder", "fraction", "decimal"])
@pytest.mark.parametrize("player", [88, None])
def test_every_heading_of_an_answer_fits_beside_the_longest_title(box, language, form, player):
    box.settings(language=language, form=form)
    box.start("division", [player])
    box.roll(4, 5, 2)
    box.play("45/2", "9")
    box.press("OK")
    assert box.at == form
    while box.at == form:
        assert misfits(box.measure()["labels"]) == [], box.screen
        box.press("RIGHT", "OK")


@pytest.mark.parametrize("code", ["es", "zz"])
def test_the_table_says_what_the_catalogue_does(code, made_up, tmp_path):
    box_tables.write(tmp_path)
    module, expected = runpy.run_path(tmp_path / f"language_{code}.py"), languages.translations(code)
    entries = languages.needed_by(code, "firmware/", "shared_rules/")
    assert len(entries) > 300
    i18n.use(code, module["TABLE"], module["PLURAL_FORMS"])
    try:
        for entry in entries:
            if not entry.msgid_plural:
                assert i18n.gettext(entry.msgid) == expected.gettext(entry.msgid)
            for count in (0, 1, 2, 5, 101, 1002) if entry.msgid_plural else ():
                forms = entry.msgid, entry.msgid_plural, count
                assert i18n.ngettext(*forms) == expected.ngettext(*forms)
        assert (i18n.gettext("Not one of ours"), i18n.ngettext("a", "b", 1)) == ("Not one of ours", "a")
    finally:
        i18n.use(i18n.ENGLISH)
