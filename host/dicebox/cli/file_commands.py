"""Commands for files in and out: export, gradebook, backup and restore."""

from pathlib import Path
from typing import Annotated

import typer

from dicebox.cli.common import (
    AnyClass,
    Class,
    Columns,
    Encoding,
    File,
    FirstDay,
    Header,
    LastDay,
    day,
    desktop,
    say,
    store,
    warn,
)
from dicebox.errors import Problem
from dicebox.text import counted, quoted

_DISPUTES_SHOWN = 100


def register(app: typer.Typer) -> None:
    for command in (export, gradebook, backup, restore):
        app.command()(command)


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


def gradebook(
    context: typer.Context,
    file: File,
    class_name: Class,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to save the filled copy.")],
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help='The column to fill or add. Otherwise "Dice Division".')
    ] = None,
    first: FirstDay = None,
    last: LastDay = None,
    columns: Columns = None,
    latest: Annotated[
        int | None, typer.Option(metavar="N", help="Mark each pupil on only their latest N answers.")
    ] = None,
    into: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="The column to fill, by heading or number from 1; or new."),
    ] = None,
    out_of: Annotated[
        str | None,
        typer.Option(metavar="N", help="The column's maximum. Default: from the file, or else 100."),
    ] = None,
    header: Header = None,
    encoding: Encoding = None,
) -> None:
    """Fill a copy of your gradebook's export with the pupils' marks."""
    from dicebox.classroom import classes
    from dicebox.exports.gradebook import fill
    from dicebox.files import replacing
    from dicebox.sheets import tables

    data = tables.load(file)
    with store(context) as db:
        filled = fill(
            db,
            data,
            classes.find(db, class_name),
            day(first),
            day(last),
            title,
            columns or (),
            latest,
            into=into,
            out_of=out_of,
            header=header,
            encoding=encoding,
        )
        warn(db)
    if (out.suffix.lower() == ".xlsx") != (filled.suffix == ".xlsx"):
        raise Problem(
            f"The copy is the same kind of file as {file}", f"end the name {out} with {filled.suffix}"
        )
    with replacing(out, desktop(context).home) as draft:
        draft.write_bytes(filled.data)
    marks, target = counted(filled.count, "mark"), filled.target
    typer.echo(f"Saved {out}, with {marks} in the column {quoted(target.title)}, out of {target.out_of}.")
    say(filled.notes)
    say(doubt.sentence() for doubt in filled.doubts)


def backup(context: typer.Context, file: File) -> None:
    """Save every game, class list and correction in one file."""
    from dicebox.backup import write
    from dicebox.store import backup_reminder

    with store(context) as db:
        write(db, file)
        backup_reminder.note_backup(db)
    typer.echo(f"Saved a backup in {file}. It holds your pupils' names, so keep it somewhere private.")


def restore(
    context: typer.Context,
    file: File,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would do.")] = False,
    apart: Annotated[
        list[str] | None,
        typer.Option(metavar="CLASS", help="Never merge this class of the backup with one of yours."),
    ] = None,
    trust_backup: Annotated[
        bool,
        typer.Option("--trust-backup", help="Where the laptops disagree on who played, believe the backup."),
    ] = False,
) -> None:
    """Add what a backup holds to this laptop. Nothing here is lost or doubled."""
    from dicebox.backup import Choices, restore

    with store(context) as db:
        restored = restore(db, file, choices=Choices({}, apart or [], trust_backup), dry_run=dry_run)
    say([restored.summary("It would add" if dry_run else "Added"), *restored.notes])
    for each in restored.disputes[:_DISPUTES_SHOWN]:
        here, there = (", ".join(player.name for player in game.players) for game in (each.here, each.there))
        typer.echo(f"  {each.here.day} {each.here.id}: {here} here, but {there} in the backup")
    say(each.sentence() for each in restored.advice)
    if dry_run:
        typer.echo("This was a dry run: nothing was changed.")
