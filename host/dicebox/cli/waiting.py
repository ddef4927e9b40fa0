"""`dicebox waiting` and `settle`, for games that wait for the teacher to say who played."""

import json
from typing import Annotated

import typer

from dicebox.cli.common import AsJson, store, tell_of_waiting
from dicebox.common.errors import Problem
from dicebox.common.text import counted, quoted, some


def waiting(context: typer.Context, as_json: AsJson = False) -> None:
    """Whose games are these? List the games that count for nobody until you say."""
    from dicebox.classroom.waiting import batches
    from dicebox.reports.formatting import period

    with store(context) as db:
        found = batches(db)
    if as_json:
        rows = [
            {"batch": batch.key, "played_as": batch.played_as, "reason": batch.reason}
            | {"pupil_number": batch.number, "sessions": [game.id for game in batch.games]}
            for batch in found
        ]
        typer.echo(json.dumps({"batches": rows}))
        return
    for batch in found:
        typer.echo(f"{batch.key}  {counted(len(batch.games), 'game')} played as {batch.played_as}")
        typer.echo(f"       {period(batch.games)}, on {some(batch.boxes)}\n       {batch.reason}")
    if not found:
        typer.echo("No game is waiting.")
        return
    typer.echo(
        f"\nTo say whose: dicebox settle {found[0].key} --class NAME, or dicebox settle "
        f"{found[0].key} --nobody"
    )
    if any(batch.number for batch in found):
        typer.echo("For one pupil number, add --pupil NAME.")


def settle(
    context: typer.Context,
    keys: Annotated[
        list[str] | None, typer.Argument(metavar="[BATCH]...", help="As `dicebox waiting` lists them.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every batch that this answer fits.")] = False,
    class_name: Annotated[
        str | None, typer.Option("--class", metavar="NAME", help="The class that played.")
    ] = None,
    pupil: Annotated[
        str | None, typer.Option(metavar="NAME", help="The pupil of that class who used the number.")
    ] = None,
    nobody: Annotated[bool, typer.Option("--nobody", help="They are none of your pupils'.")] = False,
) -> None:
    """Give waiting games to a class, a pupil or nobody. It can be undone on the page, under Sessions."""
    from dicebox.classroom import classes, edits
    from dicebox.classroom import waiting as held

    if bool(keys) == every:
        raise Problem("--all takes no batch" if every else "No batch was named", "name one, or give --all")
    if nobody == (class_name is not None) or (pupil and nobody):
        raise Problem("Say whose they are", "give either --class and its name, or --nobody")
    with store(context) as db:
        with edits.saving(db) as save:
            school_class = None if class_name is None else classes.find(db, class_name)
            owner = classes.find_pupil(db, school_class, pupil) if school_class and pupil else school_class
            found = {batch.key: batch for batch in held.batches(db)}
            fitting = [key for key, batch in found.items() if nobody or bool(batch.number) == bool(pupil)]
            for key in keys or fitting:
                if key not in found:
                    raise Problem(
                        f"No batch {quoted(key)} is waiting", "run `dicebox waiting` to see those that are"
                    )
                held.give_batch(save, found[key], owner)
        typer.echo(held.outcome(save, owner))
        tell_of_waiting(db)
