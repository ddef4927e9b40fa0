"""A model of a lesson: four simulated pupils play the real firmware by its buttons, against the bell."""

from math import inf
from statistics import mean

from dicebox.virtual.demo.habits import Habits
from shared_rules import records
from shared_rules.games import practice
from tests.support.boards import MACROPAD
from tests.support.logs import replayed
from tests.support.played_box import AVERAGE_PUPIL

LESSON_S, CHOOSE_S, DIVIDE_S, PRESS_S, READ_S = 20 * 60, 10, 20, 1, 4
PUPILS = [1, 2, 3, 4]
SETTLING = 20  # answers


class Bell(Exception):
    pass


class Lesson:
    """Seating is part of it. The pupils go again until the bell, but a Quiz is played once, to its end."""

    def __init__(self, box, game, seed=1):
        self._bell_s = inf if game == "quiz" else LESSON_S
        self._working = list(PUPILS)
        self.box, self.now_s, self.first_game_ended_s = box, 0, None
        self._group, self._press = box.group(AVERAGE_PUPIL, seed), box.box.press
        self._ready_s = {}  # in Practice and the Quiz: when each pupil will have an answer on paper
        box.box.press = self._timed_press
        try:
            box.start(game, PUPILS)
            while True:
                self._step()
        except Bell:
            box.box.press = self._press

    def new_divisions(self):
        """The mean a child, less those by 1 and those asked again."""
        return sum(turn.move.divisor > 1 for turn in first_answers(self.box)) / len(PUPILS)

    def _pass(self, seconds):
        self.now_s += seconds
        if self.now_s > self._bell_s:
            raise Bell

    def _timed_press(self, name):
        self._pass(PRESS_S)
        self._press(name)
        self._pass(READ_S * (self.box.at in ("hint", "working")))

    def _step(self):
        where = self.box.box.where
        if where.id == "board":
            return self._next_who_is_ready()
        if where.id == "end":
            self.first_game_ended_s, self._ready_s = self.first_game_ended_s or self.now_s, {}
            if where.game == "quiz":
                raise Bell
        elif where.id == "finished":
            self._working.remove(int(where.player))
        elif where.id == "write":
            self._pass(CHOOSE_S + DIVIDE_S)
        elif where.game == "division" and where.id == "move":
            self._pass(CHOOSE_S)
        elif where.game == "division" and where.id == "remainder" and not where.subject.startswith("="):
            self._pass(DIVIDE_S)
        return self._group.step()

    def _next_who_is_ready(self):
        """Whoever last had the box has just seen their next division, or has a miss to work again."""
        for pupil in self._working:
            self._ready_s.setdefault(pupil, self.now_s + DIVIDE_S)
        pupil = min(self._ready_s, key=self._ready_s.get)
        self._pass(max(0, self._ready_s.pop(pupil) - self.now_s))
        is_behind = (pupil - int(self.box.box.where.picked)) % len(PUPILS) > len(PUPILS) / 2
        self.box.choose(str(pupil), "LEFT" if is_behind else "RIGHT")


def presses_a_turn(new_box, turns=1000):
    """In Division, for each way to play. A detent counts as a press."""
    found = {}
    for name, keypad, board in (
        ("buttons", False, None),
        ("keypad", True, None),
        ("macropad", True, MACROPAD),
    ):
        with new_box(name, board=board) as box:
            found[name] = box.presses_a_turn(keypad, turns)
    return found


def first_answers(box):
    sessions = {}
    for line in box.log().splitlines(keepends=True):
        sessions.setdefault(records.decode(line)[0], []).append(line)
    turns = [turn for lines in sessions.values() for turn in replayed(lines).turns]
    return [turn for turn in turns if turn.tries and turn.note != practice.AGAIN]


def step_of(dividend, divisor):
    lowest = min(step for step in range(1, practice.TOP_STEP + 1) if practice.fits(step, dividend, divisor))
    return lowest + (lowest == 6 and "0" in str(dividend // divisor))


def settled_share(box, secure_step, answers):
    """First tries right, for a pupil who gets 95% up to that step, 70% on the next, and 35% beyond."""
    box.keypad = True
    box.start("practice", [1])
    groups, given = [box.group(Habits(slips=slips), seed) for seed, slips in enumerate((0.05, 0.3, 0.65))], 0
    while given < SETTLING + answers:
        subject, beyond = box.box.where.subject, 0
        if box.at == "remainder" and not subject.startswith("="):
            beyond = step_of(*map(int, subject.split("/"))) - secure_step
            given += 1
        groups[min(2, max(0, beyond))].step()
    return mean(not turn.tries[0][1] for turn in first_answers(box)[SETTLING:])
