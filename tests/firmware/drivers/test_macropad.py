"""The MacroPad's other parts: its keys, lights, speaker, sensor and SPI display."""

from tests.firmware.drivers.bench import PICTURE, Bench

KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "BACK", "0", "OK"]


def test_the_keys_are_a_number_pad_and_the_knob_is_roll():
    bench = Bench(board="macropad")
    for number, name in enumerate(KEYS, 1):
        bench.rig.pins[number].drive_externally(0)
        assert bench.run(30) == [name]
    bench.rig.pins[0].drive_externally(0)
    assert bench.run(30) == ["ROLL"]


def test_each_board_imports_only_its_own_drivers():
    def drivers(board):
        return {name.split(".")[-1] for name in Bench(board=board).imported}

    assert not drivers("pico") & {"knob", "knob_pio", "lights", "oled_spi"}
    assert not drivers("macropad") & {"battery", "ds3231", "keypad", "mpu6050", "oled_i2c", "vibration"}
    assert not drivers("made-up") & {"accelerometer", "buzzer", "knob_pio"}


def test_the_lights_start_dark_are_gentle_and_are_written_only_when_they_change():
    bench = Bench(board="macropad")
    lights = bench.rig.lights
    assert bench.rig.lit_keys() == []
    bench.board.light(("OK", "SHAKE", "LEFT", "7", "BACK"))
    assert bench.rig.lit_keys() == ["7", "BACK", "OK"]
    assert max(map(sum, lights.colours)) <= 32
    red, green, _ = lights.colours[KEYS.index("OK")]
    assert green > red
    writes = lights.writes
    bench.board.light(("OK", "SHAKE", "LEFT", "7", "BACK"))
    assert lights.writes == writes


def test_the_lights_sleep_and_wake_with_the_display():
    bench = Bench(board="macropad")
    bench.board.show(PICTURE)
    bench.board.light(("OK",))
    bench.board.set_display_on(False)
    bench.board.light(("BACK",))
    assert (bench.rig.lit(), bench.rig.lit_keys()) == (False, [])
    bench.board.set_display_on(True)
    assert (bench.rig.pixels(), bench.rig.lit_keys()) == (PICTURE, ["BACK"])


def test_the_amplifier_is_on_only_with_the_sound():
    bench = Bench(board="macropad")
    for sound in ("off", "on", "off"):
        bench.board.configure({"sound": sound})
        bench.board.beep("win")
        assert bench.rig.sounding() == bench.pin("buzzer", "amplifier").drives_high() == (sound == "on")


def test_it_shakes_with_the_sensor_and_plays_without():
    for sensor, events in (("lis3dh", ["SHAKE"]), ("none", [])):
        bench = Bench(board="macropad", sensor=sensor)
        assert bench.move("shake") == events
        assert bench.press("ROLL") == ["ROLL"]
        assert bench.board.parts()["sensor"] == sensor


def test_a_stuck_bus_is_freed_although_no_display_is_on_it():
    bench = Bench(board="macropad")
    bench.rig.fault("bus", "stuck")
    bench.run(700)
    assert bench.move("shake") == ["SHAKE"]


def test_no_display_setting_moves_the_picture():
    for settings in ({}, {"display": "ssd1306", "picture": "turned"}):
        bench = Bench(settings, board="macropad")
        bench.board.show(PICTURE)
        assert bench.rig.pixels() == PICTURE


def test_the_simulated_display_obeys_only_after_a_reset_and_while_selected_for_a_command():
    def turns_on(reset_us, cs, dc):
        bench = Bench(board="macropad")
        for level in (0, 1):
            bench.pin("spi_display", "reset").value(level)
            bench.clock.sleep_us(reset_us)
        bench.pin("spi_display", "cs").value(cs)
        bench.pin("spi_display", "dc").value(dc)
        bench.rig.machine.spi.write(b"\xaf")
        return bench.rig.lit()

    assert turns_on(10, cs=0, dc=0)
    assert not (turns_on(1, cs=0, dc=0) or turns_on(10, cs=1, dc=0) or turns_on(10, cs=0, dc=1))
