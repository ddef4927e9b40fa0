"""The desktop icon is made, and what it starts is run. The Windows shortcut is not tested here."""

import os
import plistlib
import re
import shlex
import subprocess

import pytest
from PIL import Image

from dicebox.platforms.desktop.icon import DesktopIcon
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


def test_the_macs_icon_opens_as_a_picture_and_asks_for_no_rosetta(tmp_path):
    DesktopIcon(tmp_path / "home", tmp_path, "darwin").add()
    assert b"LSRequiresNativeExecution" in (tmp_path / "Dice Box.app/Contents/Info.plist").read_bytes()
    with Image.open(tmp_path / "Dice Box.app/Contents/Resources/icon.icns") as icon:
        assert [icon.getpixel(at) for at in ((0, 0), (128, 40), (128, 128))] == [
            (0x17, 0x62, 0x5F, 0),
            (0x17, 0x62, 0x5F, 255),
            (255, 255, 255, 255),
        ]
