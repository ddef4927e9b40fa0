"""`dicebox virtual` and `demo`: a person, or a simulated class, plays a virtual box."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from dicebox.cli.common import desktop
from dicebox.common.errors import Problem


def virtual(
    context: typer.Context,
    state: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder that is the box's memory.")
    ] = None,
    micropython: Annotated[
        str | None, typer.Option(metavar="PATH", help="Run it on this MicroPython.")
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="pico, pico2, macropad or a board's file. The box remembers it."),
    ] = None,
    console: Annotated[bool, typer.Option("--console", help="Obey lines on standard input instead.")] = False,
) -> None:
    """Play a virtual box in the browser. It has a serial port, like a real one."""
    from dicebox import boards

    platform = desktop(context)
    chosen = None if board is None else boards.load(board)
    if console:
        from dicebox.virtual import console as text_console
        from dicebox.virtual.box import VirtualBox

        with VirtualBox(platform.home, state, micropython, board=chosen) as box:
            text_console.run(box, sys.stdin)
        return
    from dicebox.platforms.desktop import server
    from dicebox.web.app import create_app
    from dicebox.web.hub import Hub
    from dicebox.web.progress_page import ProgressPage

    # Other programs can use its port until the Boxes page is visited.
    with platform.live_box(state, micropython, chosen) as live, Hub(platform, live) as hub:
        server.serve_virtual_box(platform, ProgressPage(create_app(hub)), hub.quitting)


def demo(
    context: typer.Context,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the scores and the report.")],
    sessions: Annotated[int, typer.Option(min=1, max=1000, help="How many games to play.")] = 12,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 1,
) -> None:
    """Watch simulated pupils play a virtual box, and get their scores. Your own data is not touched."""
    from tempfile import TemporaryDirectory

    from dicebox import exports
    from dicebox.classroom.sessions import select
    from dicebox.exports import report_file
    from dicebox.store.database import open_store
    from dicebox.virtual.demo import fill

    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Problem(f"Cannot make the folder {out} ({error.strerror})", "choose another --out") from error
    print(
        f"Simulated pupils are playing {sessions} games on a virtual box. Its screen after the first:\n",
        flush=True,
    )
    with TemporaryDirectory() as home, open_store(Path(home), desktop(context).now) as db:
        for line in fill(db, desktop(context).ports, sessions, seed).splitlines():
            print(f"    | {line}")
        exports.write(db, out / "scores.csv")
        exports.write(db, out / "turns.csv", turns=True)
        report_file.write(db, out / "report.html")
        print("\nScores, synced over serial:")
        for session in select(db):
            scores = ", ".join(f"{player.label}: {player.total}" for player in session.players)
            print(f"    {session.game:<10} {scores}")
    print(f"\nWrote scores.csv, turns.csv and report.html in {out}. All of it is simulated.")
