"""The main job on a Windows Python, under Wine, from a wheel. `make test-windows` runs these."""

import asyncio
import csv
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
import rattler

from tests.support.project import ROOT
from tests.support.web_client import with_cookies

pytestmark = pytest.mark.wine
WINE = ROOT / "build" / "wine"
PYTHON = "3.11"  # later ones ask the system what it is in a way that Wine 8 lacks
# Wine 8 cannot load pydantic_core, which later Typers need, and lacks one call of pyserial's list of ports.
TYPER = "typer==0.19.*"
LAUNCH = """
import sys, types, webbrowser
sys.modules["serial.tools.list_ports_windows"] = types.SimpleNamespace(comports=lambda *_, **__: [])
webbrowser.open = lambda address: None
from dicebox import cli
cli.main()
"""


async def install_python(folder):
    packages = await rattler.solve(["conda-forge"], [f"python {PYTHON}.*"], platforms=["win-64", "noarch"])
    await rattler.install(packages, folder, platform=rattler.Platform("win-64"), show_progress=False)


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    """The command that starts dicebox, and its environment."""
    if not shutil.which("wine"):
        pytest.fail("These tests need Wine: on Debian, install wine and wine64.")
    python, work = WINE / "python" / "python.exe", tmp_path_factory.mktemp("wheels")
    environment = os.environ | {"WINEPREFIX": str(WINE / "prefix"), "WINEDEBUG": "-all"}
    if not python.exists():
        asyncio.run(install_python(python.parent))
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True, capture_output=True)
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", work, ROOT], check=True)
    target = [
        "--platform",
        "win_amd64",
        "--python-version",
        PYTHON,
        "--only-binary",
        ":all:",
        "--target",
        work / "site",
    ]
    # pip judges a requirement's marker by this system, so it would leave colorama out.
    subprocess.run([*pip, "install", *target, *work.glob("*.whl"), TYPER, "colorama"], check=True)
    assert not (work / "site" / "mpy_cross").exists()
    libraries = on_windows(python.parent / "Library" / "bin")
    return ["wine", python, "-c", LAUNCH], environment | {
        "PYTHONPATH": on_windows(work / "site"),
        "WINEPATH": libraries,
    }


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture
def start(windows, tmp_path):
    @contextmanager
    def start(*arguments):
        command, environment = windows
        with subprocess.Popen(
            [*command, *arguments],
            cwd=tmp_path,
            env=environment | {"DICEBOX_HOME": on_windows(tmp_path / "home")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="cp1252",
            bufsize=1,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


@pytest.fixture
def dicebox(start):
    def run(*arguments):
        with start(*arguments) as process:
            said = process.communicate(timeout=300)[0]
        assert process.returncode == 0, said
        return said

    return run


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_demo(dicebox, tmp_path):
    dicebox("demo", "--out", "out")
    assert len({row["session"] for row in rows(tmp_path / "out" / "scores.csv")}) == 12


def test_the_odds_are_drawn_in_what_a_pipe_can_carry(dicebox):
    assert re.search(r"\d #+\n", dicebox("odds"))


def test_a_sync_an_export_a_gradebook_and_a_restore(start, dicebox, tmp_path):
    (tmp_path / "marks.csv").write_text("Name\nAna Ås\nBo\n", encoding="utf-8")
    dicebox("roster", "import", "marks.csv", "--class", "4A")
    with start("virtual", "--console") as box:
        port = box.stdout.readline().split()[1]
        presses = "OK RIGHT RIGHT OK LEFT OK RIGHT OK RIGHT LEFT OK"
        for line in [*(f"press {name}" for name in presses.split()), *["wait 900", "press OK"] * 2]:
            print(line, file=box.stdin)
            while box.stdout.readline().strip() not in ("ok", ""):
                pass
        assert "1 new turn" in dicebox("sync", "--port", port)
        box.communicate()
    dicebox("export", "turns.csv", "--turns")
    assert [(row["player"], row["first_try"]) for row in rows(tmp_path / "turns.csv")] == [("Ana Ås", "0")]
    dicebox("export", "scores.xlsx")
    said = dicebox("gradebook", "marks.csv", "--class", "4A", "--out", "filled.csv")
    assert "fewer than 10 marked divisions: Ana Ås." in said
    assert list(rows(tmp_path / "filled.csv")[0]) == ["Name", "Dice Division"]
    dicebox("backup", "kept.sqlite")
    assert "no new games" in dicebox("restore", "\\\\?\\" + on_windows(tmp_path / "kept.sqlite"))


def test_the_page(start):
    fetch = with_cookies()
    with start() as program:
        printed = program.stdout.readline().split()[-1]
        assert "Welcome to Dice Box" in fetch(printed).read().decode()
        address = printed.partition("?")[0]
        assert fetch(address + "static/page.js").headers.get_content_type() == "text/javascript"
        assert "No boxes yet" in fetch(address + "boxes").read().decode()
