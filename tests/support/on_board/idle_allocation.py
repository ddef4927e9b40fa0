"""Run by real MicroPython: counts what an idle box allocates."""

import gc
import sys

sys.path[:0] = [".", "firmware", "host/dicebox/virtual"]


def count_idle_allocation(board):
    """The simulated chips allocate, so their share is measured and taken off."""
    from tests.firmware.drivers.bench import Bench

    bench = Bench(board=board, battery="4.5")
    bench.run(100)
    read = bench.rig.bus.readfrom_mem_into
    by_chips = [0]

    def metered_read(address, register, buffer):
        before = gc.mem_alloc()
        read(address, register, buffer)
        by_chips[0] += gc.mem_alloc() - before

    bench.rig.bus.readfrom_mem_into = metered_read
    gc.collect()
    gc.disable()
    before = gc.mem_alloc()
    for _ in range(400):
        bench.board.poll()
        bench.clock.sleep_ms(3)
    print(gc.mem_alloc() - before - by_chips[0])


count_idle_allocation("pico")
count_idle_allocation("macropad")
