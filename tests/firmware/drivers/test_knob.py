"""The knob's drivers, on a simulated encoder whose contacts bounce. The made-up board has no PIO."""

from tests.firmware.drivers.bench import Bench

BOARDS = ("macropad", "made-up")


def turn(bench, turns, detent_ms):
    """Starts these turns, each a number of detents clockwise. Returns their events and length in ms."""
    events, length_us = [], 0
    for detents in turns:
        length_us = bench.rig.inputs.knob.turn(4 * detents, detent_ms * 1000)
        events += ["RIGHT" if detents > 0 else "LEFT"] * abs(detents)
    return events, length_us // 1000


def test_clockwise_closes_gp18_first_and_is_right():
    bench = Bench(board="macropad")
    for number, level in ((18, 0), (17, 0), (18, None), (17, None)):
        bench.rig.pins[number].drive_externally(level)
    assert bench.run(10) == ["RIGHT"]


def test_each_detent_is_one_event_at_any_speed_and_through_reversals():
    for board in BOARDS:
        bench = Bench(board=board, sensor="none")
        for detent_ms in (6, 11, 150):
            events, length_ms = turn(bench, (1, -1, 5, -3, 1, -2), detent_ms)
            assert bench.run(length_ms + 60) == events


def test_a_knob_that_springs_back_ends_where_it_began():
    for board in BOARDS:
        bench = Bench(board=board)
        for quarters in (1, -1, 2, -2, 3, -3):
            bench.rig.inputs.knob.turn(quarters)
            bench.rig.inputs.knob.turn(-quarters)
            events = bench.run(40)
            assert events == [] if abs(quarters) < 3 else events.count("LEFT") == events.count("RIGHT")


def test_a_flash_erase_neither_loses_nor_doubles_nor_reorders_a_detent():
    bench = Bench(board="macropad")
    for erase_ms, turns in ((45, (3, -4, 2)), (400, (30, -31, 9))):
        for starts_ms in (0, 1, 2, 3, 4, 5, 20):
            expected, length_ms = turn(bench, turns, 6)
            events = bench.run(starts_ms, gap_ms=1)
            bench.clock.spend_without_interrupts(erase_ms * 1000)
            assert events + bench.run(length_ms, gap_ms=2) == expected


def test_a_long_stall_holds_six_whole_turns():
    bench = Bench(board="macropad")
    expected, length_ms = turn(bench, (70, -55), 6)
    bench.clock.spend_without_interrupts(length_ms * 1000)
    assert bench.run(200, gap_ms=1) == expected


def test_counting_in_an_interrupt_would_lose_detents_in_an_erase():
    bench = Bench(board="made-up")
    turn(bench, (5,), 6)
    bench.clock.spend_without_interrupts(45_000)
    assert bench.run(50) == []
