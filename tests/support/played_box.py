"""A virtual box with a pupil's hands on it, and dice that land as the test says."""

import json
import subprocess
from base64 import b64decode, b64encode
from contextlib import contextmanager
from pathlib import Path
from random import Random
from zlib import crc32

from dicebox import virtual
from dicebox.common import paths
from dicebox.virtual.box import FREE_BLOCKS, VirtualBox
from dicebox.virtual.demo.habits import Habits
from dicebox.virtual.demo.hands import Hands
from dicebox.virtual.demo.players import Group
from shared_rules import class_lists, class_steps, games, lines, records, wire

MENU_GAMES = [game.name for game in games.GAMES if game.flow]
AVERAGE_PUPIL = Habits(slips=0.2, finds_best=0.5)
WIDE_NAMES = [88, 89, 90, 92, 93, 94, 98, 99]
ON_BOARD = Path(__file__).with_name("on_board")


class PlayedBox(Hands):
    def __init__(self, state, micropython=None, seed=1, kind=VirtualBox, **options):
        super().__init__(kind(paths.home(), state, micropython, seed=seed, **options))
        self.micropython = micropython
        self.ten_sided, self.options = False, {}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.box.close()

    def roll(self, *faces):
        self.box.do("plan_random", [face if self.ten_sided else face - 1 for face in faces])
        self.press("ROLL")

    def play(self, move, answer):
        self.pick(move)
        self.enter(answer)

    def group(self, pupil=None, seed=1):
        group = Group(self, {}, Random(seed), pupil or Habits())
        group.options = self.options
        return group

    def presses_a_turn(self, keypad, turns):
        """In Division, from ROLL to the next player's ROLL."""
        self.keypad = keypad
        self.settings(target=9999)
        self.start("division", [None] * 6)
        group, self.presses = self.group(AVERAGE_PUPIL), 0
        for _ in range(turns):
            group.step()
            while self.at != "turn":
                group.step()
        return self.presses / turns

    def reply_to(self, verb, *words):
        request = wire.encode(wire.REQUEST, wire.Message("t", verb, [str(word) for word in words]))
        return wire.decode(wire.REPLY, self.box.exchange(request))

    def ask(self, verb, *words):
        reply = self.reply_to(verb, *words)
        assert reply.verb == "ok", reply.words
        return lines.from_pairs(reply.words)

    def fetch(self, verb, *words):
        return b64decode(self.ask(verb, *words)["data"])

    def settings(self, **values):
        self.options.update(self.ask("settings", *lines.to_pairs(values)))
        self.ten_sided = self.options["dice"].endswith("10")

    def hold(self, *classes):
        """As a sync would tell it. A class is its token, number, label and pupil numbers."""
        lists = [class_lists.ClassList(*each[:3], bytes(each[3])) for each in classes]
        self._send("classes", class_lists.encode(lists))

    def give_steps(self, token, steps, is_chosen=False):
        """As a sync would. `steps` has a step, or a step and a focus, by pupil number."""
        sent = class_steps.ClassSteps(0)
        for pupil, step in steps.items():
            step, focus = step if isinstance(step, tuple) else (step, "")
            sent.put(str(pupil), class_steps.PupilStep(step, focus=focus, is_chosen=is_chosen))
        self._send("steps", sent.encode(), token, self.ask("hello")["end"])

    def steps_of(self, token):
        return class_steps.decode(self.fetch("steps", token))

    def _send(self, kind, data, *words):
        for at in range(0, len(data), 200):
            self.ask(f"{kind}-piece", at, b64encode(data[at : at + 200]).decode())
        self.ask(f"{kind}-save", crc32(data), *words)

    def log(self):
        hello, data = self.ask("hello"), b""
        while (position := int(hello["first"]) + len(data)) < int(hello["end"]):
            chunk = b64decode(self.ask("read", position, wire.MAX_READ)["data"])
            assert chunk, f"The log has a hole at {position}."
            data += chunk
        return data

    def events(self):
        """Without the records of the clocks."""
        events = [records.decode(line)[1] for line in self.log().splitlines(keepends=True)]
        return [" ".join(event) for event in events if event[0] != records.CLOCKS]

    def plant(self, files):
        """Switches off, writes files straight to the flash, and switches on."""
        state = self.box.state
        if self.micropython:
            on_flash(state, self.micropython, files)
        else:
            for name, data in files.items():
                (state / "flash" / name).parent.mkdir(parents=True, exist_ok=True)
                (state / "flash" / name).write_bytes(data)
        self.box.reboot()

    @contextmanager
    def glimpse(self, button, duration_ms):
        """Stops the clock part of the way through a press."""
        self.box.pause_before(button)
        self.box.do("switch", button, True)
        self.box.wait(duration_ms)
        yield
        self.box.wait(50)
        self.box.do("switch", button, False)
        self.box.wait(900)

    def crash(self):
        return b64decode(self.ask("crash")["data"]).decode()

    def measure(self, collect=False):
        return self.box.do("measure", collect)


def on_flash(state, micropython, write=None, blocks=FREE_BLOCKS):
    """Writes files to a littlefs image while its box is off, and returns every file that is on it."""
    state.mkdir(parents=True, exist_ok=True)
    done = subprocess.run(
        [
            micropython,
            "-X",
            "heapsize=32M",
            ON_BOARD / "files.py",
            Path(virtual.__file__).parent,
            state / "flash.img",
            str(blocks),
        ],
        input=json.dumps({name: b64encode(data).decode() for name, data in (write or {}).items()}),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return {name: b64decode(data) for name, data in json.loads(done.stdout).items()}


def misfits(labels):
    """Text that runs off the screen, or into other text."""
    boxes = [
        (x, y, x + (width or 5 * height // 8), y + height * 7 // 8, text)
        for x, y, width, height, text in labels
    ]
    found = [
        text for left, top, right, bottom, text in boxes if left < 0 or top < 0 or right > 128 or bottom > 63
    ]
    for at, (left, top, right, bottom, text) in enumerate(boxes):
        found += [
            f"{text} / {other[4]}"
            for other in boxes[:at]
            if left < other[2] + 2 and other[0] < right + 2 and top < other[3] and other[1] < bottom
        ]
    return found
