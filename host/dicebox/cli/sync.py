"""`dicebox sync`: fetches the games from boxes, or from the files that pupils handed in."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from dicebox.cli.common import desktop, say, store, tell_of_waiting
from dicebox.common.errors import Problem, retry_after_repair
from dicebox.common.long_tasks import Transfer, listening
from dicebox.common.text import some

_MOST_NAMES = 99


def sync(
    context: typer.Context,
    port: Annotated[list[str] | None, typer.Option(help="Sync only this port; may be repeated.")] = None,
    file: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE...", help="Take in these files, which pupils handed in, instead."),
    ] = None,
    more_files: Annotated[list[str] | None, typer.Argument(metavar="[FILE]...", hidden=True)] = None,
) -> None:
    """Fetch the new games from every box that is plugged in."""
    from dicebox.sync import out_of_date

    if more_files and not file:
        raise typer.BadParameter("put --file before the names of hand-ins")
    taken, refused = _take_in_files(context, file + (more_files or [])) if file else (0, 0)
    synced, failed = _sync_ports(context, port or []) if port or not file else ([], 0)
    if synced or taken:
        with store(context) as db:
            say(note.sentence() for note in out_of_date.advice(out_of_date.stale_boxes(db, exclude=synced)))
            tell_of_waiting(db)
    if refused or failed:
        raise typer.Exit(1)


def _sync_ports(context: typer.Context, port: list[str]) -> tuple[list[str], int]:
    """Returns the boxes that were synced, and how many failed."""
    from concurrent.futures import ThreadPoolExecutor

    from rich.console import Console
    from rich.progress import Progress

    from dicebox.sync.ports import named_or_found
    from dicebox.sync.sync import Synced, sync_box

    ports = desktop(context).ports
    names = named_or_found(ports, port)
    console = Console(stderr=True)

    def sync_one(name: str) -> Synced | Problem:
        task = bars.add_task(name.replace("[", "\\["), total=None)

        def show(transfer: Transfer) -> None:
            bars.update(task, completed=transfer.done, total=transfer.total)

        def attempt() -> Synced:
            with store(context) as db, listening(Transfer, show):
                return sync_box(db, ports, name, desktop(context).persist)

        try:
            return retry_after_repair(attempt)
        except Problem as problem:
            return problem

    def sync_again(name: str, first: Synced | Problem) -> Synced | Problem:
        """The other boxes' games may have changed this one's steps. A failure is harmless by now."""
        if isinstance(first, Synced):
            again = sync_one(name)
            if isinstance(again, Synced) and again.box == first.box:
                return first.plus(again)
        return first

    # All at once, so that one silent port does not hold up the others.
    with (
        Progress(console=console, transient=True, disable=not console.is_terminal) as bars,
        ThreadPoolExecutor(16) as pool,
    ):
        results = list(pool.map(sync_one, names))
        if sum(isinstance(result, Synced) for result in results) > 1:
            results = list(pool.map(sync_again, names, results))
    for result in results:
        if isinstance(result, Problem):
            print(result, file=sys.stderr)
        else:
            print(result.headline, *(note.sentence() for note in result.notes))
    keys = [result.box for result in results if isinstance(result, Synced)]
    return keys, len(names) - len(keys)


def _take_in_files(context: typer.Context, names: list[str]) -> tuple[int, int]:
    """Returns how many hand-ins were taken in, and how many were refused."""
    from dicebox.classroom import handed_in
    from dicebox.reports.formatting import day
    from dicebox.store import notices
    from dicebox.sync import hand_ins

    with store(context) as db:
        taken = hand_ins.take_in(db, ((name, _read(name)) for name in names))
        desktop(context).persist()
        for problem in taken.refused:
            typer.echo(problem, err=True)
        if taken.files:
            typer.echo(taken.headline(db))
        say(note.sentence() for note in [*taken.notes, *notices.unresolved(db, with_names=True)])
        for school_class in handed_in.classes_on(db, taken.boxes):
            found = handed_in.of_class(db, school_class)
            groups = [(f"last played on {day(when)}", pupils) for when, pupils in found.by_day.items()]
            for what, pupils in [*groups, ("handed in nothing", found.nothing)]:
                if pupils:
                    who = some([pupil.label for pupil in pupils], _MOST_NAMES)
                    typer.echo(f"{school_class.name}, {what}: {who}.")
    return taken.files, len(taken.refused)


def _read(name: str) -> bytes | Problem:
    from dicebox.sync.hand_ins import named
    from dicebox.sync.unwrapping import BYTES

    try:
        if Path(name).is_dir():
            return Problem(f"{named(name)} is a folder, not a hand-in", "give the files inside it")
        with open(name, "rb") as file:
            return file.read(BYTES.most + 1)
    except OSError as error:
        return Problem(f"Cannot read {named(name)} ({error.strerror})", "check the file's name and folder")
