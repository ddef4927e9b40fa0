"""A box that answers a real sync, written without the firmware so that years are quick."""

from base64 import b64decode, b64encode

from dicebox.sync.link import Link
from dicebox.sync.ports import Timeouts
from dicebox.sync.sync import sync_connected
from shared_rules import VERSION, class_lists, lines, records, settings, wire
from tests.support import school


class WiredBox(school.Box):
    """It has no clock chip, and is switched off between syncs."""

    def __init__(self, box_id="a00000000001", is_old=False):
        super().__init__(box_id)
        self.is_old, self.classes = is_old, b""
        self.steps, self.is_damaged, self.asked = {}, False, set()
        self.settings = dict(settings.DEFAULTS)
        self._arriving = b""

    def plug_into(self, db):
        return sync_connected(db, Link("wired", self._Stream(self), Timeouts()), lambda: None)

    def held(self):
        return class_lists.decode(self.classes)

    def one_turn(self, players, number=1, label=None):
        """A game of the class with this label if the box holds one, or else of this number. Gives its id."""
        chosen = next((each for each in self.held() if each.label == label), None)
        options = {"class_": chosen.number, "list": chosen.token} if chosen else {"class_": number}
        key = self.start("division", players, **options)
        self.turn("256", "56/2", "28")
        self.log += records.encode(self.session, [records.END])
        return key

    def answer(self, verb, words):
        end = len(self.log)
        self.asked.add(verb)
        if verb == "hello":
            about = {"firmware": "1.0.0" if self.is_old else VERSION, "damaged": int(self.is_damaged)}
            positions = {"first": 0, "end": end, "stored": self.confirmed, "boot": end}
            return {"id": self.id, "log": 1, "up": 5, **about, **positions}
        if verb == "read":
            return {"data": b64encode(self.log[int(words[0]) :][: int(words[1])]).decode()}
        if verb == "settings":
            self.settings |= lines.from_pairs(words)
            return self.settings
        if verb == "stored":
            self.confirmed = int(words[1])
        elif verb == "classes":
            return {"data": b64encode(self.classes).decode()}
        elif verb == "steps":
            return {"data": b64encode(self.steps.get(words[0][:6], b"")).decode()}
        elif verb.endswith("-piece"):
            self._arriving = self._arriving[: int(words[0])] + b64decode(words[1])
        elif verb == "classes-save":
            self.classes, self.is_damaged = self._arriving, False
        elif verb == "steps-save":
            self.steps[words[1][:6]] = self._arriving
        return {"room": 500_000} if verb == "status" else {}

    class _Stream:
        def __init__(self, box):
            self._box, self._reply = box, b""

        def write(self, data):
            request = wire.decode(wire.REQUEST, data)
            values = self._box.answer(request.verb, request.words)
            self._reply = wire.encode(wire.REPLY, wire.Message(request.tag, "ok", lines.to_pairs(values)))

        def read(self, wait=True):
            return self._reply
