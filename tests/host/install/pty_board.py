"""Real MicroPython and littlefs behind a pty, near enough to a Pico for real mpremote.

The unix build ends at a soft reset and takes no Ctrl-C from its input, so a thread between it and the
pty restarts it, and passes Ctrl-C on through a pipe. A signal would end an interpreter that is between
programs.
"""

import base64
import json
import os
import select
import subprocess
import threading
import tty
from contextlib import contextmanager, suppress
from pathlib import Path

import dicebox.virtual
from dicebox.install.repl import stopped
from dicebox.sync.link import connect
from dicebox.virtual.sim.flash import BLOCK, PICO_BLOCKS
from tests.support import micropython
from tests.support.boards import PICO
from tests.support.laptop import Sockets

BLANK = b"\xff" * PICO_BLOCKS * BLOCK
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"


def _launch(flash, mode, parts=None, ctrl_c=0, regions=None):
    side = Path(__file__).with_name("pty_board_side.py")
    inspect = [] if mode == "files" else ["-i"]
    sim_parent = Path(dicebox.virtual.__file__).parent
    return subprocess.Popen(
        [micropython.find(), "-X", "heapsize=16M", *inspect, side, sim_parent, flash, mode],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={
            "PARTS": json.dumps(parts or {}),
            "PICO": PICO.to_json(),
            "CTRL_C": str(ctrl_c),
            "REGIONS": json.dumps(regions),
        },
        pass_fds=[ctrl_c],
    )


@contextmanager
def file_reader(flash, region=None):
    """Gives a function that returns the flash's files as they now are, or None if it will not mount."""
    with _launch(flash, "files", regions=region and [region, region]) as reader:

        def read():
            reader.stdin.write(b"\n")
            reader.stdin.flush()
            files = json.loads(reader.stdout.readline())
            return files and {path: base64.b64decode(content) for path, content in files.items()}

        yield read


class PtyBoard:
    """Powered while it is entered. `cable` may change what the laptop sends.

    `image` is a filesystem or, with `regions`, a whole flash: see chip.py.
    """

    def __init__(self, folder, image=BLANK, parts=None, regions=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.flash = folder / "flash"
        self.flash.write_bytes(image)
        self.trace = folder / "flash.trace"
        self.trace.write_text("")
        self.cable = lambda sent: sent
        self._parts, self._regions = parts, regions

    def __enter__(self):
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port = os.ttyname(self._slave)
        self._off = threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.unplug()

    def unplug(self):
        if not self._off.is_set():
            self._off.set()
            self._thread.join()
            os.close(self._master)
            os.close(self._slave)

    def files(self):
        with file_reader(self.flash, self._regions and self._regions[1]) as read:
            return read()

    def stopped(self):
        return stopped(Sockets(self.flash.parent), self.port)

    def connect(self):
        return connect(Sockets(self.flash.parent), self.port)

    def put(self, files):
        with self.stopped() as board:
            for path, content in files.items():
                board.write(path, content)

    def _run(self):
        raw = False
        while not self._off.is_set():
            ctrl_c, self._ctrl_c = os.pipe()
            with _launch(
                self.flash, "prompt" if raw else "main", self._parts, ctrl_c, self._regions
            ) as python:
                raw = self._relay(python, raw)
                python.kill()
                with suppress(BrokenPipeError):
                    python.stdin.close()
            os.close(ctrl_c)
            os.close(self._ctrl_c)
            self._to_laptop(b"MPY: soft reboot\r\n")

    def _relay(self, python, raw):
        """Until a soft reset or a power cut. Returns whether the REPL was raw, as a Pico remembers that."""
        to_python, from_python = python.stdin.fileno(), python.stdout.fileno()
        in_main, recent = not raw, b""
        os.read(from_python, 1)  # sent once the flash is mounted
        if raw:
            os.write(to_python, b"\x01")
        while not self._off.is_set():
            ready = select.select([self._master, from_python], [], [], 0.02)[0]
            if from_python in ready:
                if not (said := os.read(from_python, 4096)):
                    break
                recent = recent[-len(RAW_BANNER) :] + said
                if RAW_BANNER in recent or b">>> " in recent:
                    in_main, raw = False, recent.rfind(RAW_BANNER) > recent.rfind(b">>> ")
                self._to_laptop(said)
            elif ready:
                sent = self.cable(os.read(self._master, 4096))
                if in_main and b"\x03" in sent:
                    in_main = False
                    self._interrupt(python)
                with suppress(BrokenPipeError):
                    os.write(to_python, sent)
        return raw

    def _interrupt(self, python):
        """Stops main.py, if it still runs, and waits for the prompt."""
        os.write(self._ctrl_c, b"\x03")
        said = b""
        while b">>> " not in said and python.poll() is None and not self._off.is_set():
            if select.select([python.stdout], [], [], 0.1)[0]:
                said += os.read(python.stdout.fileno(), 4096)
        self._to_laptop(said)

    def _to_laptop(self, said):
        with suppress(BlockingIOError):  # a Pico also drops what nobody reads
            os.write(self._master, said)
