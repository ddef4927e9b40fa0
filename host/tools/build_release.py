"""`make release`: adds the boards' images, the wheel, a first page and checksums to the pages in dist/."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from jinja2 import Template

from dicebox import boards
from dicebox.common import paths
from dicebox.common.errors import Problem
from dicebox.common.long_tasks import InstallStep, listening
from dicebox.install import board_image, bundle, known_boards, official, uf2
from shared_rules import VERSION

_HERE = Path(__file__).parent
PAGES = ("dicebox.html", "dicebox-pupils.html", "dicebox-notices.txt")


def build(out: Path, official_images: Path | None) -> None:
    """With no folder of official images, they are downloaded."""
    if official_images and not official_images.is_dir():
        sys.exit(f"{official_images} is not a folder. Set IMAGES to one that has MicroPython's .uf2 files.")
    for older in out.glob("dicebox-*.uf2"):  # an older release's must not be handed out with this one
        older.unlink()
    images = {board.title: _write_image(board, out, official_images) for board in boards.built_in()}
    wheel = _write_wheel(out)
    notices = Path(shutil.copy(_HERE / "release/micropython-notices.txt", out)).name
    index = Template((_HERE / "release/index.html").read_text(encoding="utf-8"), autoescape=True)
    needed = {board.title: official.file_name(board.micropython.image or "") for board in boards.built_in()}
    page = index.render(version=VERSION, images=images, official=needed, wheel=wheel)
    (out / "index.html").write_text(page, "utf-8")
    names = sorted([*PAGES, *filter(None, images.values()), wheel, notices, "index.html"])
    sums = (f"{hashlib.sha256((out / name).read_bytes()).hexdigest()}  {name}\n" for name in names)
    (out / "SHA256SUMS.txt").write_text("".join(sums), "utf-8", newline="\n")
    missing = [title for title, name in images.items() if not name]
    lacks = f", with no image for: {', '.join(missing)}" if missing else ""
    print(f"Dice Box {VERSION} is in {out}{lacks}. Start at index.html.")


def _write_image(board: boards.BoardModel, out: Path, folder: Path | None) -> str | None:
    """Returns the file's name, or None if MicroPython's image is missing or wrong."""
    path = out / known_boards.image_name(board)
    try:
        if not folder:
            with listening(InstallStep, print):
                micropython = official.download(board, paths.home())
        elif found := official.in_folder(board, folder):
            micropython = uf2.load(found)
        else:
            raise Problem(f"It is not in {folder}")
        path.write_bytes(board_image.join(board, micropython, bundle.current()))
    except Problem as problem:
        needed = official.file_name(board.micropython.image or "")
        print(
            f"Left out {path.name}, which needs {needed}. {problem.advice[0].cause}.\n"
            "  Get that from micropython.org/download, and name its folder: make release IMAGES=DIR",
            file=sys.stderr,
        )
        return None
    return path.name


def _write_wheel(out: Path) -> str:
    for older in out.glob("damult_dicebox-*.whl"):
        older.unlink()
    pip = (sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation")
    subprocess.run([*pip, "--wheel-dir", out, _HERE.parents[1]], check=True)
    return next(out.glob("damult_dicebox-*.whl")).name


if __name__ == "__main__":
    build(Path(sys.argv[1]), Path(sys.argv[2]).expanduser() if sys.argv[2:] else None)
