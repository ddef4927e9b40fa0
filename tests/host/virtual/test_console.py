"""`dicebox virtual --console`, and the interpreter that it is given."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
from PIL import Image

from tests.support.boards import MADE_UP_FILE
from tests.support.command import DICEBOX, dicebox, exported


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
        (recording := tmp_path / "shake.csv").write_text("t_ms")
        assert "is not a picture" in tell(f"png {recording}") and recording.read_text() == "t_ms"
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


def test_a_board_is_chosen_by_name_or_by_file(tmp_path):
    def screen(*flags):
        lines = "key #\npress LEFT\npress OK\nscreen\n"
        return dicebox("virtual", "--console", "--state", tmp_path / "state", *flags, input=lines)

    assert "Sensor lis3dh" in screen("--board", "macropad")
    assert "no board or file" in dicebox("virtual", "--state", tmp_path / "state", "--board", "x", fails=True)
    assert "Sensor none" in screen("--board", MADE_UP_FILE)
