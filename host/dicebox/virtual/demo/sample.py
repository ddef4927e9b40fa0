"""The page's sample class: a simulated unit of three weeks, generated without a box so that it is quick."""

from dataclasses import dataclass, replace
from random import Random

from dicebox.classroom.roster import make_class
from dicebox.reports.choosing import BEST, GUESSES, HABIT
from dicebox.store import boxes, logs
from dicebox.store.connection import Store, transaction
from dicebox.virtual.demo.learners import Learner
from dicebox.virtual.demo.no_box import play
from shared_rules import VERSION, records
from shared_rules.class_steps import PupilStep
from shared_rules.setting_table import RECOMMENDED

_BOX, _DAY_S = "a5a5a5a5a5a5", 86400
_ROOM = 500_000  # bytes
_LESSONS = (  # how many days ago, and the game
    (19, "quiz"),
    (17, "practice"),
    (15, "division"),
    (12, "division"),
    (10, "practice"),
    (8, "division"),
    (5, "practice"),
    (3, "practice"),
    (1, "quiz"),
)


@dataclass(frozen=True)
class _Story:
    first_step: int
    last_step: int
    way: str = HABIT
    mistake: str = "other"
    mistake_ends: int = len(_LESSONS)  # the first lesson without it
    leaves: int = len(_LESSONS)  # the first lesson that they miss

    def in_lesson(self, lesson: int) -> Learner:
        step = self.first_step + round((self.last_step - self.first_step) * min(1, lesson / 6))
        learner = Learner(step=step, way=self.way)
        if self.mistake != "other" and lesson < self.mistake_ends:
            return replace(learner, slips=0.85, mistake=self.mistake)
        return learner


# Trees, so that nobody takes them for real children.
_CLASS = {
    "Alder": _Story(5, 8, BEST),
    "Ash": _Story(2, 5),
    "Aspen": _Story(3, 5),
    "Beech": _Story(4, 7, BEST),
    "Birch": _Story(3, 4, mistake="remainder-left-out"),
    "Cedar": _Story(2, 4),
    "Cherry": _Story(3, 6),
    "Elm": _Story(4, 5, mistake="carry-dropped"),
    "Fir": _Story(0, 1),
    "Hazel": _Story(1, 4),
    "Holly": _Story(4, 6, BEST),
    "Juniper": _Story(3, 4, mistake="remainder-left-out"),
    "Larch": _Story(6, 3),
    "Laurel": _Story(2, 5, BEST),
    "Linden": _Story(3, 5, GUESSES),
    "Maple": _Story(3, 5, mistake="remainder-left-out", mistake_ends=5),
    "Oak": _Story(4, 4, leaves=2),
    "Olive": _Story(2, 4),
    "Pine": _Story(1, 3),
    "Poplar": _Story(3, 4, mistake="carry-dropped"),
    "Rowan": _Story(2, 5, GUESSES),
    "Spruce": _Story(5, 7),
    "Willow": _Story(2, 4),
    "Yew": _Story(3, 3, leaves=0),
}


def fill(db: Store) -> None:
    """Fills an empty store."""
    random = Random(7)
    log = bytearray()
    now = db.now()
    stories = {str(number): story for number, story in enumerate(_CLASS.values(), 1)}
    steps: dict[str, PupilStep] = {}
    for lesson, (days_ago, game) in enumerate(_LESSONS):
        present = [player for player, story in stories.items() if lesson < story.leaves]
        for first in range(0, len(present), 4):
            start = records.Start(game, present[first : first + 4], RECOMMENDED, 0, now - days_ago * _DAY_S)
            pupils = [stories[player].in_lesson(lesson) for player in start.players]
            session = len(log)
            for event in (start.event(), *play(start.new_game(), pupils, steps, random), [records.END]):
                log += records.encode(session, event)
    with transaction(db):
        logs.add(db, logs.Visit(_BOX, now, 0, 0, len(log), len(log), 0), 0, bytes(log))
        boxes.note_state(db, _BOX, VERSION, _ROOM)
        boxes.mark_simulated(db)
        make_class(db, "Simulated class", list(_CLASS))
