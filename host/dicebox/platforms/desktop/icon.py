"""Puts an icon on the desktop that opens the teacher's page without a terminal."""

import math
import os
import plistlib
import shlex
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs

from dicebox.common.errors import Problem
from dicebox.common.png import png

NAME = "Dice Box"
_SIZE = 256
_TEAL = (0x17, 0x62, 0x5F)


class DesktopIcon:
    name = NAME

    def __init__(self, home: Path, desktop: Path | None = None, system: str = sys.platform) -> None:
        suffix, self._make = {
            "win32": (".lnk", _make_windows_shortcut),
            "darwin": (".app", _make_macos_app),
        }.get(system, (".desktop", _make_linux_entry))
        self._path = (desktop or platformdirs.user_desktop_path()) / (NAME + suffix)
        self._launcher = home.resolve() / "open_page.py"

    def exists(self) -> bool:
        return self._launcher.exists()

    def add(self) -> None:
        home = self._launcher.parent
        try:
            home.mkdir(parents=True, exist_ok=True)
            self._make(self._path, self._launcher)
            # Written last, because `exists` takes it as proof that the icon was made.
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


def _write_picture(path: Path) -> Path:
    """Draws a die as a .png, .ico or .icns file. The last two are just a header and a PNG."""
    image = png([b"".join(_pixel(x + 0.5, y + 0.5) for x in range(_SIZE)) for y in range(_SIZE)], _SIZE)
    headers = {
        ".ico": struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(image), 22),
        ".icns": struct.pack(">4sI4sI", b"icns", len(image) + 16, b"ic08", len(image) + 8),
    }
    path.write_bytes(headers.get(path.suffix, b"") + image)
    return path


def _pixel(x: float, y: float) -> bytes:
    """The RGBA colour at this point, with anti-aliased edges."""
    x, y = abs(x - _SIZE / 2), abs(y - _SIZE / 2)
    inside_die = 50 - math.hypot(max(0, x - 62), max(0, y - 62))
    inside_pip = 21 - min(math.hypot(x, y), math.hypot(x - 53, y - 53))
    die, pip = (min(1, max(0, depth + 0.5)) for depth in (inside_die, inside_pip))
    return bytes([*(round(part + (255 - part) * pip) for part in _TEAL), round(255 * die)])


def _make_linux_entry(icon: Path, launcher: Path) -> None:
    def quoted(word: object) -> str:
        # Escaped twice, as it is read first as a desktop file's value, then as an argument.
        inside = "".join("\\" + sign if sign in '"`$\\' else sign for sign in str(word))
        return '"' + inside.replace("\\", "\\\\").replace("%", "%%") + '"'

    icon.write_text(
        f"[Desktop Entry]\nType=Application\nName={NAME}\nTerminal=false\n"
        f"Exec={quoted(sys.executable)} {quoted(launcher)}\n"
        f"Icon={_write_picture(launcher.with_name('icon.png'))}\n",
        encoding="utf-8",
    )
    icon.chmod(0o755)
    with suppress(OSError, subprocess.SubprocessError):  # GNOME starts only trusted icons
        subprocess.run(["gio", "set", icon, "metadata::trusted", "true"], capture_output=True, timeout=5)


def _make_macos_app(icon: Path, launcher: Path) -> None:
    contents = icon / "Contents"
    for folder in (icon, contents, contents / "MacOS", contents / "Resources"):
        folder.mkdir(exist_ok=True)
    _write_picture(contents / "Resources" / "icon.icns")
    info = {
        "CFBundleExecutable": "open",
        "CFBundleIconFile": "icon",
        "CFBundlePackageType": "APPL",
        # Without these two, a script starts as x86-64, and macOS asks for Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
        "LSRequiresNativeExecution": True,
    }
    (contents / "Info.plist").write_bytes(plistlib.dumps(info))
    script = contents / "MacOS" / "open"
    # In the background, or macOS would ignore the next click on an application that is still running.
    command = shlex.join([sys.executable, str(launcher)])
    script.write_text(f"#!/bin/sh\nnohup {command} >/dev/null 2>&1 &\n", encoding="utf-8")
    script.chmod(0o755)


def _make_windows_shortcut(icon: Path, launcher: Path) -> None:
    script = (
        "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK); "
        "$link.TargetPath = $env:PYTHON; $link.Arguments = $env:LAUNCHER; "
        "$link.IconLocation = $env:PICTURE; $link.Save()"
    )
    values = {  # as environment variables, so that no path needs quoting for PowerShell
        "LINK": str(icon),
        "PYTHON": str(Path(sys.executable).with_name("pythonw.exe")),
        "LAUNCHER": f'"{launcher}"',
        "PICTURE": str(_write_picture(launcher.with_name("icon.ico"))),
    }
    command = ["powershell", "-NoProfile", "-NonInteractive", "-Command", script]
    subprocess.run(command, env=os.environ | values, capture_output=True, timeout=30, check=True)
