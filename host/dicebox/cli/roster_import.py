"""`dicebox roster import`: makes or updates a class from a file."""

from typing import Annotated

import typer

from dicebox.cli.common import Class, Columns, Encoding, File, Header, Match, say, store, tell_of_waiting
from dicebox.cli.roster import show_class
from dicebox.common.text import quoted, some


def import_roster(
    context: typer.Context,
    file: File,
    class_name: Class,
    number: Annotated[
        int | None, typer.Option(metavar="N", help="The number that boxes will know a new class by.")
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The class's short name on the boxes.")
    ] = None,
    columns: Columns = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="[COLUMN=]VALUE", help="Keep only the rows with this value, such as one class."),
    ] = None,
    match: Match = None,
    merge_repeats: Annotated[
        bool | None,
        typer.Option(
            "--merge-repeats/--keep-repeats", help="A name on several rows is one child; or several."
        ),
    ] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Accept the rows and columns as read, with several classes as one.")
    ] = False,
    new_year: Annotated[
        bool | None,
        typer.Option(
            "--new-year/--same-class",
            help="Finish the class of this name and start afresh; or update it, whatever the names.",
        ),
    ] = None,
    header: Header = None,
    encoding: Encoding = None,
) -> None:
    """Make or update a class from a list of names: text, CSV, a spreadsheet, or a gradebook's export."""
    from dicebox.classroom import roster
    from dicebox.sheets import class_list, decoding, questions, tables

    data = tables.load(file)
    said = {} if merge_repeats is None else {"repeats": questions.ONE if merge_repeats else questions.SEVERAL}
    with store(context) as db:
        wanted = class_list.Wanted(said, only or (), yes, roster.earlier_answers(db, class_name))
        listed = class_list.read(data, columns or (), wanted, header=header, encoding=encoding)
        plan = roster.save(
            db, listed, class_name, number, roster.Answers(new_year, label=label, matches=match or ())
        )
    show_class(plan.school_class, plan.pupils)
    if not plan.is_new and plan.newcomers:
        typer.echo(f"New: {some([pupil.label for pupil in plan.newcomers], 40)}.")
    if plan.leavers:
        names = some([pupil.label for pupil in plan.leavers], 40)
        typer.echo(f"No longer on the list, with their numbers and games kept: {names}.")
    say(plan.notes)
    if listed.layout:
        say(advice.sentence() for advice in decoding.advice(listed.layout.table.source))
    if listed.splits and not only:
        typer.echo("To choose which rows to keep, import it again with --only COLUMN=VALUE:")
        say(f"  {quoted(split.heading)} has {split}" for split in listed.splits)
    with store(context) as db:
        tell_of_waiting(db)
