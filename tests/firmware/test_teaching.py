"""Working, Practice and the house rules, by the buttons of a box on real MicroPython."""

from random import Random

import pytest

from dicebox.virtual.demo.habits import Habits
from shared_rules.games.division import Division
from shared_rules.setting_table import RECOMMENDED
from tests.support.modelled_lesson import Lesson


def test_two_misses_end_in_the_right_answer_which_is_no_try(box):
    box.start("division", [3])
    box.roll(5, 3, 4)
    box.play("53/4", "12")
    box.press("OK")
    box.enter("14")
    saved = box.events()
    for line in (
        "4 × 10 = 40\nand 13 are left",
        "4 × 3 = 12\nand 1 is left",
        "10 + 3 = 13\nwith 1 left over",
    ):
        box.press("OK")
        assert line in box.screen
    box.press("OK")
    box.enter("13")
    assert "not yet" in box.screen
    box.press("OK")
    box.enter("13R1")
    assert "You did it!\n53÷4 =\n13 R 1" in box.screen
    assert box.events() == saved
    assert saved[-1] == "a 0 53/4 14 0"


@pytest.mark.parametrize(("tried", "right"), [("12+1/4", "13 1/4"), ("12.25", "13.25"), ("12", "13 R 1")])
def test_a_miss_is_corrected_in_the_childs_own_form_and_back_skips_the_working(box, tried, right):
    box.settings(form="choose", divides="strict")
    box.start("division", [3])
    box.roll(5, 3, 4)
    box.play("53/4", tried)
    box.press("OK", "BACK")
    *_, largest = max(box.measure()["labels"], key=lambda label: label[3])
    assert largest == right


def test_in_all_play_the_working_is_only_offered(box):
    box.start("all-play", [1, 2])
    box.roll(5, 3, 4)
    box.press("OK", "OK")
    box.play("53/4", "12")
    box.choose("pass")
    box.press("OK", "OK", "RIGHT")
    assert "4 × 10 = 40" in box.screen
    box.press("BACK", "OK", "OK")
    assert "You passed" in box.screen


def test_the_moves_begin_anywhere(box):
    box.settings(divides="off", target=9999)
    box.start("division", [None])
    firsts = set()
    for _ in range(40):
        box.roll(2, 5, 6)
        firsts.add(box.box.where.picked)
        while box.at != "turn":
            box.press("OK")
    assert len(firsts) == 6


def test_real_dice_can_be_corrected_until_a_move_is_marked(box):
    box.settings(roller="players")
    box.start("division", [1, 2])
    box.press("ROLL", "2", "5", "5", "BACK", "OK", "OK", "6")
    assert box.dice() == (2, 5, 6)
    box.play("56/2", "27")
    box.press("BACK")
    assert box.at == "leave"
    assert box.events()[1:] == ["r 0 255", "r 0 256", "m 0 56/2 27"]


@pytest.mark.parametrize("game", ["division", "all-play", "damult"])
def test_a_game_of_rounds_announces_its_last(box, game):
    box.settings(rounds=4)
    box.start(game, [1, 2])
    group, announced = box.group(Habits(slips=0.3)), []
    while box.at != "end":
        if box.at == "turn":
            announced.append("Last" in box.screen)
        group.step()
    assert announced == [False] * (2 if game == "all-play" else 6) + [True] * 2


@pytest.mark.parametrize(("game", "options", "fewest"), [("practice", {}, 15), ("all-play", RECOMMENDED, 10)])
def test_a_modelled_lesson_has_plenty_of_dividing(box, game, options, fewest):
    box.settings(**options)
    assert Lesson(box, game).new_divisions() >= fewest


def test_a_simulated_pupil_can_drop_the_carry_and_lose_a_zero_in_both_ways():
    cases = (("carry-dropped", 135, 4), ("missing-zero", 612, 6), ("missing-zero", 618, 6))
    given = [Habits(1, mistake).answer(Division(n, d), Random(1)) for mistake, n, d in cases]
    assert given == ["31R1", "120R0", "13R0"]
