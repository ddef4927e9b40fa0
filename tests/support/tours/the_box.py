"""What belongs to no one game."""

from shared_rules import lines
from shared_rules.setting_table import BY_NAME
from tests.support.played_box import WIDE_NAMES


def start_up(box):
    yield "home"
    box.roll(2, 5, 6)
    yield "quick roll"
    box.press("OK")
    yield "moves"
    with box.glimpse("ROLL", 30):
        yield "tumbling"
    box.settings(dice="4d10")
    box.roll(9, 8, 7, 1)
    yield "four ten-sided dice"
    box.press("OK")
    yield "many moves"
    box.roll(0, 0, 0, 5)
    yield "no move"
    box.press("BACK")
    box.box.do("fault", "random", "")
    box.press("ROLL")
    yield "after a crash"
    if "battery" in box.box.board.parts:
        box.box.do("fault", "battery", "3.0")
        box.box.wait(60_000)
        box.press("OK")
        yield "battery low"


def language(box):
    box.press("OK")
    box.go_to("language")
    yield "in the menu"
    box.press("OK")
    yield "languages"


def full_box(box):
    box.roll(2, 5, 6)
    yield "not saving"
    box.press("BACK")
    yield "home when full"
    box.start("division", WIDE_NAMES[:3])
    yield "a game"


def classes(box):
    owls = ("aaaaaa000001", "1", "4A", range(1, 29))
    box.hold(owls, ("bbbbbb000001", "2", "WWWWWWWWWWWWWWWW", WIDE_NAMES))
    box.press("OK", "OK")
    yield "which class"
    box.press("OK", "OK")
    yield "a blank seat"
    box.press("1", "2", "OK", "1", "2")
    yield "taken"
    box.press("OK", "4", "5")
    yield "not on the list"
    box.press("OK", "7", "OK", "ROLL")
    box.box.reboot()
    yield "carry on"
    box.press("BACK", "RIGHT", "OK", "OK", "OK", "OK")
    yield "same players"
    box.box.reboot()
    box.start("all-play", WIDE_NAMES, token="bbbbbb000001")
    box.press("ROLL")
    box.box.reboot()
    yield "carry on with eight"
    box.press("BACK", "RIGHT", "OK", "OK", "RIGHT", "OK", "OK")
    yield "the same eight"


def teachers(box):
    box.press("OK")
    box.choose("self_test")
    box.press("ROLL", "LEFT", "7")
    yield "self-test"
    box.press("BACK", "BACK")
    box.choose("set_up", "LEFT")
    box.press("LEFT", "LEFT")
    yield "unlock"
    box.press("RIGHT", "LEFT", "ROLL")
    yield "groups"
    for group, name in (("class", "class"), ("faces", "deck"), ("shake", "display"), ("dice", "dice")):
        box.choose(group)
        yield BY_NAME[group].group.lower()
        if name != "display" or "i2c_display" in box.box.board.parts:
            box.choose(name)
            yield BY_NAME[name].label.lower()
            box.press("BACK")
        box.press("BACK")
    box.choose("dice")
    box.choose("target")
    yield "goal"
    box.choose("other")
    box.press("4", "9")
    yield "any goal"
    box.press("OK")
    yield "goal too low"
    box.press("OK", *["BACK"] * 4)
    box.settings(deck="4443000000000")
    box.choose("faces")
    box.choose("deck")
    box.press("OK", "LEFT")
    yield "take cards out"
    box.press("OK")
    yield "deck too small"
    box.plant({"data/settings": lines.seal(["2", "from=a-later-version"])})
    box.open_settings("class")
    box.press("OK", "OK")
    yield "not saved"


def macropad(box):
    yield "home"
    box.start("quiz", [None])
    box.press("OK")
    yield "pass"
    box.press("BACK", "BACK", "RIGHT", "OK", "OK")
    box.choose("self_test", "LEFT")
    yield "self-test"
    box.press("RIGHT", "LEFT", "ROLL", "1", "2")
    yield "testing the keys"
    box.press("BACK", "BACK")
    box.choose("set_up", "LEFT")
    yield "unlock"
    box.press("LEFT", "LEFT", "RIGHT", "LEFT", "ROLL")
    box.choose("shake")
    yield "the box itself"
