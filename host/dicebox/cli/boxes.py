"""The command that syncs boxes, and takes in pupils' files."""

import sys
from typing import Annotated

import typer

from dicebox.cli import no_hardware
from dicebox.cli.common import desktop, say, store, tell_of_waiting
from dicebox.common.errors import Problem, retry_after_repair
from dicebox.common.long_tasks import Transfer, listening


def register(app: typer.Typer) -> None:
    app.command()(sync)
    app.command()(no_hardware.class_card)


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
    taken, refused = no_hardware.take_in_files(context, file + (more_files or [])) if file else (0, 0)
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

    ports, persist = desktop(context).ports, desktop(context).persist
    names = named_or_found(ports, port)
    console = Console(stderr=True)

    def sync_one(name: str) -> Synced | Problem:
        task = bars.add_task(name.replace("[", "\\["), total=None)

        def show(transfer: Transfer) -> None:
            bars.update(task, completed=transfer.done, total=transfer.total)

        def attempt() -> Synced:
            with store(context) as db, listening(Transfer, show):
                return sync_box(db, ports, name, persist)

        try:
            return retry_after_repair(attempt)
        except Problem as problem:
            return problem

    def sync_again(name: str, first: Synced | Problem) -> Synced | Problem:
        """The other boxes' games may have changed this one's steps. A failure is harmless by now."""
        if (
            isinstance(first, Synced)
            and isinstance(again := sync_one(name), Synced)
            and again.box == first.box
        ):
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
