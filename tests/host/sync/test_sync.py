"""Syncing a box's log to the database, including damaged records and unusable ports."""

from contextlib import closing

import pytest

from dicebox.classroom.sessions import player_label
from dicebox.common.long_tasks import Transfer, listening
from dicebox.sync import link
from dicebox.sync.sync import sync_box
from dicebox.virtual import cable
from shared_rules import records
from tests.support import logs, school
from tests.support.command import dicebox, exported, stored_log
from tests.support.laptop import notes, sync


def totals(db):
    rows = db.execute("SELECT kind, pupil_number, guest_number, total FROM players ORDER BY session, seat")
    return [(player_label(*player), total) for *player, total in rows]


def count(db, table):
    return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_only_what_is_new_is_fetched_and_then_confirmed(box, db):
    box.plant(logs.as_files(logs.division_log(300)))
    port, sizes = box.box.plug(), []
    with listening(Transfer, lambda transfer: sizes.append(transfer.total)):
        first = sync(db, port)
        box.press("ROLL")
        second = sync(db, port)
    assert (first.new_turns >= 300, second.new_turns) == (True, 1)
    assert sizes[-1] < 2200 < 15_000 < sizes[0]
    assert stored_log(db, logs.BOX_ID) == box.log()
    assert box.ask("hello")["stored"] == str(len(box.log()))


def test_two_boxes_never_mix_and_a_dead_port_does_not_stop_them(new_box, tmp_path):
    boxes = [new_box(), new_box()]
    for face, box in enumerate(boxes, 1):
        box.roll(face, face, face)
    flags = [
        word
        for port in (boxes[0].box.plug(), "/dev/no-box", boxes[1].box.plug())
        for word in ("--port", port)
    ]
    assert "/dev/no-box" in dicebox("sync", *flags, fails=True)
    rows = exported(tmp_path, "--turns")
    assert {(row["session"].split("-")[0], row["dice"]) for row in rows} == {
        (boxes[0].ask("hello")["id"], "1 1 1"),
        (boxes[1].ask("hello")["id"], "2 2 2"),
    }


def test_a_wiped_box_starts_afresh(box, db):
    port = box.box.plug()
    box.roll(1, 1, 1)
    sync(db, port)
    with open(box.box.state / "flash.img", "r+b") as flash:
        flash.write(bytes(8192))
    box.box.reboot()
    box.roll(2, 2, 2)
    assert sync(db, port).new_turns == 1
    assert sorted(dice for (dice,) in db.execute("SELECT dice FROM turns")) == ["1 1 1", "2 2 2"]


def test_a_second_laptop_gets_all_that_is_left_and_is_told_of_the_rest(box, db, tmp_path):
    log = logs.division_log(700)
    box.plant(dict(list(logs.as_files(log).items())[1:]))
    synced = sync(db, box.box.plug())
    assert log.endswith(stored_log(db, logs.BOX_ID))
    assert synced.new_turns > 100
    assert "another laptop" in notes(synced)
    assert "damaged" not in notes(synced)


def scripted_log():
    script = school.Box(logs.BOX_ID)
    for players in ([1, 2], [3]):
        script.start("division", players)
        script.turn("256", "56/2", "28")
        script.turn("411", "41/1", "41")
    return bytes(script.log)


@pytest.mark.parametrize(
    ("before", "after", "damaged", "expected"),
    [
        (b" r 0 256", b" r 0 257", 1, [("Pupil 1", 38), ("Pupil 2", 51), ("Pupil 3", 89)]),
        (b"28 38", b"28 39", 1, [("Pupil 1", 0), ("Pupil 2", 51), ("Pupil 3", 89)]),
        (b"\n0 r 1", b"\x8a0 r 1", 1, [("Pupil 1", 0), ("Pupil 2", 51), ("Pupil 3", 89)]),
        (b"division 3", b"div\xffsion 3", 6, [("Pupil 1", 38), ("Pupil 2", 51)]),
    ],
)
def test_a_damaged_record_is_kept_counted_and_reported(box, db, before, after, damaged, expected):
    log = scripted_log().replace(before, after, 1)
    box.plant(logs.as_files(log))
    synced = sync(db, box.box.plug())
    assert f"{damaged} damaged record" in notes(synced)
    assert (stored_log(db, logs.BOX_ID), totals(db)) == (log, expected)


def test_a_record_that_rots_after_its_sync_changes_nothing(box, db):
    port, log = box.box.plug(), scripted_log()
    for version in (log, log[:-10] + b"?" + log[-9:]):
        box.plant(logs.as_files(version))
        sync(db, port)
    assert (count(db, "boxes"), count(db, "turns")) == (1, 4)


def test_a_score_that_the_rules_do_not_give_is_kept_and_flagged(box, db, tmp_path):
    events = ("S 1 division 1 0 -", "r 0 256", "a 0 56/2 28 28")
    box.plant(logs.as_files(b"".join(records.encode(0, event.split()) for event in events)))
    assert "differ over 1 score" in notes(sync(db, box.box.plug()))
    assert [(row["points"], row["score_differs"]) for row in exported(tmp_path, "--turns")] == [("28", "1")]


def test_a_silent_port_is_only_asked_what_it_is(db, ports):
    ports.wait(replies=(0.05, 0.05))
    with closing(cable.Pty()) as silent:
        with pytest.raises(link.NoReply, match=silent.name):
            sync_box(db, ports, silent.name, lambda: None)
        assert {line.split()[3] for line in silent.receive(1).splitlines()} == {b"hello"}
    assert count(db, "boxes") == 0


def test_a_port_that_is_missing_busy_or_no_port_at_all_is_named(box, ports, tmp_path):
    assert "no port /dev/ttyNONE" in dicebox("sync", "--port", "/dev/ttyNONE", fails=True)
    (tmp_path / "notes.txt").write_text("mine")
    assert "not a serial port" in dicebox("sync", "--port", tmp_path / "notes.txt", fails=True)
    assert (tmp_path / "notes.txt").read_text() == "mine"
    port = box.box.plug()
    with ports.open(port):
        assert f"{port} is busy" in dicebox("sync", "--port", port, fails=True)


def test_the_port_is_a_loopback_socket_where_there_are_no_ptys(box, db):
    box.plant(logs.as_files(logs.division_log(200)))
    port = box.box.plug(kind=cable.LoopbackSocket)
    assert port.startswith("socket://127.0.0.1:")
    assert (sync(db, port).new_turns >= 200, sync(db, port).new_turns) == (True, 0)


def test_a_box_that_filled_up_is_reported_and_saves_again_at_once(new_box, db):
    box = new_box(blocks=logs.blocks_for(2))
    box.plant(logs.as_files(logs.filling(2)))
    box.press("BACK", "RIGHT", "OK", "ROLL")
    assert "NOT SAVING" in box.screen
    port = box.box.plug()
    assert "had filled up" in notes(sync(db, port))
    box.box.wait(500)
    assert "NOT SAVING" not in box.screen
    box.press("ROLL")
    assert (notes(synced := sync(db, port)), synced.new_turns) == ("", 1)
