"""`dicebox gradebook`: fills a teacher's gradebook with her pupils' marks."""

from pathlib import Path
from typing import Annotated

import typer

from dicebox.cli.common import (
    Class,
    Columns,
    Encoding,
    File,
    FirstDay,
    Header,
    LastDay,
    Match,
    day,
    desktop,
    say,
    store,
    warn,
)
from dicebox.common.errors import Problem
from dicebox.common.text import counted, quoted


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
    match: Match = None,
    header: Header = None,
    encoding: Encoding = None,
) -> None:
    """Fill a copy of your gradebook's export with the pupils' marks."""
    from dicebox.classroom import classes, known_as
    from dicebox.common.files import replacing
    from dicebox.exports.gradebook import NobodyMatched, fill, matching_hints
    from dicebox.sheets import tables

    data = tables.load(file)
    with store(context) as db:
        school_class = classes.find(db, class_name)
        try:
            filled = fill(
                db,
                data,
                school_class,
                day(first),
                day(last),
                title,
                columns or (),
                latest,
                into=into,
                out_of=out_of,
                matches=match or (),
                header=header,
                encoding=encoding,
            )
        except NobodyMatched as nobody:
            say(matching_hints(nobody.marks))
            raise
        warn(db)
    if (out.suffix.lower() == ".xlsx") != (filled.suffix == ".xlsx"):
        raise Problem(
            f"The copy is the same kind of file as {file}", f"end the name {out} with {filled.suffix}"
        )
    with replacing(out, desktop(context).home, inputs=[file]) as draft:
        draft.write_bytes(filled.data)
    if match:
        with store(context) as db:
            known_as.remember(db, school_class.id, filled.to_remember)
    marks = counted(filled.count, "mark")
    target = filled.target
    typer.echo(f"Saved {out}, with {marks} in the column {quoted(target.title)}, out of {target.out_of}.")
    say(filled.notes)
    say(matching_hints(filled.marks))
    say(doubt.sentence() for doubt in filled.doubts)
