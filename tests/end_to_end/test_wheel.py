"""The wheel, built and run outside the checkout."""

import os
import subprocess
import sys
import zipfile

from dicebox.install.bundle import compile_firmware
from tests.support.command import read_csv
from tests.support.project import ROOT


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
    script = (
        "from dicebox import cli; from dicebox.common import paths;"
        " print(paths.FIRMWARE, paths.SHARED_RULES); cli.main()"
    )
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
