"""Explaining why a plugged-in drive cannot be seen."""

from pathlib import Path

from dicebox.platforms.desktop import drives


def test_a_drive_that_may_not_be_read_is_named():
    assert "Removable Volumes" in str(drives.why_hidden([Path("/Volumes/RPI-RP2")], False))
    assert drives.why_hidden([Path("/Volumes/Macintosh HD")], False) is None
