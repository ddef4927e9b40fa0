"""The icon is made for real, and what it starts is run. Windows's shortcut needs Windows, and is not."""

import os
import plistlib
import re
import shlex
import subprocess

import pytest

from dicebox.desktop.icon import DesktopIcon
from tests.support import school


@pytest.fixture
def folder(home):
    home.with_name("Desktop").mkdir()
    return home.with_name("Desktop")


def classes_seen_by(command):
    """Whichever data folder the environment names, the icon opens the one that it was made for."""
    environment = os.environ | {"DICEBOX_HOME": os.devnull}
    return subprocess.check_output([*command, "roster", "list"], env=environment, text=True)


def test_linux_gets_an_entry_that_opens_this_data_folder(teacher, folder, db):
    school.build(db, turns=1, weeks=1)
    assert "Next time, no typing" in teacher.visit("/").words
    seen = teacher.send("/icon").words
    assert "is now on your desktop" in seen
    assert "Next time, no typing" not in seen
    entry = dict(line.split("=", 1) for line in (folder / "Dice Box.desktop").read_text().splitlines()[1:])
    assert "4A is class" in classes_seen_by(shlex.split(entry["Exec"].replace("\\\\", "\\")))


def test_macos_gets_an_application(folder, db):
    school.build(db, turns=1, weeks=1)
    DesktopIcon(db.home, folder, "darwin").add()
    contents = folder / "Dice Box.app" / "Contents"
    script = contents / "MacOS" / plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert os.access(script, os.X_OK)
    assert "4A is class" in classes_seen_by(shlex.split(re.search("nohup (.*) >/dev", script.read_text())[1]))
    assert (contents / "Resources" / "icon.icns").read_bytes().startswith(b"icns")


def test_no_desktop_gets_a_sentence_and_the_offer_stays(teacher):
    teacher.visit("/")
    seen = teacher.send("/icon").words
    assert "Cannot put an icon" in seen
    assert "Next time, no typing" in seen
