"""Screens for whoever builds the box or sets it up."""

from box.ui.screen import HEIGHT, LEFT, MIDDLE, RIGHT, WIDTH, Screen

_BUTTONS = (("ROLL", 15), ("LEFT", 40), ("RIGHT", 68), ("OK", 91), ("BACK", 112))


def self_test(parts: dict[str, str], seen: set[str], motion: int, key: str) -> Screen:
    screen = _bordered("self-test")
    screen.text("Press each, then shake", MIDDLE, 3)
    for button, x in _BUTTONS:
        (screen.chip if button in seen else screen.text)(button, x, 14)
    screen.text("Sensor " + parts["sensor"], 4, 25, align=LEFT)
    screen.tile(84, 25, 30, 7, False)
    screen.block(85, 26, min(motion, 100) * 28 // 100, 5)
    screen.text("✓" if "SHAKE" in seen else "", 124, 25, align=RIGHT)
    screen.text("Clock " + parts["clock"], 4, 34, align=LEFT)
    screen.text("Keypad " + (key or "-"), 124, 34, align=RIGHT)
    screen.text("Battery " + parts["battery"], 4, 43, align=LEFT)
    screen.text("BACK twice to leave", MIDDLE, 53)
    return screen


def test_picture(choice: str) -> Screen:
    screen = _bordered("test-picture")
    screen.paragraph("Press RIGHT until I am upright, with a line all round. Then OK.", 6, WIDTH - 16)
    screen.chip(choice, MIDDLE, 46)
    return screen


def lock(presses: tuple[str, ...], done: int) -> Screen:
    screen = Screen("lock", "For teachers", "", (("BACK", "not a teacher"),))
    screen.subject = presses[done]
    screen.paragraph("To change settings, press\n" + " ".join(presses), 16)
    screen.text("■" * done + "□" * (len(presses) - done), MIDDLE, 40)
    return screen


def _bordered(id: str) -> Screen:
    """A border shows at once if the picture is shifted."""
    screen = Screen(id)
    screen.block(0, 0, WIDTH, HEIGHT)
    screen.block(1, 1, WIDTH - 2, HEIGHT - 2, 0)
    return screen
