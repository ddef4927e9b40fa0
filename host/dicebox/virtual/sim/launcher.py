"""Starts a virtual box: runs the firmware's own main.py, with simulated hardware in place of `machine`.

The options arrive as one line of JSON on standard input. From then on, remote.py takes commands from there.
"""

import json
import os
import sys

from .clock import Clock
from .entropy import Entropy
from .flash import Flash
from .remote import Remote
from .rig import Rig
from .usb import Usb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Overlay:
    """Acts as `module`, but with some of its attributes replaced."""

    def __init__(self, module: object, names: "dict[str, Any]") -> None:
        self._module = module
        for name, value in names.items():
            setattr(self, name, value)

    def __getattr__(self, name: str) -> "Any":
        return getattr(self._module, name)


def mount(flash: Flash, path: str) -> None:
    """Mounts littlefs as a Pico does at power-on, which includes formatting a flash that will not mount."""
    vfs = __import__("vfs")
    try:
        filesystem = vfs.VfsLfs2(flash, progsize=256)
    except OSError:
        vfs.VfsLfs2.mkfs(flash, progsize=256)
        filesystem = vfs.VfsLfs2(flash, progsize=256)
    vfs.mount(filesystem, path)
    os.chdir(path)


def run() -> None:
    options = json.loads(sys.stdin.readline())
    clock = Clock(options["first_tick_ms"])
    rig = Rig(clock, json.loads(options["board"]), options["parts"])
    usb = Usb(clock)
    entropy = Entropy(options["seed"])
    remote = Remote(clock, rig, usb, entropy)
    clock.on_sleep = remote.on_sleep
    remote.main["BOARD"] = options["board"]  # as the installer defines it at the top of main.py
    with open(options["firmware"] + "/main.py") as file:
        main = file.read()

    modules: dict[str, Any] = dict(rig.modules, time=clock, select=usb)
    os_overrides: dict[str, Any] = {"urandom": entropy.read}
    sys_overrides: dict[str, Any] = {"stdin": usb, "stdout": usb}
    if sys.implementation.name == "micropython":
        remote.flash = flash = Flash(options["flash"], options["blocks"], clock, remote.on_cut)
        mount(flash, "/dicebox-flash")
        if options["erase_ms"]:
            flash.erase_us, flash.page_us = options["erase_ms"] * 1000, 500
    else:
        from . import cpython

        modules.update(cpython.MODULES)
        os_overrides.update(cpython.use_folder(options["flash"], options["blocks"]))
        sys_overrides["print_exception"] = cpython.print_exception
    modules.update({"os": Overlay(os, os_overrides), "sys": Overlay(sys, sys_overrides)})
    sys.path.insert(0, options["rules"])
    __import__("shared_rules")  # now, so that it is this copy and not some other installed one
    sys.path[:1] = [options["languages"], options["firmware"]]
    sys.modules.update(modules)
    try:
        exec(main, remote.main)
    except KeyboardInterrupt:
        remote.state = "stopped"
    while True:
        usb.receive(b"\x03")  # discards serial input, as there is no Python prompt to read it
        clock.sleep_ms(10)
