"""Practice, by the buttons of a box on real MicroPython."""

from shared_rules.games.division import Division
from tests.support.practising import answer, leave, right_answer, steps_asked

CLASS = ("aaaaaa000001", "1", "4A", [4, 9])


def test_nobody_waits_or_is_compared_and_a_power_cut_loses_nothing(box):
    box.settings(rounds=4)
    box.start("practice", [4, 9, 11])
    answer(box, "+++", 9)
    answer(box, "x", 4)
    answer(box, "+", 11)
    before = box.screen
    assert before.startswith("Pupil 4 ↻ Pupil 9\n")
    assert steps_asked(box, 1) == [2, 2, 2, 3]
    box.box.reboot()
    box.press("OK")
    assert box.screen == before
    box.group().play_to_the_end()
    assert box.screen.splitlines()[1:-1] == ["Together you did", "12 divisions", "11 right on the first try"]


def test_a_step_up_and_a_run_are_celebrated_with_no_extra_press(box):
    box.hold(CLASS)
    box.give_steps(CLASS[0], {4: 6})
    box.settings(divides="strict")
    box.start("practice", [4])
    seen = []
    for _ in range(9):
        box.enter(right_answer(box))
        seen.append(("moved up" in box.screen, box.screen.splitlines()[0]))
        box.press("OK")
        assert box.at == "remainder"
    assert [count for count, (moved_up, _) in enumerate(seen, 1) if moved_up] == [3, 6]  # 8 is the top
    assert [heading for _, heading in seen[1:4]] == [
        "Pupil 4 ✓ Right!",
        "Pupil 4 ★ 3 in a row!",
        "Pupil 4 ★ 4 in a row!",
    ]


def test_a_second_try_ends_a_run_and_moves_nobody_up(box):
    box.start("practice", [4])
    answer(box, "++x")
    box.enter(right_answer(box))
    assert "★" not in box.screen
    box.press("OK")
    box.enter(right_answer(box))
    assert "★" not in box.screen


def test_going_again_keeps_even_a_guests_step(box):
    box.settings(rounds=3)
    box.start("practice", [None])
    answer(box, "+++")
    box.press("OK")
    assert steps_asked(box) == [3]


def test_a_box_that_has_never_met_a_laptop_keeps_steps_by_class_number(box):
    box.start("practice", [4])
    answer(box, "+++")
    for number, step in ((2, 2), (1, 3)):
        leave(box)
        box.settings(**{"class": number})
        box.start("practice", [4])
        assert steps_asked(box) == [step]


def test_steps_are_kept_for_each_class_but_not_for_another_class(box):
    box.hold(CLASS, ("bbbbbb000001", "2", "4B", [4]))
    for token, step in ((CLASS[0], 2), ("none", 2), ("bbbbbb000001", 2), ("none", 2), (CLASS[0], 3)):
        box.start("practice", [4], token=token)
        assert steps_asked(box) == [step]
        answer(box, "+++")
        leave(box)


def test_a_step_applies_once_and_a_focus_throughout(box):
    box.hold(CLASS)
    box.give_steps(CLASS[0], {4: (6, "9"), 9: (7, "missing-zero")})
    box.start("practice", [4, 9, None])
    first = [event.split()[2:4] for event in box.events()[1:]]
    assert [step for _, step in first] == ["6", "7", "2"]
    assert first[0][0].endswith("/9") and "0" in str(Division(*map(int, first[1][0].split("/"))).quotient)
    answer(box, "x", 4)
    box.box.reboot()
    box.press("OK")
    answer(box, "++", 4)
    assert box.events()[-1].split()[2][-2:] + box.events()[-1].split()[3] == "/95"
    leave(box)
    box.start("practice", [4])
    assert steps_asked(box) == [5]


def test_the_run_towards_the_next_step_outlasts_a_game(box):
    box.start("practice", [4])
    answer(box, "++")
    leave(box)
    box.start("practice", [4])
    answer(box, "+")
    assert steps_asked(box) == [2, 3]


def test_steps_that_lack_the_latest_answers_are_refused(box):
    box.hold(CLASS)
    box.start("practice", [4])
    end = box.ask("hello")["end"]
    answer(box, "+++")
    assert box.reply_to("steps-save", 0, CLASS[0], end).words == ["reason=new-records"]
    assert box.reply_to("steps", "../x").words == ["reason=bad-arguments"]
    assert box.steps_of(CLASS[0]).of("4").step == 3


def test_step_0_shows_dots_first_and_step_8_takes_a_quotient_of_four_digits(box):
    box.hold(CLASS)
    box.give_steps(CLASS[0], {4: 0, 9: 8})
    box.start("practice", [4, 9])
    box.press("OK")
    dividend, divisor = map(int, box.box.where.subject.split("/"))
    assert (box.screen.count("•"), box.screen.count("(")) == (dividend, dividend // divisor)
    box.press("OK", "BACK")
    assert box.at == "dots"
    box.press("BACK")
    answer(box, "+++", 4)
    answer(box, "+" * 9, 9)
    right = [event.split()[3] for event in box.events() if event.startswith("a 1") and event.endswith(" 1")]
    assert len(right) == 9 and max(int(word.split("R")[0]) for word in right) > 999
    assert (steps_asked(box, 0), set(steps_asked(box, 1))) == ([0, 0, 0, 1], {8})
