"""The Quiz, by the buttons of a box on real MicroPython."""

import pytest

from dicebox.virtual.typist import Typist
from tests.support.boards import MACROPAD
from tests.support.practising import answer, leave, right_answer, steps_asked

CLASS = ("aaaaaa000001", "1", "4A", [4, 9])


def answers_logged(box):
    return [event.split()[3] for event in box.events() if event[0] in "am"]


@pytest.mark.parametrize("divides", ["coached", "off"])
def test_a_right_answer_a_wrong_one_and_a_pass_look_and_sound_alike(new_box, divides):
    seen = []
    for mark in "+x-":
        box = new_box(board=MACROPAD)
        box.settings(sound="on", divides=divides, rounds=1, roller="players")
        box.start("quiz", [4])
        answer(box, mark * 2)
        quotient, remainder = right_answer(box).split("R")
        box.press(*{"+": (*quotient, "OK", remainder), "x": ("0", "OK"), "-": ("OK",)}[mark])
        with box.glimpse("ROLL" if box.at == "pass" else "OK", 10):
            for _ in range(10):
                assert not box.measure()["sounding"]
                box.box.wait(30)
        seen.append((box.box.pixels(), box.measure()["lit_keys"]))
        assert [event[-1] for event in box.events() if event[0] == "a"] == [str(int(mark == "+"))] * 3
    assert seen[0] == seen[1] == seen[2]


def test_it_ends_alike_however_far_a_pupil_got_and_is_not_offered_again(box):
    box.keypad = True
    box.start("quiz", [4, 9, None])
    endings = []
    for pupil, marks in ((4, "x-x"), (9, "+" * 15)):
        answer(box, marks, pupil)
        box.choose(str(pupil))
        box.enter("0")
        endings.append(box.screen.replace(str(pupil), ""))
        box.press("OK")
    assert endings[0] == endings[1] and "All done" in endings[0]
    assert box.box.where.picked == "seat-2"
    box.group().play_to_the_end()
    assert box.events()[-1] == "E"
    box.press("OK")
    assert box.at == "home"


def test_one_ok_too_many_neither_passes_nor_loses_a_digit(box):
    box.start("quiz", [4])
    box.press("ROLL", "OK", "OK", "OK", "BACK", "OK", "RIGHT", "ROLL")
    assert (box.at, box.box.where.picked) == ("remainder", "1")
    box.press("BACK", "OK")
    typist = Typist(box.box)
    assert [typist.type(key) for key in "12r1"] == [""] * 4
    box.press("OK")
    assert answers_logged(box) == ["12R1"]


@pytest.mark.parametrize("form", ["fraction", "choose"])
def test_a_pupil_can_pass_by_typing_in_any_form(box, form):
    box.settings(form=form)
    box.start("quiz", [4])
    while box.at != "pass":
        box.press("OK")
    Typist(box.box).type(" ")
    assert answers_logged(box) == ["-"]


def test_it_is_carried_on_after_a_power_cut_and_then_sets_the_step_of_practice(box):
    box.keypad = True
    box.hold(CLASS)
    box.give_steps(CLASS[0], {4: (7, "9"), 9: 5})
    box.start("quiz", [4, 9])
    answer(box, "++++++x-", 4)
    answer(box, "xxx", 9)
    before = box.screen
    box.box.reboot()
    box.press("OK")
    assert box.screen == before
    answer(box, "x-", 4)
    leave(box)
    assert box.steps_of(CLASS[0]).of("4").word() == "309+"
    box.start("practice", [4, 9])
    assert (steps_asked(box, 0), steps_asked(box, 1)) == ([3], [5])  # the second did not finish


def test_a_step_that_the_teacher_chose_stands_until_it_has_been_practised(box):
    box.hold(CLASS)
    box.give_steps(CLASS[0], {4: 6}, is_chosen=True)
    for step in (6, 0):
        box.start("quiz", [4])
        answer(box, "----")
        box.start("practice", [4])
        assert steps_asked(box) == [step]
        answer(box, "+")
        leave(box)
