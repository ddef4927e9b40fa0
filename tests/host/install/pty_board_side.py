"""Runs on real MicroPython, and does what a Pico does at start. Its other half is pty_board.py.

micropython -i pty_board_side.py SIM_PARENT FLASH main|prompt|files
"""

import binascii
import json
import os
import select
import sys

import vfs

sys.path.insert(0, sys.argv[1])
from sim.clock import Clock
from sim.flash import BLOCK, Flash
from sim.rig import Rig

PAGE = 256
BLOCK_COUNT = 4


class TracedFlash(Flash):
    """Adds each erase and program to a trace beside the image."""

    def __init__(self, path):
        super().__init__(path, os.stat(path)[6] // BLOCK, Clock(), sys.exit)
        self._trace = open(path + ".trace", "a")  # noqa: SIM115

    def _write(self, address, data, duration_us):
        super()._write(address, data, duration_us)
        self._trace.write(f"{address} {data.hex()}\n")


class Region:
    """A part of the flash, as `rp2.Flash` is. Addresses past the chip's end wrap round."""

    def __init__(self, flash, start, sectors):
        self._flash, self._first, self._sectors = flash, start // BLOCK, sectors

    def _block(self, block):
        return (self._first + block) % self._flash.ioctl(BLOCK_COUNT, 0)

    def readblocks(self, block, buffer, offset=0):
        self._flash.readblocks(self._block(block), buffer, offset)

    def writeblocks(self, block, buffer, offset=0):
        self._flash.writeblocks(self._block(block), buffer, offset)

    def ioctl(self, request, block):
        return self._sectors if request == BLOCK_COUNT else self._flash.ioctl(request, self._block(block))


class Chip:
    """Stands in for the modules `rp2` and `uctypes`."""

    def __init__(self, flash, at_power_on, usual):
        self._flash, self._at_power_on, self._usual = flash, at_power_on, usual

    def Flash(self, start=None):
        return Region(self._flash, *(self._at_power_on if start is None else self._usual))

    def bytes_at(self, address, count):
        content = bytearray(count)
        Region(self._flash, 0, 0).readblocks((address - 0x10000000) // BLOCK, content, address % BLOCK)
        return bytes(content)


def read_all(filesystem, folder, files):
    for entry in filesystem.ilistdir("/" + folder):
        path = folder + entry[0]
        if entry[1] == 0x4000:
            read_all(filesystem, path + "/", files)
        else:
            with filesystem.open(path, "rb") as file:
                files[path] = binascii.b2a_base64(file.read()).decode()
    return files


def sleep_unless_interrupted(ctrl_c, poller):
    if poller.poll(1):
        ctrl_c.read(1)
        raise KeyboardInterrupt


def start(path, mode):
    flash, regions = TracedFlash(path), json.loads(os.getenv("REGIONS"))
    if regions:
        chip = sys.modules["rp2"] = sys.modules["uctypes"] = Chip(flash, *regions)
        flash = chip.Flash()
    if mode == "files":  # for each line of input, mounts afresh and prints every file
        while sys.stdin.readline():
            try:
                print(json.dumps(read_all(vfs.VfsLfs2(flash, progsize=PAGE), "", {})))
            except OSError:
                print("null")
        return

    ctrl_c, poller = open(int(os.getenv("CTRL_C")), "rb"), select.poll()  # noqa: SIM115
    poller.register(ctrl_c, select.POLLIN)
    sys.path[:] = ["", ".frozen"]
    try:
        filesystem = vfs.VfsLfs2(flash, progsize=PAGE)
    except OSError:
        vfs.VfsLfs2.mkfs(flash, progsize=PAGE)
        filesystem = vfs.VfsLfs2(flash, progsize=PAGE)
    vfs.umount("/")
    vfs.mount(filesystem, "/")
    os.chdir("/")
    try:
        if regions and "boot.py" in os.listdir():
            with open("boot.py", "rb") as file:
                exec(file.read(), globals())
    finally:
        print()

    if mode == "main" and "main.py" in os.listdir():
        clock = sys.modules["time"] = Clock()
        clock.on_sleep = lambda: sleep_unless_interrupted(ctrl_c, poller)
        with open("main.py") as file:
            main = file.read()
        described = [eval(line[8:]) for line in main.split("\n") if line.startswith("BOARD = ")]
        board = json.loads(described[0] if described else os.getenv("PICO"))
        sys.modules.update(Rig(clock, board, json.loads(os.getenv("PARTS"))).modules)
        exec(main, {"__name__": "__main__"})


start(*sys.argv[2:])
