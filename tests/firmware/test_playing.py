"""Playing the games by the buttons of a box that runs on real MicroPython."""

import pytest


def test_a_new_box_rolls_at_once_and_shows_every_move(box):
    assert "Press ROLL" in box.screen
    box.roll(2, 5, 6)
    assert box.dice() == (2, 5, 6)
    box.press("OK")
    assert "56÷2 38 ★ 65÷2 32\n62÷5 12 52÷6 8\n26÷5 5 25÷6 4" in box.screen


def test_the_dice_tumble_for_under_a_second(box):
    with box.glimpse("ROLL", 60):
        assert "rolling" in box.screen
        box.box.wait(800)
        assert "rolling" not in box.screen


def test_quick_rolls_in_a_row_are_one_session(box):
    box.roll(2, 5, 6)
    box.press("BACK")
    box.roll(4, 4, 4)
    assert box.events()[1:] == ["q 0 256 38", "q 0 444 21"]


def test_every_best_move_has_a_star(box):
    box.settings(dice="3d10")
    box.roll(0, 3, 5)
    box.press("OK")
    assert "50÷3 16 ★ 30÷5 16 ★" in box.screen


def test_one_shake_is_one_roll_and_other_handling_is_none(box):
    for movement in ("lift", "knock", "walk"):
        box.box.do("move", movement, True)
    assert box.events() == []
    box.box.shake()
    box.box.shake()
    assert len(box.events()) == 3


def test_with_no_sensor_the_buttons_still_work(new_box):
    box = new_box(parts={"sensor": "none", "keypad": "none"})
    assert "shake" not in box.screen
    box.roll(1, 2, 3)
    assert box.dice() == (1, 2, 3)


def test_known_random_bytes_give_the_matching_faces(box):
    box.box.do("plan_random", [253, 0, 251, 8])
    box.press("ROLL")
    assert box.dice() == (1, 6, 3)


def test_unseeded_boxes_roll_differently(new_box):
    boxes = [new_box(seed=None), new_box(seed=None)]
    for box in boxes:
        box.press(*["ROLL"] * 6)
    assert boxes[0].events()[1:] != boxes[1].events()[1:]


def test_exact_division_earns_the_bonus_and_the_best_move_costs_no_extra_press(box):
    box.start("division", [3, 7])
    box.roll(2, 5, 6)
    box.play("56/2", "28")
    assert "+38" in box.screen
    box.press("OK")
    assert "Pupil 3 38\n[Pupil 7] 0" in box.screen


def test_back_steps_back_until_the_answer_is_marked(box):
    box.start("division", [None])
    box.roll(2, 5, 6)
    box.pick("65/2")
    box.press("RIGHT", "RIGHT", "OK", "BACK", "BACK", "BACK")
    assert "< 65÷2 >" in box.screen
    box.play("62/5", "12R2")
    assert "Best: 56÷2" in box.screen
    box.press("BACK", "BACK")
    assert "[Guest 1] 12" in box.screen


def test_a_wrong_answer_gets_its_hint_and_a_second_try_at_the_same_move(box):
    box.start("division", [None])
    box.roll(2, 5, 6)
    box.play("26/5", "5")
    assert "Is anything left over?" in box.screen
    box.press("OK", "BACK")
    assert "Is anything left over?" in box.screen
    box.press("OK")
    box.enter("5R1")
    assert "26 = 5 × 5 + 1\n+5" in box.screen
    assert box.events()[2:] == ["m 0 26/5 5", "a 0 26/5 5R1 5"]


def test_strict_and_off(box):
    box.settings(divides="strict")
    box.start("division", [None])
    box.roll(1, 2, 3)
    box.play("32/1", "31")
    box.press("BACK")
    assert "32÷1 =\n32\nNo points this time." in box.screen
    box.press("OK", "BACK", "RIGHT", "OK")
    box.settings(divides="off")
    box.start("division", [None])
    box.roll(1, 2, 3)
    box.pick("32/1")
    assert "32÷1 = 32" in box.screen
    assert "+42" in box.screen


def test_leaving_asks_first(box):
    box.start("division", [None])
    box.roll(2, 5, 6)
    box.press("BACK", "OK")
    assert box.dice() == (2, 5, 6)
    box.press("BACK")
    box.choose("leave")
    box.box.reboot()
    assert "Press ROLL" in box.screen


def test_a_pupil_cannot_be_seated_twice(box):
    box.press("OK", "OK", "OK", "RIGHT", "OK", "RIGHT")
    assert "< Pupil 2 >" in box.screen


def test_the_winner_is_crowned_and_the_same_players_play_again(box):
    box.settings(target=50, ending="at-once")
    box.start("division", [4, 9])
    box.roll(6, 6, 1)
    box.play("66/1", "66")
    box.press("OK")
    assert "♛ Pupil 4 wins!\nwith the most points: 76\nPupil 4 ✓1 right\nPupil 9 ✓0 right" in box.screen
    box.press("OK", "OK")
    assert "[Pupil 4] 0\nPupil 9 0" in box.screen


def test_a_tie_names_those_who_tied_even_the_box(box):
    box.settings(rounds=1)
    box.start("division", [4], "hard")
    box.roll(2, 5, 6)
    box.play("56/2", "28")
    box.press("OK")
    box.roll(2, 5, 6)
    box.press("OK", "OK")
    assert "♛ A tie!\nwith the most points: 38\nPupil 4 ✓1 right\nBox\n" in box.screen


def test_each_player_has_their_own_run_of_right_answers(box):
    box.start("division", [4, 9])
    headings = []
    for answers in (["28"], ["28"], ["28"], ["27", "28"], ["28"], ["28"]):
        box.roll(2, 5, 6)
        box.pick("56/2")
        for answer in answers:
            box.enter(answer)
            heading = box.screen.splitlines()[0]
            box.press("OK")
        headings.append(heading)
    assert headings[2:] == ["Pupil 4 Right!", "Pupil 9 Right!", "Pupil 4 ★ 3 in a row!", "Pupil 9 Right!"]


def test_four_ten_sided_dice_are_placed_and_a_roll_with_no_move_is_free(box):
    box.settings(dice="4d10")
    box.start("division", [1, 2])
    box.roll(0, 0, 0, 5)
    assert box.screen.startswith("Pupil 1 no move!")
    box.roll(0, 6, 1, 2)
    box.choose("0")
    assert "cannot start with 0" in " ".join(box.screen.split())
    box.press("OK")
    box.play("602/1", "602")
    assert box.events()[-1] == "a 0 602/1 602 612"


def test_the_six_player_turn_of_all_play(box):
    box.settings(form="decimal")
    box.start("all-play", [1, 2, 3, 4, 5, 6])
    box.roll(2, 5, 6)
    box.press("OK")
    for equation in ("56/2=28", "65/2=32.5", "65/2=32.5", "56/2=28", "26/5=5.2", "25/6=4.5"):
        assert "Give the box to" in box.screen
        assert "÷" not in box.screen
        box.press("OK")
        box.play(*equation.split("="))
    shown = []
    for _ in range(7):
        box.press("OK")
        shown.append(" ".join(box.screen.splitlines()[-3:-1]))
    del shown[5]  # the last player's hint
    assert shown == [
        "+38 The roller scores!",
        "32.5 But Pupil 3 had it too.",
        "32.5 But Pupil 2 had it too.",
        "28 But Pupil 1 had it too.",
        "+5 Only you had it!",
        "4.166… No points this time.",
    ]


def test_the_box_takes_its_own_turns(box):
    box.start("division", [5], level="hard")
    box.roll(1, 2, 3)
    box.play("32/1", "32")
    box.press("OK")
    box.roll(2, 5, 6)
    assert "I pick 56÷2" in box.screen
    assert box.events()[0].startswith("S 2 division 5,box")
    assert box.events()[-1] == "a 1 56/2 - 38"


def test_a_short_deck_seats_fewer_players(box):
    box.settings(deck="4443000000000")
    box.press("OK")
    box.choose("card-deal")
    assert box.screen.splitlines()[1:-1] == ["Me v Box", "[2 players]"]


@pytest.mark.parametrize(("keypad", "most"), [(False, 14), (True, 9)])
def test_presses_in_an_average_turn(box, keypad, most):
    """Guards these 100 turns against an extra press. `make bench` gives the mean, which is a little more."""
    assert box.presses_a_turn(keypad, turns=100) <= most


def test_the_display_blanks_when_idle_and_the_waking_press_does_nothing_else(box):
    box.box.wait(298_000)
    assert any(box.box.pixels())
    box.box.wait(3_000)
    assert not any(box.box.pixels())
    box.press("ROLL")
    assert "Press ROLL" in box.screen
    assert any(box.box.pixels())
    assert box.events() == []


def test_a_crash_is_saved_and_the_game_carries_on(box):
    box.start("division", [None, None])
    box.roll(1, 2, 3)
    box.play("32/1", "32")
    box.press("OK")
    box.box.do("fault", "random", "")
    box.press("ROLL")
    assert "Oops!" in box.screen
    assert "broken on purpose" in box.crash()
    box.press("OK", "OK")
    assert "+42" in box.screen
    box.press("OK")
    assert "Guest 1 42\n[Guest 2] 0" in box.screen


def test_parts_that_fail_mid_game_do_not_stop_it(box):
    box.start("division", [None])
    box.box.do("fault", "display", "gone")
    box.box.do("fault", "sensor", "gone")
    box.roll(2, 5, 6)
    box.box.do("fault", "display", "ok")
    box.box.wait(2000)
    assert box.dice() == (2, 5, 6)
    assert any(box.box.pixels())
