import os
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from dicebox.classroom import roster
from dicebox.demo.habits import Habits
from dicebox.exports import gradebook
from dicebox.install.bundle import compile_firmware
from dicebox.reports import progress
from tests.support.command import DICEBOX, dicebox, exported, read_csv

ROOT = Path(__file__).parents[2]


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


@contextmanager
def console(*flags):
    command = [DICEBOX, "virtual", "--console", *flags]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:

        def tell(line):
            print(line, file=process.stdin, flush=True)
            return "\n".join(
                iter(lambda: process.stdout.readline().rstrip("\n") or pytest.fail("it ended"), "ok")
            )

        tell.port = process.stdout.readline().removeprefix("port: ").strip()
        tell.process = process
        yield tell


@pytest.mark.parametrize("on_micropython", [False, True])
def test_the_console(tmp_path, micropython, on_micropython):
    flags = ["--state", tmp_path / "state", *["--micropython", micropython] * on_micropython]
    with console(*flags) as tell:
        assert "Press ROLL" in tell("screen")
        dice = []
        for line in ("press ROLL", "shake", "reboot", "press roll"):
            assert tell(line) == ""
            dice += [tell("screen").splitlines()[1]] * (line != "reboot")
        tell("key 7")
        tell(f"png {tmp_path / 'my screen.png'}")
        assert Image.open(tmp_path / "my screen.png").getbbox()
        for bad in ("press UP", "wait soon", "key 12", "dance", f"png {tmp_path}/no/such.png"):
            assert tell(bad).startswith("error: ")
        assert "already running" in dicebox("virtual", "--console", *flags, fails=True)
        assert "3 new turns in 2 games" in dicebox("sync")
        tell("wait 301000")
        assert tell("screen") == ""
    assert tell.process.returncode == 0
    assert [row["dice"] for row in exported(tmp_path, "--turns")] == dice
    with console(*flags) as tell:
        assert "no new turns" in dicebox("sync", "--port", tell.port)
        tell.process.kill()
    assert "No box was found" in dicebox("sync", fails=True)
    other = flags[:2] + ["--micropython", micropython] * (not on_micropython)
    assert "other interpreter" in dicebox("virtual", "--console", *other, fails=True)


@pytest.mark.parametrize("program", ["/no/such/micropython", shutil.which("false")])
def test_a_wrong_interpreter_is_named(program):
    assert program in dicebox("virtual", "--console", "--micropython", program, fails=True)


def test_an_interpreter_for_another_computer_is_named(tmp_path):
    program = tmp_path / "micropython"
    program.write_bytes(b"\0\0\0\0")
    program.chmod(0o755)
    assert str(program) in dicebox("virtual", "--console", "--micropython", program, fails=True)


def test_practice_is_exported_but_gives_no_mark(box, db, tmp_path):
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
    assert [mark.cell for mark in gradebook.marks(report)] == ["", ""]
    assert "Practice gives no mark" in gradebook.only_practised(report)[0]


def test_the_demo_plays_every_game_apart_from_real_data(tmp_path, home):
    assert "simulated" in dicebox("demo", "--out", tmp_path / "out")
    scores, turns = read_csv(tmp_path / "out" / "scores.csv"), read_csv(tmp_path / "out" / "turns.csv")
    games = list({row["session"]: row["game"] for row in scores}.values())
    assert (len(games), games.count("division"), len(set(games))) == (12, 6, 7)
    assert len({row["mistake"] for row in turns if row["game"] == "division"} - {"", "other"}) >= 3
    for score in scores:
        own = [row for row in turns if (row["session"], row["player"]) == (score["session"], score["player"])]
        assert int(score["total"]) == sum(int(row["points"]) for row in own)
    assert {(row["simulated"], row["score_differs"], row["unreadable_records"]) for row in scores} == {
        ("1", "0", "0")
    }
    assert "imulated" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert not home.exists()


def test_the_demo_runs_from_a_wheel_outside_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-build-isolation", "--target", tmp_path / "site", ROOT],
        check=True,
    )
    with zipfile.ZipFile(tmp_path / "site/dicebox/firmware/compiled.zip") as carried:
        assert {name: carried.read(name) for name in carried.namelist()} == compile_firmware().files
    (metadata,) = tmp_path.glob("site/*.dist-info/METADATA")
    assert "mpy-cross" not in metadata.read_text(encoding="utf-8")
    script = "from dicebox import cli, paths; print(paths.FIRMWARE, paths.SHARED_RULES); cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "demo", "--out", "out", "--sessions", "2"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.split()[:2] == [
        str(tmp_path / "site/dicebox/firmware"),
        str(tmp_path / "site/shared_rules"),
    ]
    assert len({row["session"] for row in read_csv(tmp_path / "out" / "scores.csv")}) == 2
