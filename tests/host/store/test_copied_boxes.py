"""Boxes whose flash was copied: every game arrives once, whole, and apart from the others."""

import copy
import shutil
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox.classroom import backup, sessions
from dicebox.store import derived
from dicebox.store.connection import transaction
from dicebox.store.database import open_store
from shared_rules import records
from tests.support import logs, school
from tests.support.command import dicebox, exported
from tests.support.laptop import notes, sync
from tests.support.pupils_computer import reset_after_each_lesson, take_in
from tests.support.sqlite_cost import steps_of


def copied(box, seed):
    twin = copy.deepcopy(box)
    twin.rng = Random(seed)
    return twin


def game(box, pupil, dice="256", move="56/2", answer="28"):
    box.start("division", [pupil])
    box.turn(dice, move, answer)
    box.log += records.encode(box.session, [records.END])


def scores(db):
    return sorted((player.label, player.total) for each in sessions.select(db) for player in each.players)


def turns(db):
    return db.value("SELECT count(*) FROM turns")


@pytest.mark.parametrize("synced_before", [False, True])
def test_a_tray_of_copied_old_boxes_whose_logs_end_at_one_byte(new_box, db, tmp_path, synced_before):
    original = school.Box(logs.BOX_ID)
    game(original, 9)
    if synced_before:
        original.sync(db)
    flags = []
    for pupil in range(1, 5):
        game(twin := copied(original, pupil), pupil)
        box = new_box()
        box.plant(logs.as_files(bytes(twin.log), twin.confirmed))
        flags += ["--port", box.box.plug()]
    assert "no new turns" not in dicebox("sync", *flags)
    assert scores(db) == [(f"Pupil {number}", 38) for number in (1, 2, 3, 4, 9)]
    assert dicebox("sync", *flags).count("no new turns") == 4
    assert len({row["box"] for row in exported(tmp_path)}) == 4


@pytest.mark.parametrize("copy_first", [False, True])
def test_a_copy_takes_a_new_id_for_its_own_games(box, new_box, db, tmp_path, copy_first):
    box.roll(1, 1, 1)
    box.box.reboot()
    twin = new_box(shutil.copytree(box.box.state, tmp_path / "copy"))
    pair = [(twin, 3), (box, 2)] if copy_first else [(box, 2), (twin, 3)]
    for _ in range(2):
        for each, face in pair:
            each.roll(face, face, face)
            assert sync(db, each.box.plug()).box == each.ask("hello")["id"]
    assert sorted(dice[0] for (dice,) in db.execute("SELECT dice FROM turns")) == list("12233")
    assert db.value("SELECT count(DISTINCT box) FROM sessions") == 2


def test_a_game_that_two_copies_carry_on_has_its_first_turns_once(db):
    first = school.Box()
    first.start("division", [1])
    first.turn("256", "56/2", "28")
    second = copied(first, 0)
    first.turn("411", "41/1", "41")
    second.turn("666", "66/6", "11")
    assert not first.sync(db).is_new_copy
    assert second.sync(db).is_new_copy
    assert (scores(db), turns(db)) == ([("Pupil 1", 38 + 21), ("Pupil 1", 38 + 51)], 3)


def test_a_copy_that_clears_old_records_is_not_doubled(new_box, db):
    original = school.Box(logs.BOX_ID)
    game(original, 9)
    twin, child = copied(original, 1), {1: school.Child("")}
    game(original, 1)
    original.sync(db)
    for goal in (1400, 1500):
        while twin.turns < goal:
            twin.play("division", child)
        files = logs.as_files(bytes(twin.log))
        box = new_box()
        box.plant(dict(list(files.items())[2 * (goal == 1500) :]))
        said = notes(sync(db, box.box.plug()))
        assert ("copied" in said, "another laptop" in said) == (goal == 1400, False)
        assert turns(db) == twin.turns + 1


@pytest.mark.parametrize("damage", [b"???", b"\n\n\n", b"\xff" * 12])
@pytest.mark.parametrize("back", [0, 4])
def test_damage_to_the_last_synced_record_leaves_a_box_itself(db, damage, back):
    box = school.Box()
    game(box, 1)
    box.sync(db)
    box.log[len(box.log) - back - len(damage) : len(box.log) - back] = damage
    game(box, 2)
    assert box.sync(db).box == box.sync(db).box == box.id
    assert scores(db) == [("Pupil 1", 38), ("Pupil 2", 38)]


def test_the_work_for_a_copy_does_not_grow_with_the_number_of_copies(tmp_path):
    def steps(count):
        with open_store(tmp_path / f"a{count}") as db, open_store(tmp_path / f"b{count}") as empty:
            db.execute("PRAGMA synchronous = OFF")
            files = reset_after_each_lesson(count)
            taking_in = steps_of(db, lambda: take_in(db, *files))
            backup.write(db, tmp_path / f"backup{count}")
            restoring = steps_of(empty, lambda: backup.restore(empty, tmp_path / f"backup{count}"))
            assert turns(empty) == count + 1
            return taking_in, restoring

    for few, many in zip(steps(100), steps(300), strict=True):
        assert many < 3.6 * few


STEP = st.tuples(
    st.sampled_from(["play", "play", "copy", "sync", "sync", "restore"]), st.integers(0, 9), st.booleans()
)


@given(st.lists(STEP, max_size=25))
def test_any_copying_syncing_and_restoring_stores_each_game_once(tmp_path_factory, steps):
    folder, fleet, played = tmp_path_factory.mktemp("school"), [school.Box()], Counter()
    with open_store(folder / "a") as ours, open_store(folder / "b") as theirs:
        for db in (ours, theirs):
            db.execute("PRAGMA synchronous = OFF")

        def restore(to, source):
            backup.write(source, folder / "backup")
            backup.restore(to, folder / "backup")

        for number, (what, which, here) in enumerate(steps, 10):
            box, (db, other) = fleet[which % len(fleet)], (ours, theirs) if here else (theirs, ours)
            if what == "play":
                box.play("division", {number: school.Child("")}, target=50 if which % 2 else 2000)
                played[f"Pupil {number}", box.game.totals[0]] += 1
            elif what == "copy":
                fleet.append(copied(box, number))
            elif what == "sync":
                box.sync(db)
            else:
                restore(db, other)
        restore(ours, theirs)
        for box in fleet:
            box.sync(ours)
        assert Counter(scores(ours)) == played
        with transaction(ours):
            derived.rebuild(ours)
        assert Counter(scores(ours)) == played
