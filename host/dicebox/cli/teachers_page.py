"""`dicebox` with no command, which serves the teacher's page."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from dicebox.cli.common import desktop, store
from dicebox.common.errors import Problem, retry_after_repair
from dicebox.common.long_tasks import Status, listening

if TYPE_CHECKING:
    from dicebox.web.progress_page import ProgressPage


def open_page(context: typer.Context) -> None:
    """Open the teacher's page in the browser."""
    from dicebox.platforms.desktop.server import serve_once
    from dicebox.web.app import create_app
    from dicebox.web.hub import Hub
    from dicebox.web.progress_page import ProgressPage

    def start_up(open_browser: Callable[[], None]) -> None:
        _open_database(context, page, open_browser)
        hub.watch()

    with Hub(desktop(context)) as hub:
        page = ProgressPage(create_app(hub))
        serve_once(desktop(context), page, start_up, hub.quitting)


def _open_database(context: typer.Context, page: "ProgressPage", open_browser: Callable[[], None]) -> None:
    """Fails early if the data cannot be used. A slow upgrade opens the browser, to show its progress."""

    def show(status: Status) -> None:
        page.startup_status = status
        open_browser()

    def upgrade() -> None:
        with listening(Status, show), store(context):
            pass

    try:
        retry_after_repair(upgrade)
    except Problem as problem:
        if not page.startup_status:
            raise
        typer.echo(problem, err=True)  # the browser is open, so the page stays up to explain it there too
    finally:
        page.startup_status = None
