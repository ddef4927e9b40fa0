"""A simulated class follows the printed plan on the real firmware, from the first sync to certificates."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from dicebox.classroom import roster
from dicebox.exports import gradebook, report_file
from dicebox.sync.pupils_box import PupilsBox
from dicebox.virtual.demo.learners import Learner
from dicebox.virtual.demo.players import Group
from shared_rules.setting_table import RECOMMENDED
from tests.support.campaigns import TORTURE
from tests.support.practising import sync
from tests.support.pupils_computer import card_of, take_in
from tests.support.school import DAY, FIRST_DAY

SURE = Learner(chances=(1, 0), passes=0.3)
LEAVES_OUT = replace(SURE, slips=0.9, mistake="remainder-left-out", way="habit")
# How each plays in the first lesson, and from the fourth on.
STORIES = {
    "Ash": (replace(SURE, step=2, way="guesses"), replace(SURE, step=5, way="guesses")),
    "Birch": (replace(LEAVES_OUT, step=4), replace(SURE, step=4, way="habit")),
    "Cedar": (replace(SURE, step=1, way="habit"), replace(SURE, step=1, way="habit")),
    "Elm": (replace(SURE, step=7), replace(SURE, step=7)),
}
NAMES = [f"{name} {table}" for table in "ABCDEFG"[: 7 if TORTURE else 1] for name in STORIES]


class Boxes:
    """They have no clocks, and are switched off between lessons."""

    def __init__(self, db, laptop, new_box, random):
        self._db, self._laptop, self._random = db, laptop, random
        self._boxes = [new_box() for _ in range(len(NAMES) // 4)]
        self.after_lesson()

    def tables(self, game):
        """Pupils sit anywhere. For Division, half of them wait for the others."""
        numbers, size = (
            self._random.sample(range(1, len(NAMES) + 1), len(NAMES)),
            2 if game == "division" else 4,
        )
        for at, first in enumerate(range(0, len(NAMES), size)):
            box = self._boxes[at % len(self._boxes)]
            box.start(game, numbers[first : first + size])
            yield box

    def after_lesson(self):
        for box in self._boxes * 2:  # again, to tell the first boxes what the later ones knew
            self._laptop.says += 20
            box.box.reboot()
            sync(self._db, box)
            box.box.reboot()


class Computers:
    def __init__(self, db, laptop, new_box, random):
        self._db, self._link = db, card_of(db, game="practice")
        self._boxes = [new_box() for _ in NAMES]
        self._pages = [PupilsBox(box.box.exchange, now=db.clock) for box in self._boxes]

    def tables(self, game):
        for number, (box, page) in enumerate(zip(self._boxes, self._pages, strict=True), 1):
            page.open_card("The link", self._link)
            box.box.wait(100)
            if game == "practice":
                box.choose(str(number))
            else:
                box.press("BACK", "BACK")  # to the menu, and on to the home screen, where `start` begins
                box.start(game, [number])
            yield box

    def after_lesson(self):
        form = "Code\n" + "\n".join(f'"{page.hand_in().code}"' for page in self._pages)
        assert not take_in(self._db, form.encode()).refused


@pytest.mark.parametrize("way", [Boxes, Computers])
def test_all_that_the_plan_promises_appears(way, db, laptop, teacher, new_box):
    random, laptop.says = Random(1), FIRST_DAY
    plan = teacher.visit("/print/six-lessons").text
    games = [game.lower() for game in re.findall(r"<td><b>(\w+)[.,]</b>", plan)]
    assert (games[0], len(games), games[-1]) == ("quiz", 6, "quiz") and "All-Play in teams" in plan
    made = roster.make_class(db, "4A", NAMES)
    room, reports = way(db, laptop, new_box, random), []
    for lesson, game in enumerate(games):
        laptop.says += 3 * DAY
        pupils = {at: STORIES[name.split()[0]][lesson >= 3] for at, name in enumerate(NAMES, 1)}
        for box in room.tables(game):
            box.keypad = True
            group = Group(box, pupils, random)
            group.options = RECOMMENDED
            group.play_to_the_end()
            box.press("BACK")
        laptop.says += 3000
        room.after_lesson()
        reports.append(teacher.visit("/report").words)

    def says(lesson, heading, name):
        return re.search(f"{heading}((?!Try this|Give them).)* {name} ", reports[lesson - 1])

    assert says(1, "Two steps or more behind", "Cedar")
    assert says(3, "Leaves out the remainder", "Birch")
    assert says(4, "Picks a move without comparing", "Ash")
    assert says(4, "Misses the bonus", "(Birch|Cedar)") or says(4, "Finds the best move", "Elm")
    assert says(5, "Lately mended", "Birch") and says(5, "Ready for more", ".*Elm")
    tables = len(NAMES) // 4
    assert f"at the start, {3 * tables} now" in reports[-1]
    pupils = json.loads(report_file.as_json(db))["classes"][0]["pupils"]
    assert [pupil["trend"] for pupil in pupils] == ["improved", "improved", None, None] * tables
    filled = gradebook.fill(db, "\n".join(["Name", *NAMES]).encode(), made)
    assert [mark.cell for mark in filled.marks] == ["100", "100", "25", "100"] * tables
    earned = re.findall('class="name"><bdi>(\\w+)', teacher.visit("/print/certificates/1").text)
    assert earned == ["Ash", "Birch"] * tables
