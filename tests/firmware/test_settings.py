"""The box's settings menu and self-test, worked by its buttons."""

import pytest

from dicebox.common import languages
from shared_rules import lines, settings
from shared_rules.setting_table import SETTINGS


def test_every_choice_can_be_made_with_the_buttons_and_lasts(box):
    box.open_settings()
    for _ in {setting.group for setting in SETTINGS}:
        box.press("OK")
        first = name = box.box.where.picked
        while True:
            if name == "deck":
                box.press("OK", "OK", "LEFT", "OK", "BACK")
            elif name != "display":  # which has a test of its own
                box.press("OK", "RIGHT", "OK")
            box.press("RIGHT")
            if (name := box.box.where.picked) == first:
                break
        box.press("BACK", "RIGHT")
    box.box.reboot()
    second_choices = {name: choices[1] for name, choices in settings.CHOICES.items()}
    rest = {
        "class": "2",
        "rounds": "1",
        "target": "150",
        "deck": "3" + "4" * 12,
        "display": "ssd1306",
        "picture": "upright",
        "language": list(languages.available())[1],
    }
    assert box.ask("settings") == second_choices | rest


def test_any_target(box):
    box.open_settings("target")
    box.choose("target")
    box.choose("other")
    box.press("LEFT", "OK", "LEFT", "OK", "LEFT", "OK", "LEFT", "OK")
    assert "[Goal] [9999]" in box.screen


def test_pressing_on_does_not_get_into_the_settings(box):
    box.press("OK")
    box.go_to("set_up")
    for button in ("OK", "ROLL", "RIGHT"):
        box.press("OK", "LEFT", button, button) if button != "OK" else box.press("OK", "OK")
        assert "Games" in box.screen
        box.go_to("set_up")


def test_a_game_keeps_the_settings_it_began_with(box):
    box.settings(target=150, **{"class": 4})
    box.start("division", [1])
    box.roll(2, 5, 6)
    box.settings(target=400, sign="colon")
    box.box.reboot()
    box.press("OK")
    assert "÷" in box.screen
    assert box.events()[0].endswith("class=4 target=150")


def test_a_wrong_display_is_put_right_with_the_buttons(new_box):
    (plain := new_box()).press("OK")
    right = plain.box.pixels()
    box = new_box(parts={"display": "sh1106", "mounted": "turned", "held": ["BACK"]})
    box.box.do("switch", "BACK", False)
    box.choose("sh1106,turned")
    box.box.parts = {"display": "sh1106", "mounted": "turned"}
    box.box.reboot()
    box.press("OK")
    assert box.box.pixels() == right


def test_the_self_test_shows_each_button_and_the_shake(box):
    box.press("OK")
    box.choose("self_test")
    box.press("ROLL", "LEFT", "RIGHT", "OK", "BACK", "5")
    box.box.shake()
    assert "[ROLL] [LEFT] [RIGHT] [OK] [BACK]\n1 2 3 4 [5] 6 7 8 9 0\nSensor mpu6050 ✓" in box.screen


@pytest.mark.parametrize("damaged", [b"", b"1 target=150 000000\n", lines.seal(["1", "target=7"])])
def test_damaged_settings_give_the_defaults(box, damaged):
    box.plant({"data/settings": damaged})
    assert box.ask("settings") == settings.DEFAULTS
