"""The "Set up a board" page."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox import boards
from dicebox.common.errors import Problem
from dicebox.install import bootsel, bundle, known_boards, official, uf2
from dicebox.install.deploy import InstallCallbacks
from dicebox.install.installer import Installer
from dicebox.web.install_job import InstallJob
from dicebox.web.views.common import download, go, hub, upload

pages = Blueprint("install", __name__, url_prefix="/boxes/install")


@pages.get("")
def index() -> str:
    job = hub().install
    if job and not job.running:
        hub().install = None  # its result is shown once; the next visit offers a new install
    return render_template(
        "install.html",
        job=job,
        boards=boards.built_in(),
        chosen=_choice(),
        drive_names=bootsel.DRIVE_NAMES,
        bootloader_button=known_boards.bootloader_button,
        image_name=known_boards.image_name,
        official_file=official.file_name,
    )


@pages.post("")
def begin() -> ResponseReturnValue:
    given = upload() if request.files.get("file") else None
    choice = _choice()
    board = boards.load(choice) if choice else None
    platform, watcher, open_store = hub().platform, hub().watcher, hub().open_store

    def work(job: InstallJob) -> None:
        image = uf2.chosen(given.data, given.name) if given else None
        installer = Installer(
            platform.ports,
            platform.home,
            open_store,
            platform.persist,
            bundle.current(),
            InstallCallbacks(job.ask, platform.offer_file),
        )
        with watcher.lock_ports():
            try:
                installer.install(None, image, board)
            finally:
                watcher.sync_soon()

    hub().begin_install(InstallJob(work))
    return go(url_for(".index", board=_choice()))


@pages.post("/image")
def safe_image() -> ResponseReturnValue:
    """For a teacher who must drag the image onto the board by hand."""
    given = upload()
    return download("keeps-games.uf2", uf2.chosen(given.data, given.name).content)


@pages.post("/answer")
def answer() -> ResponseReturnValue:
    if job := hub().install:
        job.answer(request.form["question"], request.form["answer"] == "yes")
    return go(url_for(".index", board=_choice()))


def _choice() -> str | None:
    """None leaves each box as what it is. Only a name is accepted, never a path on this computer."""
    choice = request.values.get("board")
    if choice not in (None, *boards.BUILT_IN):
        raise Problem(f"There is no board called “{choice}”", "choose one of the pictures")
    return choice
