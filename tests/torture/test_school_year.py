"""A school's year on two laptops, by a model that knows who really played."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from dicebox import backup
from dicebox.classroom import classes, edits, enrolment, erase, roster, sessions, waiting
from dicebox.sheets.class_list import ClassList, Entry
from dicebox.store.database import open_store
from tests.support.campaigns import TORTURE
from tests.support.wired_box import WiredBox

SEPTEMBER = 1_788_260_400
STEPS = {"play": 30, "sync": 30, "answer": 5, "restore": 6, "newcomer": 5, "leaver": 4, "erase_pupil": 2}
STEPS |= {"erase_class": 1, "new_year": 3, "share_class": 1}


@dataclass
class Game:
    children: list[str]
    teacher: int
    knew_class: bool
    excused: bool = False  # a laptop took it by its number, with no way to know better


@dataclass
class Teacher:
    db: object
    name: str  # of her class
    unseen: set = field(default_factory=set)  # boxes that bear a mark which only the other laptop knows

    @property
    def school_class(self):
        return classes.named(self.db, self.name)

    def numbers(self):
        return {pupil.name: pupil.number for pupil in classes.pupils(self.db, self.school_class)}


class School:
    def __init__(self, folder, seed, stack):
        self.random, self.folder, self.now = Random(seed), folder, SEPTEMBER
        self.births, self.games, self.erased = count(), {}, set()
        self.walls = {}  # by token: the numbers that children were given by the laptop that told the box
        self.boxes = [WiredBox(f"a0000000000{at}", is_old=at % 2) for at in range(4)]
        self.teachers = []
        for name in ("4A", "4B"):
            db = stack.enter_context(open_store(folder / name, lambda: self.now))
            db.execute("PRAGMA synchronous = OFF")
            self.teachers.append(teacher := Teacher(db, name))
            self.new_year(teacher)

    def child(self):
        number = next(self.births)
        return f"{self.random.randbytes(4).hex()} Child{number}"

    def save(self, teacher, names, new_year):
        listed = ClassList([Entry(name, row=at) for at, name in enumerate(names)])
        roster.save(teacher.db, listed, teacher.name, None, roster.Answers(new_year))

    def has_class(self, teacher):
        return teacher.school_class and not teacher.school_class.is_finished and len(teacher.numbers()) > 2

    def step(self, what):
        self.now += self.random.randrange(1, 4 * 86_400)
        teacher = self.random.choice(self.teachers)
        getattr(self, what if self.has_class(teacher) else "new_year")(teacher)

    def other(self, teacher):
        return self.teachers[teacher is self.teachers[0]]

    def new_year(self, teacher):
        self.save(teacher, [self.child() for _ in range(6)], True)

    def share_class(self, teacher):
        """She also teaches her colleague's children, and types them in, in another order."""
        if self.has_class(colleague := self.other(teacher)) and not self.find(
            teacher, next(iter(colleague.numbers()))
        ):
            names = [name for name in colleague.numbers() if name not in self.erased]
            roster.make_class(teacher.db, f"Set {next(self.births)}", self.random.sample(names, len(names)))

    def newcomer(self, teacher):
        enrolment.add(teacher.db, teacher.school_class, self.child())

    def leaver(self, teacher):
        self.save(teacher, list(teacher.numbers())[1:], False)

    def erase_pupil(self, teacher):
        pupil = self.random.choice(classes.pupils(teacher.db, teacher.school_class))
        self.erased.add(pupil.name)
        erase.erase_pupil(teacher.db, pupil)

    def erase_class(self, teacher):
        self.erased |= {
            pupil.name for pupil in classes.pupils(teacher.db, teacher.school_class, leavers=True)
        }
        erase.erase_class(teacher.db, teacher.school_class)

    def play(self, teacher):
        box, numbers = self.random.choice(self.boxes), teacher.numbers()
        children = self.random.sample(sorted(numbers), 2)
        shown = next((each for each in box.held() if set(children) <= set(self.walls[each.token])), None)
        if shown:
            key = box.one_turn([self.walls[shown.token][child] for child in children], label=shown.label)
        else:
            key = box.one_turn([numbers[child] for child in children], teacher.school_class.number)
        self.games[key] = Game(children, self.teachers.index(teacher), bool(shown))

    def sync(self, teacher, box=None):
        box, known = box or self.random.choice(self.boxes), set(self.shown(teacher))
        if box.confirmed < len(box.log):
            self.other(teacher).unseen.add(box.id)
        box.plug_into(teacher.db)
        for key in set(self.shown(teacher)) - known:
            game = self.games[key]
            is_colleagues = self.teachers[game.teacher] is not teacher
            game.excused |= is_colleagues and not game.knew_class and box.id not in teacher.unseen
        for each in box.held():
            if each.token not in self.walls:
                listed = classes.pupils(teacher.db, classes.find(teacher.db, int(each.number)))
                self.walls[each.token] = {pupil.name: pupil.number for pupil in listed}

    def restore(self, teacher):
        backup.write(self.other(teacher).db, self.folder / "backup")
        backup.restore(teacher.db, self.folder / "backup")
        teacher.unseen.clear()

    def find(self, teacher, child):
        everyone = (
            pupil
            for each in classes.all_classes(teacher.db)
            for pupil in classes.pupils(teacher.db, each, True)
        )
        return next((pupil for pupil in everyone if pupil.name == child), None)

    def answer(self, teacher):
        """Truthfully. A game with none of this laptop's children is nobody's."""
        for game in waiting.games(teacher.db):
            pupils = [self.find(teacher, child) for child in self.games[game.id].children]
            with edits.saving(teacher.db) as save:
                if not any(pupils):
                    save.dismiss(game)
                    continue
                seats = {seat: pupil and pupil.id for seat, pupil in enumerate(pupils)}
                save.own(game.id, next(filter(None, pupils)).class_id, seats)
                for seat in (seat for seat, pupil in seats.items() if not pupil):
                    save.dismiss(game, seat)

    def shown(self, teacher):
        return {
            game.id: [player.pupil and player.pupil.name for player in game.players]
            for game in sessions.select(teacher.db)
        }

    def assert_no_child_has_anothers_game(self):
        for teacher in self.teachers:
            for key, names in self.shown(teacher).items():
                game = self.games[key]
                assert game.excused or all(
                    name in (None, child) for name, child in zip(names, game.children, strict=True)
                )

    def end_the_year(self):
        for teacher in self.teachers:
            for box in self.boxes:
                self.sync(teacher, box)
        for teacher in self.teachers * 2:
            self.restore(teacher)
            self.answer(teacher)


@settings(max_examples=300 if TORTURE else 8)
@given(st.integers(0, 1 << 32))
def test_every_game_reaches_the_right_child(tmp_path_factory, seed):
    with ExitStack() as stack:
        school = School(tmp_path_factory.mktemp("school"), seed, stack)
        for what in school.random.choices(list(STEPS), list(STEPS.values()), k=120):
            school.step(what)
            school.assert_no_child_has_anothers_game()
        school.end_the_year()
        school.assert_no_child_has_anothers_game()
        for teacher in school.teachers:
            assert Counter(game.id for game in sessions.select(teacher.db)) == Counter(school.games.keys())
            assert waiting.games(teacher.db) == []
        shown = [school.shown(teacher) for teacher in school.teachers]
        for key, game in school.games.items():
            for name, child in zip(shown[game.teacher][key], game.children, strict=True):
                assert name == child or child in school.erased or game.excused
