"""Arguments and questions that several commands share."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from dicebox.common.errors import Problem
from dicebox.common.text import quoted
from dicebox.platforms.desktop import Desktop

if TYPE_CHECKING:
    from dicebox.store.connection import Store

Force = Annotated[bool, typer.Option("--force", help="Replace a file that would otherwise be left alone.")]
File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]
AnyClass = Annotated[
    str | None, typer.Option("--class", metavar="NAME", help="One class. Otherwise every class.")
]
Class = Annotated[str, typer.Option("--class", metavar="NAME", help="The class's name, such as 4A.")]
Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="COLUMN",
        help="The names' column, by heading or number. Give it twice to join two.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A text file's encoding, such as cp1252. Otherwise it is detected."),
]
Header = Annotated[
    bool | None,
    typer.Option("--header/--no-header", help="Whether the first row is headings. Otherwise it is detected."),
]
Match = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=PUPIL",
        help="Who a row is. NAME is its name or id in the file. PUPIL is a number, a name, or new.",
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
FirstDay = Annotated[
    str | None, typer.Option("--from", metavar="DAY", help="The first day, such as 2026-09-01.")
]
LastDay = Annotated[str | None, typer.Option("--to", metavar="DAY", help="The last day.")]


def desktop(context: typer.Context) -> Desktop:
    return cast(Desktop, context.obj)


def store(context: typer.Context) -> "AbstractContextManager[Store]":
    from dicebox.store.database import open_store

    return open_store(desktop(context).home, desktop(context).now)


def warn(db: "Store") -> None:
    """Says why a file may lack games, or have odd dates."""
    from dicebox.store import notices

    say(notice.sentence() for notice in notices.unresolved(db))
    tell_of_waiting(db)


def tell_of_waiting(db: "Store") -> None:
    """Says if any games are waiting for the teacher to say whose they are."""
    from dicebox.classroom import waiting

    if notice := waiting.notice(db):
        typer.echo(notice.sentence())


def say(lines: Iterable[str]) -> None:
    for line in lines:
        typer.echo(line)


def day(text: str | None) -> date | None:
    """Accepts only year-month-day, since 01/02 is January in some countries and February in others."""
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise Problem(
            f"{quoted(text or '')} is not a day", "write year-month-day, such as 2026-09-01"
        ) from None


def agrees(question: str) -> bool:
    try:
        return typer.confirm(question)
    except typer.Abort:  # nobody is there to answer
        typer.echo()
        return False
