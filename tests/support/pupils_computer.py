"""A pupil's computer, with real cards and hand-ins but no firmware, so that thirty are quick."""

import time

from dicebox.classroom import classes
from dicebox.sync import class_cards, hand_ins, pupil_files
from dicebox.sync.pupil_files import ClassCard
from dicebox.sync.pupils_box import PupilsBox
from shared_rules import records
from shared_rules.class_lists import ClassList
from shared_rules.class_steps import ClassSteps
from tests.support import school
from tests.support.wired_box import WiredBox

MONDAY = 1_790_000_000


class Computer(WiredBox):
    def __init__(self, number, card=None):
        super().__init__(f"c{number:011}")
        self.number, self.first, self.is_full = number, 0, False
        self.page = PupilsBox(self._exchange)
        if card:
            self.page.open_card("The card", card)

    def lesson(self, at=None, games=1, child=None):
        """Its own pupil plays Division against a guest."""
        options = {"class_": self.held()[0].number, "list": self.held()[0].token} if self.held() else {}
        child = child or school.Child("")
        for _ in range(games):
            self.play("division", {self.number: child, "g": child}, at or int(time.time()), **options)
            self.log += records.encode(self.session, [records.END])
        return self

    def hand_in(self):
        return self.page.hand_in().file

    def answer(self, verb, words):
        more = {"hello": {"first": self.first}, "status": {"full": int(self.is_full)}}
        return super().answer(verb, words) | more.get(verb, {})

    def _exchange(self, data):
        stream = self._Stream(self)
        stream.write(data)
        return stream.read()


def reset_after_each_lesson(lessons):
    """The hand-ins from a browser profile that is put back each time as it was after its first game."""
    computer, files = Computer(1), []
    computer.one_turn([1])
    saved = bytes(computer.log)
    for lesson in range(lessons):
        computer.log = bytearray(saved)
        computer.start("division", [1 + lesson % 30], school.FIRST_DAY + 3600 * lesson)
        computer.turn("256", "56/2", "28")
        files.append(computer.hand_in())
    return files


def card_of(db, name="4A", game="", **settings):
    return class_cards.make(db, classes.find(db, name), settings, game).file()


def read_hand_in(text):
    (found,) = pupil_files.find(pupil_files.HAND_IN, text)
    return found.hand_in("It", "ask again")


def take_in(db, *files):
    return hand_ins.take_in(db, [(f"file {at}", data) for at, data in enumerate(files, 1)])


def card(
    serial=1, token="aaaaaa000001", number="1", label="4A", pupils=(1, 2, 3), game="", to="", **settings
):
    listed = ClassList(token, number, label, bytes(pupils))
    return ClassCard(serial, MONDAY, listed, ClassSteps(0), settings, game, to)
