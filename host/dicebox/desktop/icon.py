"""Puts an icon on the desktop that opens the teacher's page without a terminal."""

import os
import plistlib
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs
from PIL import Image, ImageDraw

from dicebox.errors import Problem

NAME = "Dice Box"


class DesktopIcon:
    name = NAME

    def __init__(self, home: Path, desktop: Path | None = None, system: str = sys.platform) -> None:
        suffix, self._make = {"win32": (".lnk", _shortcut), "darwin": (".app", _bundle)}.get(
            system, (".desktop", _entry)
        )
        self._path = (desktop or platformdirs.user_desktop_path()) / (NAME + suffix)
        self._launcher = home.resolve() / "open_page.py"

    def exists(self) -> bool:
        return self._launcher.exists()

    def add(self) -> None:
        home = self._launcher.parent
        try:
            home.mkdir(parents=True, exist_ok=True)
            self._make(self._path, self._launcher)
            # Written last, as it is also the sign that there is an icon.
            self._launcher.write_text(
                f"import os\n\nos.environ['DICEBOX_HOME'] = {str(home)!r}\n"
                "from dicebox.cli import main\n\nmain()\n",
                encoding="utf-8",
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise Problem(
                f"Cannot put an icon in {self._path.parent} ({getattr(error, 'strerror', None) or error})",
                "type `dicebox` in a terminal to open this page instead",
            ) from error


def _picture(path: Path) -> Path:
    picture = Image.new("RGBA", (1024, 1024))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((64, 64, 960, 960), 200, "#17625f")
    for x, y in ((300, 300), (724, 300), (512, 512), (300, 724), (724, 724)):
        draw.ellipse((x - 84, y - 84, x + 84, y + 84), "white")
    picture.resize((256, 256), Image.Resampling.LANCZOS).save(path)
    return path


def _entry(icon: Path, launcher: Path) -> None:
    def quoted(word: object) -> str:
        # Unescaped twice when read: as a desktop file's value, then as an argument.
        inside = "".join("\\" + sign if sign in '"`$\\' else sign for sign in str(word))
        return '"' + inside.replace("\\", "\\\\").replace("%", "%%") + '"'

    icon.write_text(
        f"[Desktop Entry]\nType=Application\nName={NAME}\nTerminal=false\n"
        f"Exec={quoted(sys.executable)} {quoted(launcher)}\n"
        f"Icon={_picture(launcher.with_name('icon.png'))}\n",
        encoding="utf-8",
    )
    icon.chmod(0o755)
    with suppress(OSError, subprocess.SubprocessError):  # GNOME starts only icons that are marked so
        subprocess.run(["gio", "set", icon, "metadata::trusted", "true"], capture_output=True, timeout=5)


def _bundle(icon: Path, launcher: Path) -> None:
    contents = icon / "Contents"
    for folder in (icon, contents, contents / "MacOS", contents / "Resources"):
        folder.mkdir(exist_ok=True)
    _picture(contents / "Resources" / "icon.icns")
    info = {"CFBundleExecutable": "open", "CFBundleIconFile": "icon", "CFBundlePackageType": "APPL"}
    (contents / "Info.plist").write_bytes(plistlib.dumps(info))
    script = contents / "MacOS" / "open"
    # In the background, or macOS would ignore the next click on an application that is still running.
    command = shlex.join([sys.executable, str(launcher)])
    script.write_text(f"#!/bin/sh\nnohup {command} >/dev/null 2>&1 &\n", encoding="utf-8")
    script.chmod(0o755)


def _shortcut(icon: Path, launcher: Path) -> None:
    script = (
        "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK); "
        "$link.TargetPath = $env:PYTHON; $link.Arguments = $env:LAUNCHER; "
        "$link.IconLocation = $env:PICTURE; $link.Save()"
    )
    values = {  # passed this way, no path needs quoting for PowerShell
        "LINK": str(icon),
        "PYTHON": str(Path(sys.executable).with_name("pythonw.exe")),
        "LAUNCHER": f'"{launcher}"',
        "PICTURE": str(_picture(launcher.with_name("icon.ico"))),
    }
    command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", script]
    subprocess.run(command, env=os.environ | values, capture_output=True, timeout=30, check=True)
