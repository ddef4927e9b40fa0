"""Playing recorded movements to the virtual box. These recordings are sine waves."""

import pytest

from benchmarks import motion
from dicebox.common.errors import Problem
from dicebox.virtual import console, recordings
from dicebox.virtual.box import VirtualBox

HEADING = "t_ms,x_mg,y_mg,z_mg\n"


def lines(peak_mg, hz, length_ms, label=""):
    samples = next(motion.sines(peak_mg, [hz], length_ms))
    return "".join(label + ",".join(map(str, sample)) + "\n" for sample in samples)


@pytest.mark.parametrize("kind", motion.SINES)
def test_light_and_slow_shakes_roll_once_in_any_direction(kind):
    assert set(motion.rolls(motion.sines(*motion.SINES[kind]), "normal")) == {1}


@pytest.mark.parametrize(
    "shape", [(2000, [1.25], 8000), (900, [5], 6000), (2500, [3], 700), (1400, [2.5], 1200)]
)
def test_long_short_and_middling_shakes_roll_once(shape):
    assert set(motion.rolls(motion.sines(*shape), "normal")) == {1}


@pytest.mark.parametrize("shape", [(700, [2], 4000), (2000, [0.9], 4000), (250, [6], 2000)])
def test_a_walk_a_wave_and_a_tremble_do_not_roll(shape):
    assert set(motion.rolls(motion.sines(*shape), "normal")) == {0}


@pytest.mark.parametrize("on_micropython", [False, True])
def test_the_console_plays_a_recording(tmp_path, home, micropython, on_micropython, capsys):
    (tmp_path / "walk.csv").write_text(HEADING + lines(500, 2, 3000))
    (tmp_path / "my shake.csv").write_text(HEADING + lines(2000, 1.25, 5000))
    with VirtualBox(home, micropython=micropython if on_micropython else None) as box:
        console.run(box, [f"motion {tmp_path}/walk.csv", f"motion {tmp_path}/none.csv"])
        assert box.where.id == "home"
        assert "error: Cannot read" in capsys.readouterr().out
        console.run(box, [f"motion {tmp_path}/my shake.csv"])
        assert box.where.game == "quick"


def test_a_recording_is_read_as_a_spreadsheet_saves_it(tmp_path):
    path = tmp_path / "saved.csv"
    path.write_text("Z_mg; t_ms ;x_mg;y_mg;note\r\n1000;50;0,4;-7;a\r\n;;;;\r\n990;69,8;3;4\r\n", "utf-16")
    assert recordings.read(path) == [("", [(50, 0, -7, 1000), (70, 3, 4, 990)])]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no column t_ms"),
        ("t_ms,x_mg,y_mg\n0,1,2", "no column z_mg"),
        (HEADING, "no readings"),
        (HEADING + "0,1,2,3\n20,1,2", "Line 3"),
        (HEADING + "0,1,nan,3", "Line 2"),
        (HEADING + "0,1,inf,3", "Line 2"),
        (HEADING + "20,1,2,3\n0,1,2,3", "jumps on line 3"),
        (HEADING + "0,1,2,3\n1e12,1,2,3", "jumps on line 3"),
    ],
)
def test_a_bad_recording_is_explained(tmp_path, text, said):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(Problem, match=said):
        recordings.read(tmp_path / "bad.csv")


def test_the_table_counts_each_label_at_each_setting(tmp_path, capsys):
    rows = lines(900, 5, 1000, "shake,1,") + lines(3000, 4, 1000, "shake,2,") + lines(100, 1, 500, "still,1,")
    (tmp_path / "some.csv").write_text("label,recording," + HEADING + rows)
    motion.print_table(motion.recorded(tmp_path))
    table = capsys.readouterr().out
    assert "| shake | 2 | 2 | 2 | 1 | 0 |\n| still | 1 | 0 | 0 | 0 | 0 |" in table
