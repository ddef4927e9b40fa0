"""The whole firmware on the MacroPad and on a maker's board, and a virtual box's memory of its board."""

import pytest

from dicebox.common.errors import Problem
from tests.support.boards import MACROPAD, MADE_UP


@pytest.fixture
def macropad(new_box):
    return new_box(board=MACROPAD, erase_ms=45)


def test_a_makers_board_with_no_hard_interrupts_plays_a_game(new_box):
    box = new_box(board=MADE_UP)
    box.settings(target=50, sound="on")
    box.start("division", [1, 2])
    box.group().play_to_the_end()
    assert (box.events()[-1], box.crash(), box.ask("hello")["board"]) == ("E", "", "made-up")
    with pytest.raises(Problem, match="no button or key called 7"):
        box.press("7")


def test_a_quick_turn_while_the_flash_is_erased_is_counted_exactly(macropad):
    macropad.press("OK", "OK")
    macropad.choose("2")
    macropad.go_to("1")
    erases = macropad.measure()["flash"]["erases"]
    macropad.box.do("turn", 12, 6)
    macropad.box.do("turn", -5, 6)
    macropad.hold(*[(f"{number:012}", str(number), "W" * 16, range(1, 99, 2)) for number in range(1, 9)])
    macropad.box.wait(500)
    assert macropad.measure()["flash"]["erases"] > erases
    assert macropad.box.where.picked == "8"


def test_the_self_test_leads_through_the_knob_every_key_and_the_shake(macropad):
    def step():
        return macropad.screen.splitlines()[0]

    macropad.press("OK")
    macropad.choose("self_test", "LEFT")
    for asked, press in (
        ("Turn the knob clockwise", "RIGHT"),
        ("Now turn it back", "LEFT"),
        ("Push the knob", "ROLL"),
    ):
        assert step() == asked
        macropad.press(press)
    keys = MACROPAD.parts["lights"]["keys"]
    for done, key in enumerate(keys):
        assert (step(), macropad.measure()["lit_keys"]) == ("Press each lit key", keys[done:])
        macropad.press(key)
    assert step() == "Now shake me"
    macropad.box.shake()
    assert (step(), macropad.measure()["lit_keys"]) == ("All done", ["BACK"])
    macropad.press("BACK", "BACK")
    assert macropad.at == "games"


def test_the_self_test_shows_a_knob_that_runs_backwards_and_ends_when_left_alone(macropad):
    macropad.press("OK")
    macropad.choose("self_test", "LEFT")
    macropad.press("LEFT")
    assert "That was anticlockwise" in macropad.screen
    macropad.box.do("skip", 120_000)
    macropad.box.wait(300)
    assert macropad.at == "games"


def test_back_held_at_power_on_offers_no_display_settings_on_a_macropad(new_box):
    assert new_box(board=MACROPAD, parts={"held": ["BACK"]}).at == "home"


def test_a_virtual_box_is_a_pico_until_it_is_told_otherwise_and_keeps_its_games(new_box, tmp_path):
    for rolls, (board, name) in enumerate([(None, "pico"), (MACROPAD, "macropad"), (None, "macropad")], 1):
        with new_box(tmp_path / "box", board=board) as box:
            box.press("A", "*")
            assert (box.at, box.ask("hello")["board"]) == ("home", name)
            assert sum(event.startswith("q ") for event in box.events()) == rolls


def test_the_keys_that_do_something_are_lit_until_the_screen_sleeps(macropad):
    assert macropad.measure()["lit_keys"] == ["OK"]
    macropad.start("division", [1, 2])
    macropad.roll(2, 5, 6)
    lit = macropad.measure()["lit_keys"]
    assert lit == ["2", "5", "6", "BACK", "OK"]
    macropad.box.do("skip", 301_000)
    macropad.box.wait(10)
    assert (macropad.screen, macropad.measure()["lit_keys"]) == ("", [])
    macropad.press("RIGHT")
    assert macropad.measure()["lit_keys"] == lit
