"""Tours of Practice."""

from tests.support.played_box import WIDE_NAMES


def practice(box):
    box.settings(rounds=2)
    box.start("practice", WIDE_NAMES[:4])
    yield "four divisions"
    box.press("OK")
    box.enter("1")
    box.press("OK")
    yield "one to try again"
    box.press("RIGHT", "OK")
    group = box.group()
    group.step()
    yield "right"
    while box.box.where.subject != "done":
        group.step()
    yield "one has finished"
    group.play_to_the_end()
    yield "the end"


def steps(box):
    box.hold(("aaaaaa000001", "1", "4A", [1, 2]))
    box.give_steps("aaaaaa000001", {1: 0, 2: (8, "missing-zero")})
    box.settings(remainder="residuo")
    box.start("practice", [1, 2])
    yield "steps 0 and 8"
    box.press("OK")
    yield "dots"
    box.press("BACK", "RIGHT", "OK")
    box.enter("1")
    box.press("OK", "OK")
    box.enter("1")
    box.press("OK")
    yield "four digits"
    while box.at == "working":
        if "+" in box.screen:
            yield "added up"
        box.press("OK")
    box.press(*"9999", "OK", *"99")
    yield "the longest entry"
    box.press("OK")
    yield "the longest answer"
