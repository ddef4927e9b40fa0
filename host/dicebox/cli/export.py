"""`dicebox export` and `report`, which save the scores or the class report in a file."""

from typing import Annotated

import typer

from dicebox.cli.common import AnyClass, File, FirstDay, LastDay, day, store, warn
from dicebox.common.errors import Problem
from dicebox.common.text import counted


def export(
    context: typer.Context,
    file: File,
    turns: Annotated[bool, typer.Option("--turns", help="One row per turn, instead of per player.")] = False,
    class_name: AnyClass = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this game, such as division.")
    ] = None,
    first: FirstDay = None,
    last: LastDay = None,
) -> None:
    """Save the scores as a spreadsheet. End FILE with .xlsx, .csv or .json."""
    from dicebox import exports
    from dicebox.classroom import classes
    from dicebox.classroom.selection import EVERYTHING, Selection

    with store(context) as db:
        school_class = None if class_name is None else classes.find(db, class_name)
        selection = Selection(school_class, game, day(first), day(last))
        count = exports.write(db, file, turns, selection)
        warn(db)
    if count:
        typer.echo(f"Saved {counted(count, 'turn' if turns else 'score')} in {file}.")
    elif selection == EVERYTHING:
        typer.echo(f"There are no games yet, so {file} has no rows: plug in a box and run dicebox sync.")
    else:
        typer.echo(f"No games match, so {file} has no rows: try other days, or another class or game.")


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
