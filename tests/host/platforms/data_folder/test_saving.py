"""A save never spoils an earlier one, and the tab knows when it holds the only copy."""

import shutil
from datetime import datetime, timedelta
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox.classroom import roster
from dicebox.common.errors import NotPersisted, Problem
from dicebox.platforms.data_folder import saves
from dicebox.platforms.data_folder.folder import DAMAGED_STAYS, has_data
from dicebox.platforms.data_folder.saves import SaveName
from tests.support.data_folders import FolderDisk, Killed, contents, saves_in

DAMAGE = {
    "empty": lambda data: b"",
    "half": lambda data: data[: len(data) // 2],
    "part of a header": lambda data: data[:80],
    "zeros": lambda data: bytes(len(data)),
    "a page missing": lambda data: data[:8192] + bytes(4096) + data[12288:],
    "one letter": lambda data: data.replace(b"Annika", b"Annikb"),
}


def test_coming_back_opens_the_last_save_and_writes_nothing(tab, new_tab, folder):
    before = contents(folder)
    again = new_tab().open(folder)
    assert (again.classes(), again.news, again.shown) == (["4A"], [], ("Dice Box", "", False))
    assert contents(folder) == before


def test_the_browser_killed_at_each_step_of_a_save(tab, new_tab, folder, tmp_path):
    outcomes = []
    for steps in count():
        copy = shutil.copytree(folder, tmp_path / f"copy-{steps}")
        dying = new_tab().open(copy)
        dying.disk.steps_left = steps
        try:
            dying.add("5B")
            break
        except Killed:
            after = new_tab().open(copy)
            outcomes.append(after.classes())
            after.add("6C")
            assert new_tab().open(copy).classes() == [*outcomes[-1], "6C"]
    assert outcomes[:3] == [["4A"]] * 3 and all(outcome == ["4A", "5B"] for outcome in outcomes[3:])


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_save_that_never_reached_the_disk_leaves_the_one_before(tab, new_tab, folder, damage):
    tab.add("5B")
    last = saves_in(folder)[0]
    last.write_bytes(DAMAGE[damage](last.read_bytes()))
    after = new_tab().open(folder)
    assert after.classes() == ["4A"] and "cut short or damaged" in after.news[0]
    after.add("6C")
    assert new_tab().open(folder).news == []


def test_a_damaged_save_stays_for_a_while_as_it_may_still_be_arriving(tab, folder):
    damaged = saves_in(folder)[0]
    damaged.write_bytes(b"")
    for number in range(DAMAGED_STAYS):
        tab.add(f"Set {number}")
    assert damaged.exists()
    tab.add("6C")
    assert not damaged.exists()


def test_a_folder_with_nothing_sound_is_left_alone(tab, new_tab, folder):
    for path in saves_in(folder):
        path.write_bytes(DAMAGE["half"](path.read_bytes()))
    before = contents(folder)
    with pytest.raises(Problem, match="is damaged"):
        new_tab().open(folder)
    assert contents(folder) == before


def test_a_first_save_that_was_cut_short_is_no_data(new_tab, folder):
    new_tab().open(folder)
    saves_in(folder)[0].write_bytes(b"")
    assert not has_data(FolderDisk(folder))
    new_tab().open(folder).add("4A")
    assert new_tab().open(folder).classes() == ["4A"]


@pytest.mark.parametrize(
    ("method", "error", "words"),
    [
        ("write", "QuotaExceededError", "The disk is full"),
        ("create", "NoModificationAllowedError", "is read-only"),
        ("list", "NotAllowedError", "no longer lets this page"),
        ("read", "NotReadableError", "another program"),
    ],
)
def test_a_failed_save_spoils_nothing_and_can_be_tried_again(tab, new_tab, folder, method, error, words):
    before = contents(folder)
    tab.disk.faults[method] = error
    with pytest.raises(NotPersisted, match=words):
        tab.add("5B")
    assert tab.shown.holds_only_copy and words in tab.shown.problem
    assert contents(folder) == before or (method == "read" and contents(folder).items() > before.items())
    tab.disk.faults.clear()
    tab.data.persist()
    assert tab.shown == ("Dice Box", "", False)
    assert new_tab().open(folder).classes() == ["4A", "5B"]


@pytest.mark.parametrize("finder", ["a sync with games", "a sync with nothing new", "nobody"])
def test_the_tab_knows_that_it_holds_the_only_copy_whoever_finds_out(tab, folder, finder):
    moved = folder.rename(folder.with_name("moved"))
    if finder == "a sync with games":
        with tab.store() as db:
            roster.make_class(db, "5B", ["Cy"])
    if finder == "nobody":
        tab.data.check()
    else:
        with pytest.raises(NotPersisted):
            tab.data.persist()
    assert tab.shown.holds_only_copy and "moved, renamed or deleted" in tab.shown.problem
    moved.rename(folder)
    tab.data.check()
    assert tab.shown == ("Dice Box", "", False)
    assert (b"5B" in saves_in(folder)[0].read_bytes()) == (finder == "a sync with games")


def test_saves_that_are_deleted_or_spoiled_while_the_tab_is_open_are_made_again(tab, new_tab, folder):
    for spoil in (lambda path: path.unlink(), lambda path: path.write_text("something else")):
        for path in saves_in(folder):
            spoil(path)
        tab.data.check()
        assert new_tab().open(folder).classes() == ["4A"]


def test_the_tabs_only_copy_goes_to_another_folder(tab, new_tab, folder, tmp_path):
    renamed = folder.rename(tmp_path / "renamed")
    with pytest.raises(NotPersisted):
        tab.add("5B")
    for other in (renamed, tmp_path / "new"):
        assert not tab.open(other, keep_tab=True).shown.holds_only_copy
        assert new_tab().open(other).classes() == ["4A", "5B"]


def test_work_from_before_a_folder_was_chosen_is_added_or_thrown_away(tab, new_tab, folder):
    for keep_tab, expected in ((False, ["4A"]), (True, ["4A", "5B"])):
        early = new_tab()
        with pytest.raises(NotPersisted):
            early.add("5B")
        assert early.shown == (None, "", True)
        early.open(folder, keep_tab)
        assert (new_tab().open(folder).classes(), early.shown.holds_only_copy) == (expected, False)


def test_starting_afresh_leaves_the_old_folder_as_it_is(tab, folder, tmp_path):
    before = contents(folder)
    assert tab.open(tmp_path / "next").classes() == []
    assert contents(folder) == before


def test_a_few_dated_copies_are_kept_and_no_other_file_is_touched(tab, folder):
    last = saves_in(folder)[0]
    others = {name: last.read_bytes() for name in ("dicebox.sqlite", f"{last.stem} (1).sqlite", "notes.txt")}
    for name, content in others.items():
        (folder / name).write_bytes(content)
    for day in ("2031-01-30", "2031-01-31", "2031-02-01", "2031-02-02", "2031-02-03", "2031-02-04"):
        tab.now = datetime.fromisoformat(f"{day} 09:00").timestamp()
        tab.add(day)
    days = [path.name[8:18] for path in saves_in(folder)]
    assert days == ["2031-02-04", "2031-02-03", "2031-02-02", "2031-01-31"]
    assert contents(folder).items() > others.items()


@given(st.lists(st.sampled_from([0, 1, 70, 4000, 90_000, 3_000_000, -90_000]), min_size=2, max_size=40))
def test_whatever_the_clock_does_the_last_two_saves_are_among_the_few_that_are_kept(gaps_s):
    now, kept = datetime(2030, 1, 1), set()
    for number, gap_s in enumerate(gaps_s, 1):
        now += timedelta(seconds=gap_s)
        save = SaveName(number, 0, f"{number:08x}", f"{now:%Y-%m-%d-%H%M}", "0" * 12)
        assert saves.parse(save.name) == save
        kept = saves.worth_keeping([*kept, save])
    assert [save.number for save in sorted(kept)[-2:]] == [len(gaps_s) - 1, len(gaps_s)] and len(kept) <= 7
