"""The command `roster import`, which makes or updates a class from a file."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from dicebox.cli.common import Class, Columns, Encoding, File, Header, say, store, tell_of_waiting
from dicebox.cli.show_class import show_class
from dicebox.errors import Action
from dicebox.text import some

if TYPE_CHECKING:
    from dicebox.sheets.class_list import ClassList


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
        str,
        typer.Option(
            metavar="CLASS", help="In a file of several classes, the one to take.", show_default=False
        ),
    ] = "",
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
    from dicebox.sheets import class_list, tables

    wanted = class_list.Wanted(group=only)
    listed = class_list.read(tables.load(file), columns or (), wanted, header=header, encoding=encoding)
    with store(context) as db:
        plan = roster.save(db, listed, class_name, number, roster.Answers(new_year, label=label))
    show_class(plan.school_class, plan.pupils)
    if not plan.is_new and plan.newcomers:
        typer.echo(f"New: {some([pupil.label for pupil in plan.newcomers], 40)}.")
    if plan.leavers:
        names = some([pupil.label for pupil in plan.leavers], 40)
        typer.echo(f"No longer on the list, with their numbers and games kept: {names}.")
    say(plan.notes)
    say(_about_encoding(listed))
    if columns or file.suffix.lower() != ".txt":  # a plain text list seldom has a heading
        say(_about_header(listed))
    say(doubt.sentence() for doubt in listed.doubts)
    if not only and len(listed.groups) > 1:
        typer.echo(f'To take one, add --only "{listed.groups[0]}".')
    with store(context) as db:
        tell_of_waiting(db)


def _about_encoding(listed: "ClassList") -> Iterator[str]:
    """Names the file's encoding, unless it is plain ASCII or a doubt has named it."""
    from dicebox.sheets import decoding

    if not (layout := listed.layout):
        return
    doubted, source = {doubt.action for doubt in listed.doubts}, layout.table.source
    if source.encoding and not source.text.isascii() and Action.CHOOSE_ENCODING not in doubted:
        yield f"The file was read as {decoding.describe(source.encoding)}."


def _about_header(listed: "ClassList") -> Iterator[str]:
    """Mentions --header if the first pupil could be a heading, unless a doubt has mentioned it."""
    layout, first = listed.layout, listed.entries[0]
    could_be_heading = layout and layout.may_have_header and first.row == layout.first_row
    is_mentioned = any(doubt.action is Action.SAY_HEADER for doubt in listed.doubts)
    if could_be_heading and first.number is None and not is_mentioned:
        yield "The list seems to have no headings: add --header if it has."
