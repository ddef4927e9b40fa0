"""Games played on real MicroPython, synced, and exported to a spreadsheet."""

from collections import Counter

from dicebox.classroom import roster
from dicebox.exports import gradebook
from dicebox.reports import progress
from dicebox.virtual.demo.habits import Habits
from tests.support.command import dicebox, exported, read_csv


def test_a_game_on_micropython_with_a_power_cut_reaches_the_spreadsheet(box, tmp_path):
    port = box.box.plug()
    box.settings(target=50)
    box.start("division", [3, None])
    box.roll(2, 5, 6)
    box.play("56/2", "28")
    box.press("OK", "OK")
    box.roll(1, 4, 3)
    assert "1 new turn in 1 game" in dicebox("sync", "--port", port)
    assert [(row["total"], row["state"]) for row in exported(tmp_path)] == [("38", "open"), ("0", "open")]

    box.box.reboot()
    box.press("OK")
    box.play("41/3", "13")
    box.press("OK")
    box.enter("13R2")
    box.press("OK")
    box.roll(6, 6, 6)
    box.play("66/6", "11")
    box.press("OK")
    box.roll(1, 1, 2)
    box.play("21/1", "21")
    assert "3 new turns in 1 game" in dicebox("sync", "--port", port)

    scores, turns = exported(tmp_path), exported(tmp_path, "--turns")
    assert [(row["player"], row["game"], row["total"], row["state"]) for row in scores] == [
        ("Pupil 3", "division", "59", "finished"),
        ("Guest 1", "division", "44", "finished"),
    ]
    columns = ("dice", "dividend", "divisor", "answer", "points", "best_points", "mistake")
    assert [tuple(row[name] for name in columns) for row in turns] == [
        ("2 5 6", "56", "2", "28", "38", "38", ""),
        ("1 4 3", "41", "3", "13 R 2", "13", "53", "remainder-left-out"),
        ("6 6 6", "66", "6", "11", "21", "21", ""),
        ("1 1 2", "21", "1", "21", "31", "31", ""),
    ]
    assert "no new turns" in dicebox("sync", "--port", port)
    assert (exported(tmp_path), exported(tmp_path, "--turns")) == (scores, turns)


def test_practice_is_exported_and_gives_a_mark(box, db, tmp_path):
    made = roster.make_class(db, "4A", ["Ann", "Bo"])
    box.start("practice", [1, 2])
    box.group(Habits(slips=0.3)).play_to_the_end()
    dicebox("sync", "--port", box.box.plug())
    dicebox("export", tmp_path / "turns.csv", "--turns", "--game", "practice")
    rows = read_csv(tmp_path / "turns.csv")
    assert all(
        row[name] for row in rows for name in ("dividend", "divisor", "first_try", "first_try_right", "step")
    )
    notes = Counter(row["note"] for row in rows)
    assert (notes.keys(), notes[""]) == ({"", "again"}, 20)
    report = progress.of_class(db, made)
    assert [mark.cell.isdigit() for mark in gradebook.marks(report)] == [True, True]
