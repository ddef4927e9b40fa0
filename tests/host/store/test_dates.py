"""Dating games from the box's and the laptop's clocks, either of which may be wrong."""

import json
import time
from datetime import datetime

import pytest

from dicebox import exports
from dicebox.classroom import backup, sessions
from tests.support import school
from tests.support.laptop import Laptop, notes, sync

DAY = school.DAY
TODAY = 1_800_000_000  # in January 2027
LATER_YEAR = TODAY + 1000 * DAY  # so that a slow clock still gives a year in which there were dice boxes
WRONG_CLOCK = "has been wrong"


def dates(laptop):
    with laptop.store() as db:
        return [
            tuple(row) for row in db.execute("SELECT not_before, not_after FROM sessions ORDER BY position")
        ]


def exact(laptop):
    return [before for before, after in dates(laptop) if before == after]


def sync_at(laptop, box, when):
    laptop.says = when
    with laptop.store() as db:
        return notes(sync(db, box.box.plug()))


def roll(box, then_restart=True):
    box.start("division", [1])
    box.press("ROLL", "BACK", "RIGHT", "OK")
    if then_restart:
        box.box.reboot()


def near(when):
    return pytest.approx(when, abs=30)


def test_dates_are_exact_only_when_they_are_known(box, laptop):
    roll(box)
    roll(box, then_restart=False)
    box.box.wait(200_000)
    sync_at(laptop, box, TODAY)
    for _ in range(3):
        roll(box)
    assert sync_at(laptop, box, TODAY + 5000) == ""
    unknown, same_power_on, after_sync, *between = dates(laptop)
    assert unknown == (None, TODAY)
    assert same_power_on[0] == same_power_on[1] == pytest.approx(TODAY - 203, abs=3)
    assert after_sync[0] == after_sync[1] == near(TODAY)
    assert between == [(TODAY, TODAY + 5000)] * 2


def test_a_clock_chip_gives_exact_dates_and_a_sync_sets_it(new_box, laptop):
    roll(box := new_box(parts={"clock": TODAY}))
    assert sync_at(laptop, box, TODAY + 3600) == ""
    assert exact(laptop) == [near(TODAY)]
    sync_at(laptop, unset := new_box(parts={"clock": "unset"}), TODAY)
    assert unset.ask("status")["clock"] == "ok"


@pytest.mark.parametrize("chip", [946_684_800, TODAY - 30 * DAY, TODAY + DAY // 2, TODAY + 400 * DAY])
def test_a_wrong_clock_chip_is_not_believed_and_the_teacher_is_told_once(new_box, laptop, chip):
    roll(box := new_box(parts={"clock": chip}))
    assert WRONG_CLOCK in sync_at(laptop, box, TODAY)
    assert dates(laptop) == [(None, TODAY)]
    assert sync_at(laptop, box, TODAY + 8) == ""
    with laptop.store() as db:
        assert sessions.select(db)[0].doubted


@pytest.mark.parametrize("today", [TODAY - 20 * DAY, LATER_YEAR])
@pytest.mark.parametrize("error", [-400 * DAY, 400 * DAY])
@pytest.mark.parametrize("restarts", [False, True])
def test_one_sync_by_a_wrong_clock_leaves_no_wrong_date(box, laptop, today, error, restarts):
    roll(box, then_restart=False)
    sync_at(laptop, box, today)
    roll(box, restarts)
    roll(box, then_restart=False)
    said = sync_at(laptop, box, today + 600 + error)
    roll(box, restarts)
    said += sync_at(laptop, box, today + 1200)
    assert "clock" in said
    for laptop.says in (today + 1200, today + 800 * DAY):
        assert exact(laptop)[:2] == [near(today)] * 2
        assert all(abs(when - today) < DAY for span in dates(laptop) for when in span)


def test_a_laptop_that_knows_it_is_behind_sets_no_clock_and_gives_no_date(box, laptop):
    for day in range(4):
        sync_at(laptop, box, LATER_YEAR + day * DAY)
    box.box.reboot()
    roll(box, then_restart=False)
    assert "This computer's clock" in sync_at(laptop, box, LATER_YEAR - 400 * DAY)
    roll(box)
    assert box.events()[-3].split()[5] == "-"
    with laptop.store() as db:
        assert sessions.select(db)[0].date_is == "not known"
    sync_at(laptop, box, LATER_YEAR + 5 * DAY)
    assert dates(laptop) == [(LATER_YEAR + 3 * DAY, LATER_YEAR + 5 * DAY)] * 2


@pytest.mark.parametrize("today", [TODAY - 20 * DAY, LATER_YEAR])
@pytest.mark.parametrize("error", [-400 * DAY, 400 * DAY])
@pytest.mark.parametrize("restarts", [False, True])
def test_the_backup_of_a_wrong_laptop_replaces_no_right_date(box, laptop, tmp_path, today, error, restarts):
    roll(box, then_restart=False)
    sync_at(laptop, box, today)
    if restarts:
        box.box.reboot()
    sync_at(wrong := Laptop(tmp_path / "wrong"), box, today + error)
    with wrong.store() as theirs, laptop.store() as db:
        backup.write(theirs, tmp_path / "backup")
        assert WRONG_CLOCK in backup.restore(db, tmp_path / "backup").advice[0].cause
    ((_, not_after),) = dates(laptop)
    assert not_after == near(today)


def test_many_games_by_one_wrong_clock_do_not_outvote_a_sync(laptop):
    laptop.says, box = LATER_YEAR + 9 * DAY, school.Box()
    with laptop.store() as db:
        box.sync(db, LATER_YEAR)
        for day in range(20):
            box.start("division", [1], at=LATER_YEAR + (day - 400) * DAY)
        box.sync(db, laptop.says)
    assert set(dates(laptop)) == {(LATER_YEAR, laptop.says)}


@pytest.fixture
def london(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "GMT0BST,M3.5.0/1,M10.5.0")
        time.tzset()
        yield
    time.tzset()


def test_each_game_in_the_hour_that_the_clocks_repeat_has_its_own_offset(db, london):
    times, box = ["2025-10-26T01:30:00+01:00", "2025-10-26T01:30:00+00:00"], school.Box()
    for when in times:
        box.start("division", [1], at=int(datetime.fromisoformat(when).timestamp()))
        box.turn("256", "56/2", "28")
    box.sync(db, school.FIRST_DAY + 60 * DAY)
    assert [row["not_after"] for row in json.loads(exports.to_bytes(db, ".json"))] == times
    assert exports.to_bytes(db, ".csv").count(b",2025-10-26 01:30:00") == 4
