"""Commands for class lists and for files in and out: roster, export, gradebook, backup, restore and erase."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicebox.cli.common import AnyClass, File, FirstDay, LastDay, agrees, day, desktop, store, warn
from dicebox.errors import Problem
from dicebox.text import counted, quoted, some

if TYPE_CHECKING:
    from dicebox.classroom.classes import Pupil, SchoolClass

Class = Annotated[str, typer.Option("--class", metavar="NAME", help="The class's name, such as 4A.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="COLUMN",
        help="The names' column, by heading or number. Give it twice to join two.",
    ),
]


def register(app: typer.Typer) -> None:
    roster = typer.Typer(help="Import and show class lists.", no_args_is_help=True, rich_markup_mode=None)
    roster.command("import")(import_roster)
    roster.command("list")(list_roster)
    app.add_typer(roster, name="roster")
    for command in (export, gradebook, backup, restore, erase):
        app.command()(command)


def import_roster(
    context: typer.Context,
    file: File,
    class_name: Class,
    number: Annotated[
        int | None, typer.Option(metavar="N", help="The number that boxes will know a new class by.")
    ] = None,
    columns: Columns = None,
) -> None:
    """Make or update a class from a list of names: text, CSV, Excel, or a gradebook's export."""
    from dicebox.classroom import roster
    from dicebox.sheets import class_list, tables

    listed = class_list.read(tables.load(file), columns or ())
    with store(context) as db:
        plan = roster.save(db, listed, class_name, number)
    _show_class(plan.school_class, plan.pupils)
    if not plan.is_new and plan.newcomers:
        typer.echo(f"New: {some([pupil.label for pupil in plan.newcomers], 40)}.")
    if plan.leavers:
        names = some([pupil.label for pupil in plan.leavers], 40)
        typer.echo(f"No longer on the list, with their numbers and games kept: {names}.")
    _say(plan.notes)


def list_roster(
    context: typer.Context,
    class_name: AnyClass = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one class as JSON, for scripts.")] = False,
) -> None:
    """Show the pupils, with the numbers that they pick on a box."""
    from dicebox.classroom import classes

    if as_json and class_name is None:
        raise Problem("--json shows one class", "add --class and its name")
    with store(context) as db:
        wanted = classes.all_classes(db) if class_name is None else [classes.find(db, class_name)]
        for each in wanted:
            pupils = classes.pupils(db, each)
            if as_json:
                listed = [{"number": pupil.number, "name": pupil.name} for pupil in pupils]
                typer.echo(json.dumps({"class": each.name, "number": each.number, "pupils": listed}))
            else:
                _show_class(each, pupils)
    if not wanted:
        typer.echo("There are no classes yet: add one with dicebox roster import FILE --class NAME.")


def export(
    context: typer.Context,
    file: File,
    turns: Annotated[bool, typer.Option("--turns", help="A row for each turn, not each player.")] = False,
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
) -> None:
    """Copy your gradebook's own export, with first-try accuracy out of 100 filled in."""
    from dicebox.classroom import classes
    from dicebox.exports.gradebook import fill
    from dicebox.files import replacing
    from dicebox.sheets import tables

    data = tables.load(file)
    with store(context) as db:
        filled = fill(db, data, classes.find(db, class_name), day(first), day(last), title, columns or ())
        warn(db)
    if (out.suffix.lower() == ".xlsx") != (filled.suffix == ".xlsx"):
        raise Problem(
            f"The copy is the same kind of file as {file}", f"end the name {out} with {filled.suffix}"
        )
    with replacing(out, desktop(context).home) as draft:
        draft.write_bytes(filled.data)
    typer.echo(f"Saved {out}, with {counted(filled.count, 'mark')} in the column {quoted(filled.title)}.")
    _say(filled.notes)


def backup(context: typer.Context, file: File) -> None:
    """Save every game, class list and correction in one file."""
    from dicebox.backup import write

    with store(context) as db:
        write(db, file)
    typer.echo(f"Saved a backup in {file}. It holds your pupils' names, so keep it somewhere private.")


def restore(context: typer.Context, file: File) -> None:
    """Add what a backup holds to this laptop. Nothing here is lost or doubled."""
    from dicebox.backup import restore

    with store(context) as db:
        restored = restore(db, file)
    _say([restored.summary, *restored.notes])


def erase(
    context: typer.Context,
    class_name: Class,
    pupil: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this pupil, by name or number.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase a class, or one pupil's name, for good. The games stay, without names."""
    from dicebox.classroom import classes
    from dicebox.classroom.erase import erase_class, erase_pupil

    with store(context) as db:
        school_class = classes.find(db, class_name)
        child = None if pupil is None else classes.find_pupil(db, school_class, pupil)
        what = f"the name {child.label}" if child else f"the class {school_class.name} and all its names"
        if not (yes or agrees(f"Erase {what} for good?")):
            raise Problem("Nothing was erased", "answer y, or add --yes, to go ahead")
        if child:
            erase_pupil(db, child)
        else:
            erase_class(db, school_class)
    typer.echo(f"Erased {what}. Backups and exports that you saved earlier are unchanged: delete them too.")


def _show_class(school_class: "SchoolClass", pupils: "list[Pupil]") -> None:
    size = counted(len(pupils), "pupil")
    typer.echo(f"{school_class.name} is class number {school_class.number} on the boxes, and has {size}:")
    _say(f"{pupil.number:4}  {pupil.label}" for pupil in pupils)


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        typer.echo(line)
