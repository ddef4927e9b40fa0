"""Which step a pupil gets, as boxes, the laptop and the teacher each have news of it."""

from contextlib import ExitStack
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from dicebox.classroom import classes, roster, sessions
from dicebox.reports import plans, progress
from dicebox.sync import out_of_date
from dicebox.sync.pupil_files import read_card
from dicebox.sync.pupils_box import PupilsBox
from tests.support.campaigns import TORTURE
from tests.support.laptop import Laptop
from tests.support.played_box import PlayedBox
from tests.support.practising import answer, leave, steps_asked, sync
from tests.support.pupils_computer import card_of, take_in
from tests.support.teacher import correct


@pytest.fixture
def school_class(db):
    return roster.make_class(db, "4A", ["Ana", "Bo"])


def choose(db, school_class, step):
    plans.overrule(db, classes.pupils(db, school_class)[0], step, None)


def reported(db, school_class):
    return progress.of_class(db, school_class).pupils[0].step


def begins_at(box):
    leave(box)
    box.start("practice", [1])
    return steps_asked(box)[0]


def test_two_boxes_agree_and_right_answers_never_lower_a_step(db, laptop, school_class, new_box):
    first, second = new_box(), new_box()
    for box in (first, second):
        sync(db, box)
    first.start("practice", [1])
    answer(first, "+" * 6)
    assert begins_at(first) == 4
    sync(db, first)
    second.start("practice", [1])  # which has not heard
    answer(second, "+++")
    laptop.says = db.now() + 60
    sync(db, second)
    assert (reported(db, school_class), begins_at(second)) == (4, 4)

    answer(first, "+++")
    sync(db, second)
    assert (begins_at(first), out_of_date.stale_boxes(db)) == (5, {})


def test_a_chosen_step_applies_once_from_the_next_question_and_can_be_chosen_again(db, school_class, box):
    box.settings(rounds=20)
    box.start("practice", [1])  # before the box has any list
    answer(box, "+" * 6)
    choose(db, school_class, 3)  # the unsynced game has passed through step 3, which must not count
    sync(db, box)
    answer(box, "++")
    sync(db, box)
    answer(box, "++")
    assert steps_asked(box)[6:] == [4, 3, 3, 3, 4]
    sync(db, box)
    assert begins_at(box) == 4

    choose(db, school_class, 0)
    for _ in range(2):
        assert out_of_date.stale_boxes(db)
        sync(db, box)
        box.box.reboot()
        box.press("OK")
        answer(box, "++++")
        assert steps_asked(box)[-4:] == [0, 0, 0, 1]
        assert begins_at(box) == 1
        sync(db, box)
        assert (reported(db, school_class), begins_at(box)) == (1, 1)
        choose(db, school_class, 0)


def test_a_chosen_step_applies_to_a_rematch_and_not_to_a_repeated_question(db, school_class, box):
    box.settings(rounds=2, divides="coached")
    sync(db, box)
    box.start("practice", [1])
    answer(box, "x+")
    choose(db, school_class, 8)
    sync(db, box)
    answer(box, "++")
    assert (box.at, steps_asked(box)) == ("end", [2, 1, 1])
    sync(db, box)
    box.press("OK")
    assert steps_asked(box) == [8]


def test_a_new_child_does_not_inherit_the_step_of_their_number(db, school_class, box):
    sync(db, box)
    box.start("practice", [1])
    answer(box, "+++")
    leave(box)
    # One laptop never reuses a number, but two that share a class may each give it to a newcomer.
    db.execute("UPDATE pupils SET id = 'another-child', name = 'Cy' WHERE number = 1")
    sync(db, box)
    assert begins_at(box) == 2


def test_a_card_lowers_a_step_only_when_the_teacher_chooses(db, laptop, school_class, box):
    page = PupilsBox(box.box.exchange)
    page.open_card("It", card_of(db))
    box.start("practice", [1])
    answer(box, "+++")
    take_in(db, page.hand_in()[1])
    box.start("practice", [1])
    answer(box, "+++")
    page.open_card("It", card_of(db))
    assert (reported(db, school_class), begins_at(box)) == (3, 4)

    choose(db, school_class, 1)
    page.open_card("It", card_of(db))
    assert begins_at(box) == 1
    answer(box, "+++")
    page.open_card("It", card_of(db))
    assert begins_at(box) == 2
    take_in(db, page.hand_in()[1])
    assert reported(db, school_class) == read_card("It", card_of(db)).steps.of("1").step == 2


def test_a_card_applies_once_and_lowers_a_step_that_only_an_earlier_card_gave(db, school_class, box, new_box):
    page, own_box = PupilsBox(box.box.exchange), new_box()
    sync(db, own_box)
    own_box.start("practice", [1])
    for marks, step in (("+" * 6, 4), ("xx", 2)):
        answer(own_box, marks.replace("x", "x+"))  # the second try is right
        sync(db, own_box)
        page.open_card("It", card := card_of(db))
        assert begins_at(box) == step
    answer(box, "x+")
    page.open_card("It", card)
    assert begins_at(box) == 1


@pytest.mark.parametrize("in_the_middle", [False, True])
def test_a_sync_at_each_question_changes_nothing(db, school_class, box, in_the_middle):
    """In the middle, the child answers between the laptop's fetching the log and sending the steps."""
    sync(db, box)
    box.start("practice", [1])
    for _ in range(9):
        if in_the_middle:
            sync(db, box, before={"steps": lambda: answer(box, "+")})
        else:
            answer(box, "+")
            sync(db, box)
    assert steps_asked(box) == [2, 2, 2, 3, 3, 3, 4, 4, 4, 5]


def test_a_game_that_is_moved_to_the_right_child_takes_its_step_with_it(db, school_class, box):
    box.settings(rounds=20)
    sync(db, box)
    box.start("practice", [1])
    answer(box, "+" * 18)
    leave(box)
    sync(db, box)
    correct(db, "give", sessions.select(db)[0].id, 0, classes.pupils(db, school_class)[1])
    sync(db, box)
    box.start("practice", [1, 2])
    assert (steps_asked(box, 0), steps_asked(box, 1)) == ([2], [8])


def test_a_box_that_has_not_heard_of_a_chosen_step_does_not_undo_it(db, school_class, new_box):
    told, untold = new_box(), new_box()
    choose(db, school_class, 7)
    for box in (told, untold):
        sync(db, box)
    choose(db, school_class, 1)
    sync(db, told)
    for box in (told, untold):
        box.start("practice", [1])
        answer(box, "+++")
        sync(db, box)
    assert (reported(db, school_class), begins_at(untold)) == (2, 2)


class Classroom:
    """Two pupils, two boxes and a computer, which is the last of `boxes`."""

    def __init__(self, folder, seed, stack):
        self.random, self.laptop = Random(seed), Laptop(folder / "home")
        self.laptop.says = 1_790_000_000
        self.db = stack.enter_context(self.laptop.store())
        self.db.execute("PRAGMA synchronous = OFF")
        self.school_class = roster.make_class(self.db, "4A", ["Ana", "Bo"])
        self.token = read_card("It", card_of(self.db)).listed.token
        self.boxes = [stack.enter_context(PlayedBox(folder / str(at), seed=at + 1)) for at in range(3)]
        self.page = PupilsBox(self.boxes[2].box.exchange, now=self.laptop.now)
        # By box: who has a miss there that is not synced, and of whom the laptop has worse news.
        self.missed, self.news, self.chosen = [set(), set(), set()], [set(), set(), set()], set()
        for at, box in enumerate(self.boxes):
            box.settings(rounds=20, divides="strict")
            self.sync(at, 1)

    def act(self, what):
        self.laptop.says += (seconds := self.random.choice([60, 600, 86_400]))
        for box in self.boxes:  # or the laptop would stop believing their clocks
            box.box.do("skip", 1000 * seconds)
            box.box.wait(50)
            if not box.screen:
                box.press("LEFT")  # only wakes it
        self.page.tell_time()
        getattr(self, what)(self.random.randrange(3), self.random.choice([1, 2]))

    def practise(self, at, pupil):
        box = self.boxes[at]
        if box.at != "board" or self.random.random() < 0.2:
            leave(box)
            box.start("practice", [1, 2])
        for _ in range(self.random.randint(1, 3)):
            mark = self.random.choice("++++x")
            answer(box, mark, pupil)
            for _ in range(3):  # past the working
                if box.at not in ("board", "end"):
                    box.press("BACK")
            if mark == "x":
                self.missed[at].add(pupil)

    def power_cut(self, at, pupil):
        self.boxes[at].box.reboot()
        if self.boxes[at].at == "carry-on":
            self.boxes[at].press("OK")

    def choose(self, at, pupil):
        plans.overrule(self.db, self.pupil(pupil), self.random.randrange(9), None)
        self.chosen.add(pupil)
        self.spread({pupil})

    def correct(self, at, pupil):
        if games := [game for game in sessions.select(self.db) if game.state != "open"]:
            game = self.random.choice(games)
            correct(self.db, "leave_out", game.id, pupil - 1, not game.players[pupil - 1].left_out)
            self.spread({pupil})

    def hand_in(self, at, pupil):
        if self.page.has_games():
            take_in(self.db, self.page.hand_in()[1])
            self.spread(self.missed[2])
            self.missed[2] = set()

    def sync(self, at, pupil):
        before = self.on_box(at)
        if at == 2:
            self.page.open_card("It", card_of(self.db, rounds="20", divides="strict"))
            may_fall = self.chosen | {number for number in self.news[2] if not before[number].is_earned}
            self.chosen = set()
        else:
            sync(self.db, self.boxes[at])
            on_page = plans.of_class(self.db, self.school_class).values()
            assert list(map(where, self.on_box(at).values())) == list(map(where, on_page))
            may_fall = self.news[at]
            self.spread(self.missed[at], but=at)
            self.missed[at] = set()
        for number, place in self.on_box(at).items():
            assert where(place) >= where(before[number]) or number in may_fall
        self.news[at] = set()

    def spread(self, pupils, but=None):
        for at in {0, 1, 2} - {but}:
            self.news[at] |= pupils

    def on_box(self, at):
        steps = self.boxes[at].steps_of(self.token)
        return {number: steps.of(str(number)) for number in (1, 2)}

    def pupil(self, number):
        return classes.pupils(self.db, self.school_class)[number - 1]


def where(place):
    return place.step, place.run


ACTS = {"practise": 10, "sync": 8, "power_cut": 2, "hand_in": 2, "choose": 1, "correct": 1}


@settings(max_examples=200 if TORTURE else 3, phases=[Phase.generate])  # a seed cannot be shrunk
@given(st.integers(0, 1 << 32))
def test_no_sync_undoes_what_was_earned_and_the_box_then_agrees_with_the_page(tmp_path_factory, seed):
    with ExitStack() as stack:
        room = Classroom(tmp_path_factory.mktemp("room"), seed, stack)
        for what in room.random.choices(list(ACTS), list(ACTS.values()), k=50):
            room.act(what)
