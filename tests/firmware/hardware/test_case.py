"""OpenSCAD's proof that everything fits in the case: `make test-case`."""

import subprocess

import pytest

from tests.support.project import ROOT

pytestmark = pytest.mark.openscad
CASE = ROOT / "docs/hardware/case.scad"


@pytest.mark.parametrize(
    ("change", "fits"),
    [
        ("extras=false", True),
        ("extras=true", True),
        ("qt_room=14", False),
        ("button_depth=65", False),
        ("batteries=[69,48,30]", False),
    ],
)
def test_no_two_parts_overlap(tmp_path, change, fits):
    command = ["openscad", "-o", tmp_path / "clashes.stl", "-D", 'part="clashes"', "-D", change, CASE]
    said = subprocess.run(command, capture_output=True, text=True).stderr
    assert "WARNING" not in said and "ERROR" not in said
    assert ("top level object is empty" in said) == fits != (tmp_path / "clashes.stl").exists()
