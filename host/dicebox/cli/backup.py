"""`dicebox backup` and `restore`."""

from typing import Annotated

import typer

from dicebox.cli.common import File, Force, Match, say, store

_DISPUTES_SHOWN = 100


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
