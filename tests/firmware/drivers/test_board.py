"""The board's start-up, random bytes, buzzer and battery warning."""

from tests.firmware.drivers.bench import Bench


def test_a_bare_pico_starts_quickly_and_says_what_it_lacks():
    bench = Bench(display="none", sensor="none", keypad="none")
    assert bench.clock.now_us < 110_000
    bench.board.show(bytearray(b"\xff" * 1024))
    bench.board.set_display_on(False)
    assert bench.press("ROLL", held_ms=1200) == ["ROLL"]
    assert bench.board.parts() == {"display": "missing", "sensor": "none", "clock": "none", "battery": "usb"}


def test_a_full_box_waits_under_150_ms_for_its_parts():
    assert Bench(clock="unset").clock.now_us < 150_000


def test_random_bytes_come_straight_from_the_operating_system():
    class Os:
        urandom = staticmethod(lambda count: bytes(range(7, 7 + count)))

    assert Bench(os=Os).board.random_bytes(3) == b"\x07\x08\x09"


def test_the_buzzer_is_quiet_until_switched_on():
    bench = Bench()
    bench.board.beep("win")
    assert not bench.rig.sounding()


def test_a_tune_does_not_block_and_ends_by_itself():
    bench = Bench({"sound": "on"})
    for name in ("win", "roll", "right", "wrong"):
        start = bench.clock.now_us
        bench.board.beep(name)
        assert bench.clock.now_us == start
        assert bench.rig.sounding()
        pitches = set()
        for _ in range(70):
            pitches.add(bench.pin("buzzer").hertz)
            bench.run(10)
        assert len(pitches) > 1
        assert not bench.rig.sounding()


def test_silence_and_switching_sound_off_each_end_a_tune_for_good():
    for stop in (lambda board: board.silence(), lambda board: board.configure({"sound": "off"})):
        bench = Bench({"sound": "on"})
        bench.board.beep("win")
        stop(bench.board)
        for _ in range(30):
            assert not bench.rig.sounding()
            bench.run(20)


def test_the_battery_warning_comes_on_and_does_not_flicker():
    bench = Bench(battery="3.6")
    assert bench.board.parts()["battery"] == "ok"
    for volts, state in (("3.4", "ok"), ("3.2", "low"), ("3.4", "low"), ("4.5", "ok"), ("usb", "usb")):
        bench.rig.fault("battery", volts)
        bench.run(600)
        assert (bench.board.parts()["battery"], bench.board.battery_low()) == (state, state == "low")


def test_on_a_w_board_the_radios_pins_are_left_alone():
    bench = Bench(wireless=True, battery="3.0")
    bench.run(600)
    assert (bench.board.parts()["battery"], bench.board.battery_low()) == ("unknown", False)
    assert bench.pin("battery", "usb_sense").mode is None


def test_a_board_with_nothing_on_the_supply_pin_gives_no_warning():
    assert Bench(battery="0.4").board.parts()["battery"] == "unknown"
