"""Each answer has its own date, and a game counts only for those who finished a turn in it."""

import json
from datetime import date, datetime

import pytest

from dicebox import exports
from dicebox.classroom import classes, handed_in, roster
from dicebox.classroom.selection import Selection
from dicebox.exports import report_file, rows
from dicebox.reports import progress, tomorrow
from dicebox.store import derived, logs
from dicebox.store.connection import transaction
from dicebox.sync.pupils_box import PupilsBox
from tests.support import practising
from tests.support.first_tries import EXACT, answers, play
from tests.support.pupils_computer import Computer, card_of, take_in
from tests.support.school import DAY, Box
from tests.support.teacher import correct

FIRST = int(datetime(2026, 6, 1, 10).timestamp())
LESSONS = [FIRST, FIRST + 10 * DAY, FIRST + 20 * DAY]
DAYS = [date.fromtimestamp(lesson) for lesson in LESSONS]
ALL_EXACT = [(day, "exact") for day in DAYS]
BETWEEN = "between two syncs"


@pytest.fixture
def made(db, laptop):
    laptop.says = FIRST - DAY
    made = roster.make_class(db, "4A", ["Ana", "Bo"])
    laptop.says = LESSONS[-1] + 5 * DAY
    return made


def table(sheet):
    return [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]


def turn_dates(db, **days):
    return [(row["date"], row["date_is"]) for row in table(rows.turns(db, Selection(**days)))]


def three_lessons(box, before=lambda lesson: None, after=lambda lesson: None, switches_off=True):
    """Ana answers once in each, in one game."""
    for lesson in LESSONS:
        if switches_off:
            box.box.reboot()
        before(lesson)
        if lesson == FIRST:
            box.start("division", [1])
        while box.at != "turn":
            box.press("OK")
        box.roll(2, 5, 6)
        box.play("56/2", "28")
        after(lesson)


@pytest.mark.parametrize("switches_off", [True, False])
def test_a_game_that_is_carried_on_at_a_pupils_computer(db, laptop, made, box, switches_off):
    laptop.says = FIRST
    page, card = PupilsBox(box.box.exchange, now=laptop.now), card_of(db)

    def begin(laptop_says):
        laptop.says = laptop_says
        page.tell_time()

    page.open_card("It", card)
    three_lessons(box, begin, switches_off=switches_off)
    laptop.says += 5 * DAY
    take_in(db, page.hand_in()[1])
    assert turn_dates(db) == ALL_EXACT
    assert list(handed_in.of_class(db, made).by_day) == DAYS[-1:]


@pytest.mark.parametrize("is_switched_off_first", [False, True])
def test_a_game_that_is_carried_on_with_no_clock(db, laptop, made, box, is_switched_off_first):
    def sync(lesson):
        if is_switched_off_first:
            box.box.reboot()
        laptop.says = lesson + 60
        practising.sync(db, box)

    three_lessons(box, after=sync)
    rough = list(zip(DAYS, ["before the first sync", BETWEEN, BETWEEN], strict=True))
    assert turn_dates(db) == (rough if is_switched_off_first else ALL_EXACT)


def carried_on(records_clocks=True, after=lambda box, lesson: None):
    box = Box()
    box.records_clocks = records_clocks
    box.start("division", [1], FIRST, target=9999)
    for lesson, given in zip(LESSONS, (["27", "28"], ["27", "28"], ["28"]), strict=True):
        if lesson != FIRST:
            box.carry_on(lesson)
        box.turn("256", "56/2", *given)
        after(box, lesson)
    return box


def test_the_report_the_marks_and_the_exports_follow_the_answers(db, made, teacher):
    other = Box("b00000000002")
    play(other, [2], answers(EXACT, "+"), day=282)
    other.start("division", [1], LESSONS[1] + DAY)
    other.turn("256", "56/2", "27", "28")
    for box in (carried_on(), other):
        box.sync(db, LESSONS[-1] + DAY)
    report = progress.of_class(db, made)
    assert (report.pupils[0].figures.games, report.pupils[0].figures.last_day) == (2, DAYS[2])
    assert not tomorrow.of(report).absent
    assert report.pupils[0].figures.answers[-1].day == DAYS[2]
    assert "Between 1 Jun and 21 Jun 2026" in teacher.visit("/sessions").words
    for day, right in zip(DAYS, (0, 0, 1), strict=True):
        assert turn_dates(db, first_day=day, last_day=day) == [(day, "exact")]
        (score,) = table(rows.scores(db, Selection(None, None, day, day)))
        assert (score["date"], score["turns"], score["first_tries_right"]) == (day, 1, right)
        figures = progress.of_class(db, made, day, day).pupils[0].figures
        assert (figures.games, figures.last_day, len(figures.answers)) == (1, day, 1)
    assert not progress.of_class(db, made, date(2026, 6, 2), date(2026, 6, 9)).figures.games


def test_a_turn_has_the_date_of_its_first_try(db, made):
    box = Box()
    box.start("division", [1], FIRST)
    box.turn("256", "56/2", "27")
    box.carry_on(LESSONS[1])
    box.write(box.game.answer_event(box.game.turn.move, "28"))
    box.sync(db, LESSONS[2])
    assert turn_dates(db) == ALL_EXACT[:1]


def test_the_teachers_date_is_that_of_every_answer(db, made):
    box = carried_on()
    box.sync(db, LESSONS[-1] + DAY)
    correct(db, "set_date", f"{box.id}-0", date(2026, 5, 4))
    assert turn_dates(db, last_day=date(2026, 5, 4)) == [(date(2026, 5, 4), "set by the teacher")] * 3


def test_an_old_box_that_is_synced_after_each_lesson(db, made):
    carried_on(False, lambda box, lesson: box.sync(db, lesson + 3600))
    expected = [(DAYS[0], "exact"), (DAYS[1], BETWEEN), (DAYS[2], BETWEEN)]
    assert turn_dates(db) == expected
    with transaction(db):
        derived.rebuild(db)
    assert turn_dates(db) == expected


@pytest.mark.parametrize("by_file", [False, True])
def test_an_old_box_that_is_synced_only_in_the_last_lesson(db, made, by_file):
    ends = []
    box = carried_on(False, lambda box, lesson: ends.append(len(box.log)))
    visit = logs.Visit(
        box.id, LESSONS[2] + 600, 0, 0, ends[2], ends[1], 700, of_copy=by_file, by_file=by_file
    )
    logs.add(db, visit, 0, bytes(box.log))
    assert turn_dates(db) == [(DAYS[0], BETWEEN), (DAYS[0], BETWEEN), (DAYS[2], BETWEEN)]


def test_an_old_game_is_exact_if_the_next_began_on_the_same_day(db, made):
    box = Box()
    box.records_clocks = False
    for _ in range(2):
        box.start("division", [1], FIRST)
        box.turn("256", "56/2", "28")
    box.sync(db, LESSONS[1])
    assert turn_dates(db) == [(DAYS[0], "exact"), (DAYS[0], BETWEEN)]
    assert [row["date_is"] for row in json.loads(exports.to_bytes(db, ".json"))] == ["exact"] * 2


def test_a_damaged_record_of_the_clocks_leaves_no_false_exact_date(db, made):
    box = carried_on()
    box.log = box.log.replace(b"T 0 %d" % LESSONS[1], b"T ? %d" % LESSONS[1])
    box.sync(db, LESSONS[-1] + DAY)
    assert turn_dates(db) == [ALL_EXACT[0], (DAYS[0], BETWEEN), ALL_EXACT[2]]


@pytest.mark.parametrize("tries", [[], ["27"]])
def test_a_game_with_no_finished_turn_is_not_the_pupils(db, made, teacher, tries):
    computer = Computer(1, card_of(db))
    computer.start("division", [1], LESSONS[2], list=computer.held()[0].token)
    computer.turn("256", "56/2", *tries)
    assert "Ana" not in take_in(db, computer.hand_in()).headline(db)
    assert handed_in.of_class(db, made).nothing == classes.pupils(db, made)
    report = progress.of_class(db, made)
    assert (report.figures.games, len(tomorrow.of(report).absent)) == (0, 2)
    ana = json.loads(report_file.as_json(db))["classes"][0]["pupils"][0]
    assert (ana["games"], ana["last_played"]) == (0, None)
    assert table(rows.pupils(db, Selection()))[0]["games"] == 0
    assert len(table(rows.scores(db, Selection()))) == len(tries)
    assert "played 1 game" not in teacher.visit("/print/parents/1").words


def test_a_game_counts_only_for_those_whose_turn_came(db, made, teacher):
    box = Box()
    box.start("division", [1, 2, "g"], FIRST)
    box.turn("256", "56/2", "28")
    box.sync(db, LESSONS[1])
    report = progress.of_class(db, made)
    assert [own.figures.games for own in report.pupils] == [1, 0]
    assert (report.figures.games, report.guest_days) == (1, [])
    assert "The latest turns were by Ana." in teacher.visit("/boxes").words


@pytest.mark.parametrize(
    ("was_synced", "expected"), [(True, "Between 1 Jun and 10 Dec 2026"), (False, "10 Dec 2026 or before")]
)
def test_junes_games_that_are_synced_in_december(db, laptop, made, teacher, dicebox, was_synced, expected):
    box, laptop.says = Box(), int(datetime(2026, 12, 10, 10).timestamp())
    if was_synced:
        box.sync(db, FIRST)
    for options in ({}, {"list": "none"}):
        box.start("division", [1], **options)
        box.turn("256", "56/2", "27", "28")
    box.sync(db, laptop.says)
    assert f"{expected} · on" in teacher.visit("/sessions/waiting").words
    assert f"{expected}, on" in dicebox("waiting")
    assert "played 1 game, on or before 10 Dec 2026" in teacher.visit("/print/parents/1").words
    assert "10 Dec 2026 or before" in teacher.visit("/report/1/1").words
