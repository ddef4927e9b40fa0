"""Tours of Practice and the Quiz."""

from tests.support.played_box import WIDE_NAMES
from tests.support.practising import answer, right_answer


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


def celebrations(box):
    box.settings(rounds=12)
    box.start("practice", [None])
    answer(box, "++")
    box.enter(right_answer(box))
    yield "a step up"
    box.press("OK")
    answer(box, "+" * 6)
    box.enter(right_answer(box))
    yield "ten in a row"


def quiz(box):
    box.start("quiz", WIDE_NAMES[:2])
    yield "a division each"
    box.press("OK")
    yield "answer or pass"
    box.press("OK")
    yield "pass"
    box.press("ROLL")
    yield "after any answer"
    box.press("OK")
    answer(box, "--", WIDE_NAMES[0])
    box.press("OK", "OK", "ROLL")
    yield "the last one"
    box.press("OK")
    yield "one has finished"
    answer(box, "---", WIDE_NAMES[1])
    box.press("OK", "OK", "ROLL")
    yield "the end"
