"""Answers Practice or the Quiz on a PlayedBox, and reads the steps back from its log."""

from dicebox.sync.link import Link
from dicebox.sync.ports import Timeouts
from dicebox.sync.sync import sync_connected
from shared_rules import wire
from shared_rules.games.division import Division
from shared_rules.match import NOTHING


def answer(box, marks, pupil=None):
    """One try for each mark: + is right, x is wrong, and - is a pass. With several playing, name `pupil`."""
    for mark in marks:
        if pupil:
            box.choose(str(pupil))
        if box.at == "dots":
            box.press("OK")
        box.enter({"+": right_answer(box), "x": "0", "-": NOTHING}[mark])
        box.press("OK")


def right_answer(box):
    return Division(*map(int, box.box.where.subject.split("/"))).solution()


def leave(box):
    """Switches off and on, and does not carry on."""
    box.box.reboot()
    if box.at == "carry-on":
        box.press("BACK")
    if box.at == "leave":
        box.press("RIGHT", "OK")


def steps_asked(box, seat=0):
    """The step of each question that this seat has had in the latest game."""
    steps = []
    for words in map(str.split, box.events()):
        if words[0] == "S":
            steps = []
        elif words[:2] == ["n", str(seat)]:
            steps.append(int(words[3]))
    return steps


def sync(db, box, before=None):
    """`before` has, by command, something that happens just before the laptop first sends it."""
    return sync_connected(db, Link("box", _Cable(box.box, dict(before or {})), Timeouts()), lambda: None)


class _Cable:
    def __init__(self, box, before):
        self._box, self._before, self._reply = box, before, b""

    def write(self, data):
        if interruption := self._before.pop(wire.decode(wire.REQUEST, data).verb, None):
            interruption()
        self._reply = self._box.exchange(data)

    def read(self, wait=True):
        return self._reply
