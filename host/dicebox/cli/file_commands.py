"""Commands for files in and out: export, backup and restore."""

from typing import Annotated

import typer

from dicebox.cli.common import (
    AnyClass,
    File,
    FirstDay,
    Force,
    LastDay,
    day,
    say,
    store,
    warn,
)
from dicebox.cli.roster_import import Match
from dicebox.common.text import counted

_DISPUTES_SHOWN = 100


def register(app: typer.Typer) -> None:
    for command in (export, backup, restore):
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


def backup(context: typer.Context, file: File, force: Force = False) -> None:
    """Save every game, class list and correction in one file."""
    from dicebox.classroom.backup import write
    from dicebox.store import backup_reminder

    with store(context) as db:
        write(db, file, force)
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
    match: Match = None,
) -> None:
    """Add what a backup holds to this laptop. Nothing here is lost or doubled."""
    from dicebox.classroom.backup import Choices, restore
    from dicebox.reports.formatting import played

    with store(context) as db:
        choices = Choices({}, apart or [], trust_backup, match or [])
        restored = restore(db, file, choices=choices, dry_run=dry_run)
    say([restored.summary("It would add" if dry_run else "Added"), *restored.notes])
    for dispute in restored.disputes[:_DISPUTES_SHOWN]:
        here, there = (
            ", ".join(player.name for player in game.players) for game in (dispute.here, dispute.there)
        )
        typer.echo(f"  {played(dispute.here)}, {dispute.here.id}: {here} here, but {there} in the backup")
    say(advice.sentence() for advice in restored.advice)
    if dry_run:
        say(f"{question.sentence()}." for question in restored.unanswered)
        typer.echo("This was a dry run: nothing was changed.")
