"""Choosing and paging sessions: the right ones, at a cost that does not grow with older games."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox.classroom import classes, edits, selection, sessions
from dicebox.classroom.selection import Selection
from dicebox.store.database import open_store
from tests.support import school
from tests.support.sqlite_cost import steps_of
from tests.support.teacher import correct


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("edited")) as db:
        made = [school.build(db, 500, name=name, weeks=3) for name in ("4A", "4B")]
        for at, key in enumerate(selection.keys(db)[::3]):
            correct(db, "set_date", key, date(2025, 9, 1 + at * 7 % 25))
            edit = correct(db, "move", key, made[at % 2])
            if at % 3 == 0:
                edits.undo(db, edit)
            if at % 4 == 0:
                correct(db, "give", key, 0, classes.pupils(db, made[at // 4 % 2])[0])
        yield db


DAYS = st.none() | st.dates(date(2025, 8, 30), date(2025, 9, 26))


@given(
    st.sampled_from([None, "4A", "4B"]),
    st.sampled_from([None, "damult"]),
    DAYS,
    st.integers(0, 20),
    st.integers(1, 40),
)
def test_a_page_of_sessions_is_the_end_of_the_whole_list(edited, name, game, first, days, newest):
    wanted, last = name and classes.find(edited, name), first and first + timedelta(days)
    expected = [
        each.id
        for each in sorted(sessions.select(edited), key=lambda each: each.day)
        if game in (None, each.game)
        and (not first or first <= each.day <= last)
        and wanted in (None, each.school_class, *(player.school_class for player in each.players))
    ]
    chosen = Selection(wanted, game, first, last)
    assert selection.keys(edited, chosen, newest) == expected[::-1][:newest]
    assert selection.count(edited, chosen) == len(expected)


def test_the_newest_sessions_cost_the_same_however_many_are_older(db):
    def newest():
        for _ in range(20):
            list(sessions.read(db, selection.keys(db, newest=30)))

    school.build(db, 600, name="4A")
    few = steps_of(db, newest)
    school.build(db, 6000, name="4B")
    assert steps_of(db, newest) < 1.3 * few
