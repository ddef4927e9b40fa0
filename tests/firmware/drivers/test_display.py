"""The display driver, on simulated OLED controllers."""

from tests.firmware.drivers.bench import PICTURE, Bench

CHIPS = ("ssd1306", "sh1106")


def columns(frame, first, last):
    return [bytes(frame[page * 128 + first : page * 128 + last + 1]) for page in range(8)]


def test_either_chip_at_either_address_either_way_up():
    for chip in CHIPS:
        for address in (0x3C, 0x3D):
            for way in ("upright", "turned"):
                bench = Bench(
                    {"display": chip, "picture": way}, display=chip, display_address=address, mounted=way
                )
                assert bench.rig.lit()
                assert bench.rig.pixels() == bytes(1024)
                bench.board.show(PICTURE)
                assert bench.rig.pixels() == PICTURE


def test_turning_the_picture_takes_effect_at_once():
    bench = Bench()
    bench.board.show(bytearray(b"\x01" + bytes(1023)))
    bench.board.configure({"picture": "turned"})
    assert bench.rig.pixels() == bytes(1023) + b"\x80"


def test_an_sh1106_taken_for_an_ssd1306_is_legible_and_can_be_put_right():
    bench = Bench(display="sh1106")
    bench.board.show(PICTURE)
    assert columns(bench.rig.pixels(), 0, 125) == columns(PICTURE, 2, 127)
    assert columns(bench.rig.pixels(), 126, 127) == [bytes(2)] * 8
    bench.board.configure({"display": "sh1106"})
    assert bench.rig.pixels() == PICTURE
    bench.board.configure({"display": "ssd1306"})
    assert columns(bench.rig.pixels(), 126, 127) == [bytes(2)] * 8


def test_an_ssd1306_taken_for_an_sh1106_is_legible_and_can_be_put_right():
    bench = Bench({"display": "sh1106"})
    bench.board.show(PICTURE)
    assert columns(bench.rig.pixels(), 2, 127) == columns(PICTURE, 0, 125)
    bench.board.configure({"display": "ssd1306"})
    assert bench.rig.pixels() == PICTURE


def test_only_changed_columns_are_sent():
    bench = Bench()
    frame = bytearray(b"\xff" * 1024)

    def cost_us():
        start = bench.clock.now_us
        bench.board.show(frame)
        assert bench.rig.pixels() == frame
        return bench.clock.now_us - start

    assert cost_us() // 1000 == 24
    assert cost_us() == 0
    for place in (0, 127, 500, 1023):
        frame[place] ^= 1
        assert cost_us() < 200
    frame[130] = frame[139] = 0
    assert 300 < cost_us() < 400
    assert bench.rig.last_pixel_us == bench.clock.now_us


def test_the_bus_charges_nine_bits_a_byte_and_gives_up_after_50_ms():
    for hz, cost_us, errno in ((400_000, 1026 * 9 * 5 // 2, None), (100_000, 50_000, 110)):
        bench = Bench(bus_hz=hz)
        start, failure = bench.clock.now_us, None
        try:
            bench.rig.bus.writeto_mem(0x3C, 0x40, bytes(1024))
        except OSError as error:
            failure = error.args[0]
        assert (bench.clock.now_us - start, failure) == (cost_us, errno)


def test_a_slow_bus_still_shows_the_picture():
    bench = Bench(bus_hz=100_000)
    bench.board.show(PICTURE)
    assert bench.rig.pixels() == PICTURE


def test_a_display_that_refuses_at_start_and_again_mid_game_comes_back():
    bench = Bench(faults=[("display", "refuse")])
    for frame in (PICTURE, bytearray(reversed(PICTURE))):
        bench.rig.fault("display", "refuse")
        bench.board.show(frame)
        assert bench.press("ROLL", held_ms=600) == ["ROLL"]
        assert bench.board.parts()["display"] == "missing"
        bench.rig.fault("display", "ok")
        bench.run(600)
        assert bench.rig.pixels() == frame
        assert bench.board.parts()["display"] == "ok"


def test_a_display_reset_by_a_loose_wire_is_repainted_unasked():
    for chip in CHIPS:
        bench = Bench({"display": chip}, display=chip)
        bench.board.show(PICTURE)
        bench.rig.fault("display", "reset")
        assert not bench.rig.lit()
        bench.run(600)
        assert bench.rig.pixels() == PICTURE


def test_a_working_display_is_left_alone_even_if_it_gives_no_status():
    for gives_status in (True, False):
        bench = Bench(display_status=gives_status)
        bench.board.show(PICTURE)
        painted_at = bench.rig.last_pixel_us
        bench.run(2000)
        assert bench.rig.last_pixel_us == painted_at
        assert bench.rig.pixels() == PICTURE


def test_a_blanked_display_stays_dark_and_wakes_even_after_a_reset():
    bench = Bench()
    bench.board.show(PICTURE)
    bench.board.set_display_on(False)
    bench.run(600)
    assert bench.rig.pixels() == bytes(1024)
    bench.rig.fault("display", "reset")
    bench.board.set_display_on(True)
    assert bench.rig.pixels() == PICTURE


def test_a_bus_held_low_is_freed_at_start_and_mid_game():
    bench = Bench(faults=[("bus", "stuck")])
    assert bench.rig.lit()
    bench.rig.fault("bus", "stuck")
    bench.board.show(PICTURE)
    bench.run(700)
    assert bench.rig.pixels() == PICTURE
    assert bench.move("shake") == ["SHAKE"]
