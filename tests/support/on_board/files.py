"""Run on MicroPython by played_box.on_flash."""

import json
import os
import sys
from binascii import a2b_base64, b2a_base64

sys.path.insert(0, sys.argv[1])
from sim.clock import Clock
from sim.flash import Flash
from sim.launcher import mount


def walk(folder):
    for name, kind, *_ in os.ilistdir(folder or "."):
        if kind == 0x4000:
            yield from walk(folder + name + "/")
        else:
            with open(folder + name, "rb") as file:
                yield folder + name, b2a_base64(file.read()).decode()


mount(Flash(sys.argv[2], int(sys.argv[3]), Clock(), None), "/flash")
files = json.load(sys.stdin)
# A log that is written takes the place of the one in its folder, however that was split into files.
for path in list(dict(walk(""))) if files else ():
    folder, _, name = path.rpartition("/")
    if name.isdigit() and any(new.startswith(folder + "/") for new in files):
        os.remove(path)
for path, data in files.items():
    for at, letter in enumerate(path):
        if letter == "/":
            try:
                os.mkdir(path[:at])
            except OSError:
                pass
    with open(path, "wb") as file:
        file.write(a2b_base64(data))
print(json.dumps(dict(walk(""))))
