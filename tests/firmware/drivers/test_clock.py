"""The driver for the clock chip, on a simulated DS3231."""

from tests.firmware.drivers.bench import Bench

LEAP_DAY_EVE = 1_835_395_199  # 2028-02-28 23:59:59 UTC


def test_a_set_clock_keeps_time_into_a_leap_day():
    bench = Bench(clock="unset")
    bench.board.set_clock(LEAP_DAY_EVE)
    registers = bench.rig.chips["clock"].registers
    assert registers[:7] == b"\x59\x59\x23\x01\x28\x02\x28"
    bench.clock.sleep_ms(2000)
    assert bench.board.clock_time() == LEAP_DAY_EVE + 2
    assert registers[4:7] == b"\x29\x02\x28"
    assert bench.board.parts()["clock"] == "ok"


def test_the_driver_and_the_chip_agree_on_the_calendar_until_2099():
    year_2000, year_2100 = 946_684_800, 4_102_444_800
    bench = Bench(clock=year_2000)
    for seconds in range(1, year_2100 - year_2000, 29 * 86_400 + 3_727):
        bench.clock.spend(seconds * 1_000_000 - bench.clock.now_us)
        assert bench.board.clock_time() == year_2000 + seconds


def test_a_clock_that_has_lost_power_is_not_believed():
    bench = Bench(clock=LEAP_DAY_EVE)
    bench.rig.fault("clock", "reset")
    assert (bench.board.clock_time(), bench.board.parts()["clock"]) == (None, "unset")


def test_nonsense_in_the_clock_is_not_believed():
    for register, value in ((0, 0x7A), (2, 0x52), (4, 0x31), (5, 0x00), (5, 0x13), (6, 0xFF)):
        bench = Bench(clock=LEAP_DAY_EVE - 100)
        bench.rig.chips["clock"].registers[register] = value
        assert bench.board.clock_time() is None, register


def test_a_time_that_the_chip_cannot_hold_is_not_written():
    bench = Bench(clock="unset")
    for unix in (-1, 0, 946_684_799, 4_102_444_800):
        bench.board.set_clock(unix)
    assert bench.rig.chips["clock"].writes == 0


def test_with_no_clock_the_sensor_is_not_taken_for_one():
    bench = Bench()
    writes = bench.rig.chips["sensor"].writes
    bench.board.set_clock(LEAP_DAY_EVE)
    assert (bench.board.clock_time(), bench.board.parts()["clock"]) == (None, "none")
    assert bench.rig.chips["sensor"].writes == writes


def test_clock_and_sensor_work_side_by_side():
    bench = Bench(clock=LEAP_DAY_EVE)
    assert bench.move("shake") == ["SHAKE"]
    assert bench.board.clock_time() == LEAP_DAY_EVE + 1


def test_on_each_others_buses_neither_is_written_to():
    for clock in ("unset", LEAP_DAY_EVE):
        bench = Bench(clock=clock, swapped=True)
        bench.board.set_clock(LEAP_DAY_EVE)
        assert bench.move("shake") == []
        assert bench.rig.chips["clock"].writes == bench.rig.chips["sensor"].writes == 0
        assert bench.board.parts()["clock"] == bench.board.parts()["sensor"] == "none"
