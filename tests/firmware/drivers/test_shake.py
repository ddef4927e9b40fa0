"""Detecting a shake. Every movement here is a model; none was recorded from a real box."""

from tests.firmware.drivers.bench import NOT_SHAKES, Bench

SENSORS = ("mpu6050", "lis3dh", "switch", "closed-switch")


def test_one_shake_is_one_roll():
    for sensor in SENSORS:
        bench = Bench(sensor=sensor)
        for kind in ("shake", "shake", "long-shake", "wild-shake"):
            assert bench.move(kind) == ["SHAKE"], (sensor, kind)
        assert bench.board.parts()["sensor"] == sensor.split("-")[-1]


def test_a_shake_is_felt_whenever_it_starts_and_while_frames_are_being_sent():
    for sensor in SENSORS[:3]:
        bench = Bench(sensor=sensor)
        for gap_ms in (7, 11, 19, 25, 30):
            for delay_ms in range(0, 30, 6):
                bench.run(30, gap_ms)
                bench.clock.after(delay_ms * 1000, lambda rig=bench.rig: rig.move("shake"))
                assert bench.run(1400, gap_ms) == ["SHAKE"], (sensor, gap_ms, delay_ms)


def test_other_handling_is_no_roll_even_at_the_gentlest_setting():
    for sensor in SENSORS[:3]:
        bench = Bench({"shake": "gentle"}, sensor=sensor)
        for kind in NOT_SHAKES:
            for gap_ms in (7, 25):
                assert bench.move(kind, gap_ms) == [], (sensor, kind, gap_ms)


def test_a_stall_while_the_roll_is_saved_does_not_split_a_shake_in_two():
    for sensor in SENSORS[:3]:
        bench = Bench(sensor=sensor)
        bench.rig.move("long-shake")
        assert bench.run(700) == ["SHAKE"]
        bench.clock.sleep_ms(800)
        assert bench.run(2500) == []


def test_the_sensitivity_setting():
    for sensor in SENSORS[:2]:
        bench = Bench(sensor=sensor)
        for setting, felt in (("gentle", "111"), ("normal", "011"), ("hard", "001"), ("off", "000")):
            bench.board.configure({"shake": setting})
            rolls = [str(len(bench.move(kind))) for kind in ("weak-shake", "mild-shake", "shake")]
            assert "".join(rolls) == felt, (sensor, setting)


def test_a_harder_setting_needs_more_rattles_from_a_switch():
    bench = Bench(sensor="switch")
    pin = bench.pin("vibration")
    for setting, needed in (("gentle", 3), ("normal", 4), ("hard", 5)):
        bench.board.configure({"shake": setting})
        for rattle in range(1, 8):
            pin.drive_externally(0)
            pin.drive_externally(None)
            assert bench.run(130) == ["SHAKE"] * (rattle == needed)
        bench.run(600)


def test_clones_work():
    for identity in (0x68, 0x70, 0x72, 0x98):
        assert Bench(sensor_id=identity).move("shake") == ["SHAKE"]


def test_second_addresses_work():
    for sensor, address in (("mpu6050", 0x69), ("lis3dh", 0x19)):
        assert Bench(sensor=sensor, sensor_address=address).move("shake") == ["SHAKE"]


def test_with_no_sensor_roll_still_works():
    bench = Bench(sensor="none")
    assert bench.move("shake") + bench.press("ROLL") == ["ROLL"]
    assert bench.board.parts()["sensor"] == "none"


def test_a_sensor_that_falls_asleep_is_woken_and_its_zeros_are_no_shake():
    for sensor in SENSORS[:2]:
        bench = Bench({"shake": "gentle"}, sensor=sensor)
        for _ in range(6):
            bench.run(60)
            bench.rig.fault("sensor", "asleep")
            for _ in range(26):
                assert bench.run(20) == []
                assert bench.board.motion() < 20
        assert bench.move("shake") == ["SHAKE"]


def test_a_sensor_unplugged_mid_shake_stops_nothing_and_is_found_again():
    bench = Bench()
    bench.rig.move("shake")
    bench.run(150)
    bench.rig.fault("sensor", "gone")
    assert bench.press("ROLL", held_ms=700) == ["ROLL"]
    assert (bench.board.parts()["sensor"], bench.board.motion()) == ("none", 0)
    bench.rig.fault("sensor", "ok")
    assert bench.run(600) + bench.move("shake") == ["SHAKE"]


def test_a_vibration_switch_that_sticks_at_either_level_is_no_roll():
    bench = Bench({"shake": "gentle"}, sensor="switch")
    for level in (0, None, 0):
        bench.pin("vibration").drive_externally(level)
        assert bench.run(1500) == []
    assert bench.move("shake") == ["SHAKE"]


def test_the_motion_bar_passes_100_in_a_shake_and_falls_back_even_when_shake_is_off():
    for sensor in SENSORS[:3]:
        bench = Bench({"shake": "off"}, sensor=sensor)
        bench.run(50)
        bench.rig.move("shake")
        readings = []
        for _ in range(80):
            bench.run(20)
            readings.append(bench.board.motion())
        assert max(readings) >= 100
        assert readings[-1] < 10
