"""MicroPython's official images: their names, and getting one from a folder or from micropython.org."""

from contextlib import suppress
from pathlib import Path

from dicebox.boards import BoardModel
from dicebox.common.errors import Action, Problem
from dicebox.common.files import replacing
from dicebox.common.long_tasks import InstallStep, report
from dicebox.install import uf2

DOWNLOADS = "https://micropython.org/resources/firmware"
VERSION = (1, 29)
RELEASE = f"20260824-v{VERSION[0]}.{VERSION[1]}.0"


def file_name(build: str) -> str:
    """`build` is a board's name at micropython.org, such as RPI_PICO."""
    return f"{build}-{RELEASE}.uf2"


def in_folder(board: BoardModel, folder: Path) -> Path | None:
    """The board's image, named as micropython.org names it, or after its build alone."""
    build = _build(board)
    dated = sorted(folder.glob(f"{build}-20*.uf2"), reverse=True)
    return next(filter(Path.is_file, [folder / file_name(build), folder / f"{build}.uf2", *dated]), None)


def cached(board: BoardModel, home: Path) -> Path:
    return home / "images" / file_name(_build(board))


def download(board: BoardModel, home: Path) -> uf2.Image:
    """Downloads the image once and caches it, so that the other boards of a set need no internet."""
    path = cached(board, home)
    with suppress(Problem):
        return uf2.load(path)
    report(InstallStep(f"Downloading MicroPython for the {board.title}."))
    image = _fetch(f"{DOWNLOADS}/{path.name}")
    with suppress(OSError, Problem):  # it can always be downloaded again
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path, home) as draft:
            draft.write_bytes(image.content)
    return image


def _build(board: BoardModel) -> str:
    if not board.micropython.image:
        raise Problem(
            f"The description of {board.title} names no MicroPython image",
            "get its .uf2 file from micropython.org/download, then {action}",
            Action.INSTALL_IMAGE,
        )
    return board.micropython.image


def _fetch(url: str) -> uf2.Image:
    import http.client
    import ssl
    import urllib.request

    import truststore  # python.org's Python for the Mac has no root certificates of its own

    cure = f"fetch {url} with a web browser, then {{action}}"
    try:
        with urllib.request.urlopen(
            url, timeout=20, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        ) as reply:
            content = reply.read(uf2.LARGEST + 1)
    except (OSError, http.client.HTTPException) as error:
        raise Problem(
            f"Cannot download MicroPython ({getattr(error, 'reason', error)})", cure, Action.INSTALL_IMAGE
        ) from error
    try:
        return uf2.parse(content)
    except ValueError as error:
        raise Problem(
            f"The download {error}, perhaps because of a web filter", cure, Action.INSTALL_IMAGE
        ) from error
