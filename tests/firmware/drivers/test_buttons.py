"""The driver for the buttons and the keypad, on simulated switches."""

from tests.firmware.drivers.bench import Bench

BUTTONS = ("ROLL", "LEFT", "RIGHT", "OK", "BACK")


def test_a_bouncing_press_is_one_event_however_often_the_box_polls():
    for board, last in (("pico", "5"), ("macropad", "5"), ("made-up", "BACK")):
        bench = Bench(board=board)
        for gap_ms in (1, 2, 5, 25):
            for name in ("ROLL", "LEFT", "RIGHT", "OK", "BACK", last, last):
                assert bench.press(name, gap_ms=gap_ms) == [name]


def test_ok_or_roll_twice_in_quick_succession_counts_once_even_behind_a_stall():
    bench = Bench()
    for name in ("OK", "ROLL"):
        assert bench.press(name) + bench.press(name) == [name]
        bench.pause()
        assert bench.press(name) == [name]
        bench.clock.after(50_000, lambda name=name: bench.rig.switch(name, True))
        bench.clock.after(120_000, lambda name=name: bench.rig.switch(name, False))
        bench.clock.spend(900_000)
        assert bench.run(50) == []
        assert bench.press(name) == [name]


def test_keys_pressed_during_a_stall_keep_their_order():
    bench = Bench(board="macropad")
    bench.run(50)
    began = bench.clock.ticks_ms()
    for name in ("4", "RIGHT", "2", "OK"):
        for down in (True, False):
            bench.rig.switch(name, down)
            bench.clock.spend(60_000)
    assert bench.run(50) == ["4", "RIGHT", "2", "OK"]
    assert bench.clock.ticks_diff(bench.board.pressed_at, began) == 360


def test_a_press_counts_at_the_first_edge():
    bench = Bench()
    bench.run(50)
    bench.rig.switch("ROLL", True)
    assert bench.board.poll() == "ROLL"


def test_only_left_and_right_repeat():
    bench = Bench()
    for name in BUTTONS:
        assert bench.press(name, held_ms=1060) == [name] * (7 if name in ("LEFT", "RIGHT") else 1)


def test_repeats_do_not_pile_up_in_a_stall():
    bench = Bench()
    bench.rig.switch("LEFT", True)
    bench.run(10)
    bench.clock.sleep_ms(2000)
    assert bench.run(50) == ["LEFT"]


def test_a_button_held_at_power_on_is_seen_but_is_no_press():
    for name in ("BACK", "LEFT"):
        bench = Bench(held=[name])
        assert bench.board.held() == [name]
        assert bench.run(900) == []
        bench.rig.switch(name, False)
        assert bench.run(50) == []
        assert bench.board.held() == []
        assert bench.press(name) == [name]


def test_a_stuck_button_or_key_leaves_the_others_working():
    bench = Bench(held=["OK", "5"])
    for name in ("ROLL", "2", "ROLL", "6", "6"):
        assert bench.press(name) == [name]


def test_two_buttons_at_once_are_both_reported():
    bench = Bench()
    bench.rig.switch("OK", True)
    assert bench.press("ROLL") == ["ROLL", "OK"]


def test_a_flash_erase_neither_loses_nor_doubles_a_tap():
    bench = Bench()
    for erase_ms in (45, 400):
        for starts_ms in range(0, erase_ms + 60, 7):
            bench.clock.after(starts_ms * 1000, lambda: bench.rig.switch("BACK", True))
            bench.clock.after(starts_ms * 1000 + 30_000, lambda: bench.rig.switch("BACK", False))
            events = bench.run(36)
            bench.clock.spend_without_interrupts(erase_ms * 1000)
            assert events + bench.run(120) == ["BACK"], (erase_ms, starts_ms)


def test_a_spike_on_a_wire_is_no_press():
    bench = Bench()
    bench.run(50)
    pin = bench.pin("buttons", "ROLL")
    pin.drive_externally(0)
    pin.drive_externally(None)
    assert bench.run(50) == []


def test_every_switch_goes_to_ground_with_a_pull_up():
    bench = Bench()
    pico, pin_class = bench.description, bench.rig.machine.Pin
    for number in list(pico["buttons"].values()) + pico["keypad"]["columns"] + [pico["vibration"]["pin"]]:
        pin = bench.rig.pins[number]
        assert (pin.mode, pin.pull) == (pin_class.IN, pin_class.PULL_UP)
    for number in pico["keypad"]["rows"]:
        assert bench.rig.pins[number].mode == pin_class.OPEN_DRAIN


def test_every_key_of_both_keypads():
    narrow = {"*": "BACK", "#": "OK"}
    narrow.update({digit: digit for digit in "0123456789"})
    for keypad, keys in (("3x4", narrow), ("4x4", dict(narrow, A="ROLL", B="LEFT", C="RIGHT", D="OK"))):
        bench = Bench(keypad=keypad)
        for legend, event in keys.items():
            bench.pause()
            assert bench.press(legend) == [event]
