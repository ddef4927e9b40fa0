"""Some years of a school with two laptops, by a model that knows who really played.

The boxes and the shared computers run the real firmware. A child picks the label that is on their class's
wall sheet if it is offered, or else "Another class", and does not notice a box that asks nothing.
"""

from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from dicebox.classroom import backup, classes, edits, enrolment, erase, roster, sessions, waiting, years
from dicebox.store.database import open_store
from dicebox.sync.pupils_box import PupilsBox
from dicebox.virtual.demo.hands import Lost
from shared_rules import class_lists
from tests.support.campaigns import TORTURE
from tests.support.played_box import PlayedBox
from tests.support.practising import sync
from tests.support.pupils_computer import card_of, take_in
from tests.support.school import DAY

SEPTEMBER = 1_788_260_400
STEPS = {"play": 24, "sync": 16, "computer_lesson": 14, "hand_in": 6, "answer": 3, "restore": 4}
STEPS |= {"newcomer": 3, "leaver": 3, "erase_pupil": 1, "erase_class": 1, "share_class": 1}
STEPS |= {"new_year": 2, "move_up": 3, "second_class": 2, "finish_second_class": 2, "new_laptop": 1}


@dataclass
class Game:
    child: str
    teacher: "Teacher"
    excused: bool  # nothing that the laptop could know tells it from another child's game


@dataclass
class Teacher:
    db: object
    name: str  # of her main class

    @property
    def school_class(self):
        return classes.named(self.db, self.name)

    def pupils(self):
        return classes.pupils(self.db, self.school_class)


class School:
    def __init__(self, folder, seed, stack):
        self.random, self.folder, self.now, self.stack = Random(seed), folder, SEPTEMBER, stack
        self.births, self.games, self.erased = count(), {}, set()
        devices = [stack.enter_context(PlayedBox(folder / f"box-{at}", seed=at + 1)) for at in range(3)]
        self.boxes, self.computer = devices[:2], devices[2]
        self.page = PupilsBox(self.computer.box.exchange, now=lambda: self.now)
        self.teachers = [Teacher(self.new_store(), name) for name in ("4A", "4B")]
        for teacher in self.teachers:
            self.new_year(teacher)

    def new_store(self):
        db = self.stack.enter_context(
            open_store(self.folder / f"laptop-{next(self.births)}", lambda: self.now)
        )
        db.execute("PRAGMA synchronous = OFF")
        return db

    def child(self):
        return f"{self.random.randbytes(4).hex()} Child{next(self.births)}"

    def step(self, what):
        self.now += self.random.randrange(3600, 8 * DAY)
        teacher = self.random.choice(self.teachers)
        can_teach = (
            teacher.school_class and not teacher.school_class.is_finished and len(teacher.pupils()) > 2
        )
        getattr(self, what if can_teach else "new_year")(teacher)

    def other(self, teacher):
        return self.teachers[teacher is self.teachers[0]]

    def add_class(self, teacher, name):
        roster.make_class(teacher.db, name, [self.child() for _ in range(6)])

    def new_year(self, teacher):
        if teacher.school_class:
            years.finish(teacher.db, teacher.school_class)
        self.add_class(teacher, teacher.name)

    def move_up(self, teacher):
        years.move_up(teacher.db, teacher.school_class, f"Year 5 {next(self.births)}")
        self.add_class(teacher, teacher.name)

    def second_class(self, teacher):
        self.add_class(teacher, f"Club {next(self.births)}")

    def finish_second_class(self, teacher):
        if others := [each for each in classes.current(teacher.db) if each.name.startswith(("Club", "Year"))]:
            years.finish(teacher.db, self.random.choice(others))

    def share_class(self, teacher):
        """She also teaches her colleague's children, and types them in, in another order."""
        colleague = self.other(teacher)
        names = [pupil.name for pupil in colleague.pupils()] if colleague.school_class else []
        names = [name for name in names if name not in self.erased]
        if names and not self.find(teacher, names[0]):
            roster.make_class(teacher.db, f"Set {next(self.births)}", self.random.sample(names, len(names)))

    def newcomer(self, teacher):
        enrolment.add(teacher.db, teacher.school_class, self.child())

    def leaver(self, teacher):
        enrolment.set_listed(teacher.db, teacher.pupils()[0], False)

    def erase_pupil(self, teacher):
        pupil = self.random.choice(teacher.pupils())
        self.erased.add(pupil.name)
        erase.erase_pupil(teacher.db, pupil)

    def erase_class(self, teacher):
        self.erased |= {
            pupil.name for pupil in classes.pupils(teacher.db, teacher.school_class, leavers=True)
        }
        erase.erase_class(teacher.db, teacher.school_class)

    def play(self, teacher, box=None):
        box, pupil = box or self.random.choice(self.boxes), self.random.choice(teacher.pupils())
        box.box.reboot()
        hello, held = box.ask("hello"), class_lists.decode(box.fetch("classes"))
        ours = [each.token for each in held if each.label == teacher.school_class.label]
        if box is self.computer:
            self.page.tell_time()
        try:
            box.start("division", [pupil.number], token=(ours or [class_lists.UNLISTED])[0])
        except Lost:  # their number is not offered
            return
        box.roll(2, 5, 6)
        box.play("56/2", "28")
        box.press("OK", "OK", "BACK", "RIGHT", "OK")
        self.games[f"{hello['id']}-{hello['end']}"] = Game(
            pupil.name, teacher, self.is_excused(teacher, held)
        )

    def is_excused(self, teacher, held):
        """The child was offered no list, or only a list that its own laptop had no cause to doubt."""
        if not held:
            return any(each.db.value("SELECT count(*) FROM classes") == 1 for each in self.teachers)
        shown = [each for each in held if len(held) == 1 or each.label == teacher.school_class.label]
        ours = {class_lists.class_of(each.id): each for each in classes.all_classes(teacher.db)}
        for offered in shown:
            own = ours.get(class_lists.class_of(offered.token))
            is_colleagues = self.other(teacher).db.value("SELECT 1 FROM lists WHERE token = ?", offered.token)
            is_running = own and not own.is_finished and own.label == offered.label
            if own != teacher.school_class and (is_colleagues or is_running):
                return True
        return False

    def computer_lesson(self, teacher):
        if self.random.random() < 0.6:  # or else they forget to open the card
            self.page.open_card("It", card_of(teacher.db, teacher.name, ones="yes"))
        self.play(teacher, self.computer)

    def hand_in(self, teacher):
        if self.page.has_games():
            take_in(teacher.db, self.page.hand_in()[1])

    def sync(self, teacher):
        sync(teacher.db, self.random.choice(self.boxes))

    def restore(self, teacher, source=None):
        backup.write(source or self.other(teacher).db, path := self.folder / f"backup-{next(self.births)}")
        backup.restore(teacher.db, path)

    def new_laptop(self, teacher):
        old, teacher.db = teacher.db, self.new_store()
        self.restore(teacher, old)

    def find(self, teacher, child):
        for school_class in classes.all_classes(teacher.db):
            for pupil in classes.pupils(teacher.db, school_class, leavers=True):
                if pupil.name == child:
                    return pupil
        return None

    def answer(self, teacher):
        """Truthfully. A game by none of this laptop's children is nobody's."""
        for game in waiting.games(teacher.db):
            with edits.saving(teacher.db) as save:
                if pupil := self.find(teacher, self.games[game.id].child):
                    save.own(game.id, pupil.class_id, {0: pupil.id})
                else:
                    save.dismiss(game)

    def shown(self, teacher):
        pupils = {game.id: game.players[0].pupil for game in sessions.select(teacher.db)}
        return {key: pupil and pupil.name for key, pupil in pupils.items()}

    def assert_no_child_has_anothers_game(self):
        for teacher in self.teachers:
            for key, name in self.shown(teacher).items():
                assert name in (None, self.games[key].child) or self.games[key].excused

    def end_the_year(self):
        for teacher in self.teachers:
            self.hand_in(teacher)
            for box in self.boxes:
                sync(teacher.db, box)
        for teacher in self.teachers * 2:
            self.restore(teacher)
            self.answer(teacher)


@settings(max_examples=150 if TORTURE else 3, phases=[Phase.generate])  # a seed cannot be shrunk
@given(st.integers(0, 1 << 32))
def test_every_game_reaches_the_right_child(tmp_path_factory, seed):
    with ExitStack() as stack:
        school = School(tmp_path_factory.mktemp("school"), seed, stack)
        for what in school.random.choices(list(STEPS), list(STEPS.values()), k=90):
            school.step(what)
            school.assert_no_child_has_anothers_game()
        school.end_the_year()
        school.assert_no_child_has_anothers_game()
        for teacher in school.teachers:
            shown = school.shown(teacher)
            assert shown.keys() == school.games.keys() and waiting.games(teacher.db) == []
            for key, game in school.games.items():
                if game.teacher is teacher and not game.excused:
                    assert shown[key] == game.child or game.child in school.erased


def test_in_an_ordinary_term_no_game_waits(tmp_path):
    ordinary = {"play": 8, "sync": 4, "hand_in": 1, "newcomer": 1, "leaver": 1, "second_class": 1}
    with ExitStack() as stack:
        school = School(tmp_path, 1, stack)
        teacher = school.teachers[0]
        for box in school.boxes:
            sync(teacher.db, box)
        school.page.open_card("It", card_of(teacher.db, ones="yes"))
        for what in school.random.choices(list(ordinary), list(ordinary.values()), k=40):
            school.now += 2 * DAY
            getattr(school, what)(teacher)
            school.play(teacher, school.computer)
        school.hand_in(teacher)
        for box in school.boxes:
            sync(teacher.db, box)
        assert len(school.games) > 30
        assert school.shown(teacher) == {key: game.child for key, game in school.games.items()}
