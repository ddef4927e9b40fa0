"""`make release`, after `make browser` has written the pages."""

import hashlib
import re
import runpy
import zipfile

from tests.host.install.bootsel_drive import official_image
from tests.support.project import ROOT

TOOL = runpy.run_path(str(ROOT / "host/tools/build_release.py"))


def test_a_release_says_which_images_it_lacks_and_has_all_the_rest(tmp_path, capsys):
    out, images = tmp_path / "dist", tmp_path / "images"
    for folder in (out, images):
        folder.mkdir()
    for name in (*TOOL["PAGES"], "dicebox-pico2-for-new-boards.uf2", "damult_dicebox-1.0.0-py3-none-any.whl"):
        (out / name).write_text("from an earlier build")
    (images / "ADAFRUIT_FEATHER_RP2040-20260824-v1.29.0.uf2").write_bytes(
        official_image("ADAFRUIT_FEATHER_RP2040")
    )
    (images / "RPI_PICO.uf2").write_bytes(official_image("RPI_PICO2"))

    TOOL["build"](out, images)

    said = capsys.readouterr().err
    assert re.findall(r"which needs (\w+)-", said) == ["RPI_PICO", "RPI_PICO2"]
    assert [each.name for each in out.glob("*.uf2")] == ["dicebox-macropad.uf2"]
    files = {each.name: each.read_bytes() for each in out.iterdir()}
    links = re.findall(r'href="(.*?)"', files["index.html"].decode())
    assert {*links, "index.html"} == {*files, "https://micropython.org/download/"}
    assert "RPI_PICO2-2026" in files["index.html"].decode()
    assert all(each.stat().st_mode == (out / "dicebox.html").stat().st_mode for each in out.glob("*.uf2"))
    sums = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS.txt").decode().splitlines())
    assert sums == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    (wheel,) = out.glob("*.whl")
    assert "dicebox/firmware/boards/macropad.toml" in zipfile.ZipFile(wheel).namelist()
