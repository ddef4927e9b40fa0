"""Images, their download and the BOOTSEL drive."""

import http.server
import threading
from collections import UserDict

import pytest

from dicebox import boards
from dicebox.common.errors import Problem
from dicebox.install import bootsel, official, uf2
from tests.host.install.bootsel_drive import RP2040, RP2350, blocks, image, make_drive, official_image


@pytest.fixture
def website(monkeypatch, home):
    """Stands in for micropython.org: what it serves, by path, and `download` to ask it."""
    pages = UserDict()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in pages else 404)
            self.end_headers()
            self.wfile.write(pages.get(self.path, b""))

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(official, "DOWNLOADS", f"http://127.0.0.1:{server.server_port}")
        pages.download = lambda name: official.download(boards.load(name), home)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield pages
        server.shutdown()


def test_an_image_says_what_it_is():
    found = uf2.parse(official_image("RPI_PICO2_W"))
    assert (found.chip, found.machine) == ("rp2350", "Raspberry Pi Pico 2 W with RP2350")
    assert (found.version, found.files) == ((1, 29), (0x180000, 640))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a UF2"),
        (b"<html>Blocked</html>", "not a UF2"),
        (image(RP2040)[:-1], "cut short"),
        (image(RP2040)[:-512], "cut short"),
        (image(RP2040)[:512] + bytes(512) + image(RP2040)[1024:], "damaged"),
        (image(0x68ED2B88), "neither an RP2040 nor an RP2350"),
        (blocks(RP2040, b"a blinking light"), "not MicroPython"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_image_is_refused(tmp_path, content, complaint):
    (tmp_path / "bad.uf2").write_bytes(content)
    with pytest.raises(Problem, match=rf"bad\.uf2 .*{complaint}"):
        uf2.load(tmp_path / "bad.uf2")


def test_a_missing_image_is_named(tmp_path):
    with pytest.raises(Problem, match=r"Cannot read .*absent\.uf2"):
        uf2.load(tmp_path / "absent.uf2")


def test_each_board_gets_its_own_download_once(website):
    website[f"/RPI_PICO-{official.RELEASE}.uf2"] = image(RP2040)
    website[f"/RPI_PICO2-{official.RELEASE}.uf2"] = image(RP2350)
    for _ in range(2):
        assert website.download("pico").content == image(RP2040)
        assert website.download("pico2").content == image(RP2350)
        website.clear()


@pytest.mark.parametrize("page", [None, b"<html>Blocked</html>", image(RP2040)[:-512]], ids=range(3))
def test_a_failed_download_says_how_to_do_without_and_is_not_kept(website, page):
    path = f"/RPI_PICO-{official.RELEASE}.uf2"
    if page:
        website[path] = page
    with pytest.raises(Problem, match=f"{path} with a web browser.*--uf2"):
        website.download("pico")
    website[path] = image(RP2040)
    assert website.download("pico").content == image(RP2040)


def test_linux_drives_are_found_among_other_mounts(tmp_path, ports):
    drive = make_drive(tmp_path / "Ms Ito" / "RP2350", "RP2350")
    other_board = make_drive(tmp_path / "FEATHER", "SAMD21G18A-Feather-v0")
    escaped = str(drive).replace(" ", r"\040")
    (tmp_path / "mounts").write_text(
        f"/dev/sda1 {tmp_path} vfat rw 0 0\n/dev/sdb1 {escaped} vfat rw 0 0\n"
        f"/dev/sdc {other_board} vfat rw 0 0\n"
    )
    assert ports.drives() == [bootsel.Drive(drive, "rp2350")]
