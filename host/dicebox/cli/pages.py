"""Commands that make pages: the teacher's page, and the class report."""

from typing import Annotated

import typer

from dicebox.cli.common import AnyClass, File, FirstDay, LastDay, day, desktop, store, warn
from dicebox.errors import Problem


def open_page(context: typer.Context) -> None:
    """Open the teacher's page in the browser."""
    from dicebox.desktop.server import serve_once
    from dicebox.web.app import create_app
    from dicebox.web.hub import Hub

    with store(context):  # a data folder that cannot be used is best told of now
        pass
    with Hub(desktop(context)) as hub:
        serve_once(desktop(context), create_app(hub), hub.watch, hub.quitting)


def report(
    context: typer.Context,
    file: File,
    class_name: AnyClass = None,
    pupil: Annotated[
        str | None, typer.Option(metavar="NAME", help="One pupil of that class, by name or number.")
    ] = None,
    first: FirstDay = None,
    last: LastDay = None,
) -> None:
    """Save the class report as one web page, which needs no internet. End FILE with .html, or .json."""
    from dicebox.classroom import classes
    from dicebox.classroom.selection import Selection
    from dicebox.exports.report_file import write

    with store(context) as db:
        school_class = None if class_name is None else classes.find(db, class_name)
        if pupil is not None and not school_class:
            raise Problem("--pupil needs the pupil's class", "add --class and its name")
        who = classes.find_pupil(db, school_class, pupil) if school_class and pupil is not None else None
        write(db, file, Selection(school_class, None, day(first), day(last)), who)
        warn(db)
    typer.echo(f"Saved the report in {file}.")
