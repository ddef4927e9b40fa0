"""The rule that a game goes to a child only under a list that still meant the class, on the real firmware."""

import pytest

from dicebox.classroom import backup, classes, enrolment, erase, roster, sessions, waiting, years
from dicebox.store import labels
from dicebox.sync.pupils_box import PupilsBox
from tests.support.class_changes import NEW, OLD
from tests.support.practising import sync
from tests.support.pupils_computer import card_of, take_in
from tests.support.school import DAY

THIRD = ["Gus Gorse", "Hal Hazel", "Ivy Ilex"]


def play(box, number=1, token=""):
    box.start("division", [number], token=token)
    box.roll(2, 5, 6)
    box.play("56/2", "28")
    box.press("OK", "OK", "BACK", "RIGHT", "OK")


def last_player(db):
    return max(sessions.select(db), key=lambda game: int(game.id.split("-")[1])).players[0].name


def days_later(laptop, days):
    laptop.says = laptop.now() + days * DAY


def test_the_class_that_is_left_on_a_box_keeps_its_games(db, laptop, box):
    roster.make_class(db, "4A", OLD)
    leaving = roster.make_class(db, "4B", NEW)
    sync(db, box)
    box.settings(**{"class": 2})
    play(box)
    years.finish(db, leaving)
    sync(db, box)
    play(box)
    roster.make_class(db, "4B", THIRD)
    sync(db, box)
    assert last_player(db) == "Ana Ash"


CHANGES = {
    "finished": (lambda db, made: years.finish(db, made), False),
    "moved up": (lambda db, made: years.move_up(db, made, "5A"), False),
    "label passed on": (
        lambda db, made: (labels.choose(db, made.id, "Owls"), roster.make_class(db, "4 a", NEW)),
        False,
    ),
    "label passed on and back": (
        lambda db, made: (
            (years.finish(db, made), years.finish(db, roster.make_class(db, "4 a", NEW)))
            and years.reopen(db, made)
        ),
        False,
    ),
    "finished by mistake": (lambda db, made: years.reopen(db, years.finish(db, made)), True),
    "label corrected": (lambda db, made: labels.choose(db, made.id, "Owls"), True),
    "newcomer": (lambda db, made: enrolment.add(db, made, "Dee Dale"), True),
    "leaver": (lambda db, made: enrolment.set_listed(db, classes.pupils(db, made)[2], False), True),
    "second class": (lambda db, made: roster.make_class(db, "4B", NEW), True),
}


@pytest.mark.parametrize("by_cable", [True, False])
@pytest.mark.parametrize(("change", "still_means_it"), CHANGES.values(), ids=CHANGES)
def test_a_cable_and_a_hand_in_follow_one_rule(db, laptop, box, by_cable, change, still_means_it):
    made, page = roster.make_class(db, "4A", OLD), PupilsBox(box.box.exchange, now=laptop.now)

    def tell():
        sync(db, box) if by_cable else page.open_card("It", card_of(db, classes.with_id(db, made.id).name))

    def play_and_fetch():
        days_later(laptop, 7)
        page.tell_time()
        play(box, token=token)
        sync(db, box) if by_cable else take_in(db, page.hand_in()[1])
        return last_player(db)

    tell()
    token = ""
    change(db, made)
    assert play_and_fetch() == ("Ana Ash" if still_means_it else "Pupil 1")
    if not classes.with_id(db, made.id).is_finished:
        tell()
        assert play_and_fetch() == "Ana Ash"


@pytest.mark.parametrize("is_old", [False, True])
def test_after_a_new_years_class_is_added_games_wait_until_the_box_has_been_told(
    db, laptop, wired_box, is_old
):
    roster.make_class(db, "4A", OLD)
    wired_box.plug_into(db)
    wired_box.is_old = is_old  # such a box syncs, but is told nothing
    days_later(laptop, 300)
    roster.make_class(db, "Owls", NEW)
    players = []
    for _ in range(2):
        wired_box.one_turn([1], label="4A")
        days_later(laptop, 1)
        wired_box.plug_into(db)
        players.append(last_player(db))
    assert players == ["Pupil 1", "Pupil 1" if is_old else "Ana Ash"]


def test_a_game_with_no_list_goes_only_to_a_teachers_first_class(db, wired_box):
    wired_box.one_turn([1], number=2)
    wired_box.one_turn([2])
    wired_box.plug_into(db)
    roster.make_class(db, "4A", OLD)
    roster.make_class(db, "4B", NEW)
    wired_box.one_turn([3])
    wired_box.plug_into(db)
    assert [game.players[0].name for game in sessions.select(db)] == ["Pupil 1", "Ben Birch", "Pupil 3"]


def test_a_game_with_no_card_waits_for_both_teachers_of_a_class_1(db, other, box):
    roster.make_class(db, "4A", OLD)
    roster.make_class(other, "4B", NEW)
    play(box)
    handed_in = PupilsBox(box.box.exchange).hand_in()[1]
    for teacher in (db, other):
        take_in(teacher, handed_in)
        assert len(waiting.games(teacher)) == 1


def test_a_colleagues_restored_class_takes_no_game_that_had_no_list(db, other, wired_box, tmp_path):
    wired_box.one_turn([1])
    wired_box.plug_into(db)
    roster.make_class(other, "4B", NEW)
    backup.write(other, tmp_path / "hers")
    backup.restore(db, tmp_path / "hers")
    assert last_player(db) == "Pupil 1"


def test_a_class_that_a_colleague_has_erased_takes_no_more_games_once_her_backup_says_so(
    db, other, wired_box, tmp_path
):
    def bring(name):
        backup.write(other, tmp_path / name)
        backup.restore(db, tmp_path / name)

    hers = roster.make_class(other, "4A", OLD)
    wired_box.plug_into(other)
    bring("before")
    erase.erase_class(other, hers)
    bring("after")
    wired_box.one_turn([1], label="4A")
    tomorrow = db.now() + DAY
    db.clock = lambda: tomorrow
    wired_box.plug_into(db)
    assert last_player(db) == "Pupil 1"
