"""`dicebox install`, `image` and `doctor`, which get boxes ready."""

from pathlib import Path
from typing import Annotated

import typer

from dicebox.cli.common import File, Force, agrees, desktop, store
from dicebox.common.errors import Problem

_BOARDS = "macropad, pico, pico2, or a .toml file that describes your own board."


def install(
    context: typer.Context,
    port: Annotated[
        str | None,
        typer.Option(
            "--port", metavar="PORT", help="One board's port, or its BOOTSEL drive. Otherwise every board."
        ),
    ] = None,
    uf2: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A MicroPython image for a new board, instead of downloading one."),
    ] = None,
    board: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"{_BOARDS} Otherwise a box stays what it is, and you are asked about a new board.",
        ),
    ] = None,
) -> None:
    """Put the dice box program on a board. Its games and settings are kept."""
    from dicebox import boards
    from dicebox.install import bundle
    from dicebox.install.deploy import InstallCallbacks
    from dicebox.install.installer import Installer
    from dicebox.install.uf2 import load

    named = None if board is None else boards.load(board)
    platform = desktop(context)
    given = load(uf2) if uf2 else None
    installer = Installer(
        platform.ports,
        platform.home,
        lambda: store(context),
        platform.persist,
        bundle.current(),
        InstallCallbacks(agrees),
    )
    installer.install(port, given, named)


def image(
    context: typer.Context,
    file: File,
    board: Annotated[str, typer.Option(metavar="NAME", help=_BOARDS, show_default=False)],
    uf2: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The board's MicroPython image, instead of downloading it."),
    ] = None,
    force: Force = False,
) -> None:
    """Write the .uf2 file to drag onto a board. It starts a new box, or updates one and keeps its games."""
    from dicebox import boards
    from dicebox.common.files import refuse_other_kind, replacing
    from dicebox.install import board_image, bundle, known_boards, official
    from dicebox.install.bootsel import drive_at
    from dicebox.install.uf2 import is_dice_box_file, load

    named = boards.load(board)
    home = desktop(context).home
    board_image.filesystem_of(named)  # refuses an incomplete description before any download
    if drive_at(file.parent):  # it would vanish before the file could be checked or renamed
        raise Problem(
            f"{file.parent} is a board's drive",
            f"choose a file on this computer, such as {known_boards.image_name(named)}, and then drag that",
        )
    inputs = [uf2 or official.cached(named, home)]
    if board.lower() not in boards.BUILT_IN:
        inputs.append(Path(board))
    with replacing(file, home, inputs, public=True) as draft:
        if not force:
            refuse_other_kind(file, "a dice box file for a board", is_dice_box_file)
        micropython = load(uf2) if uf2 else official.download(named, home)
        draft.write_bytes(board_image.join(named, micropython, bundle.current()))
    typer.echo(
        f"Wrote {file}, for the {named.title}. It starts a new box, or updates one and keeps its games."
    )
    button = known_boards.bootloader_button(named)
    typer.echo(
        f"Hold down {button} while you plug the board in, then drag the file onto the drive that appears."
    )


def doctor(
    context: typer.Context,
    port: Annotated[
        str | None, typer.Option("--port", metavar="PORT", help="One board's port. Otherwise every board.")
    ] = None,
) -> None:
    """Say what is wrong with a box, and how to cure it."""
    from dicebox.install.doctor import examine

    findings = examine(desktop(context).ports, desktop(context).home, port)
    for finding in findings:
        typer.echo(f"{'ok' if finding.ok else 'PROBLEM':8} {finding.advice.cause}.")
        if cure := finding.advice.cure_alone():
            typer.echo(f"{'':8} {cure}")
    if not all(finding.ok for finding in findings):
        raise typer.Exit(1)
