"""`dicebox erase`: removes a class's names, or one pupil's, for good."""

from typing import TYPE_CHECKING, Annotated

import typer

from dicebox.cli.common import Class, agrees, say, store
from dicebox.common.errors import Problem

if TYPE_CHECKING:
    from dicebox.classroom.erase import Namesake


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
    from dicebox.classroom.erase import erase_class, erase_pupil, namesakes

    with store(context) as db:
        school_class = classes.find(db, class_name)
        child = None if pupil is None else classes.find_pupil(db, school_class, pupil)
        what = f"the name {child.label}" if child else f"the class {school_class.name} and all its names"
        if not (yes or agrees(f"Erase {what} for good?")):
            raise Problem("Nothing was erased", "answer y, or add --yes, to go ahead")
        others = namesakes(db, [child] if child else classes.pupils(db, school_class, leavers=True))
        also = []
        if child:
            if not yes:  # which answers only for the pupil that the command names
                also = [other.pupil for other in others if agrees(f"There is also {other}. Erase that too?")]
            notes = erase_pupil(db, child, also)
        else:
            notes = erase_class(db, school_class)
    typer.echo(f"Erased {what}. Backups and exports that you saved earlier are unchanged: delete them too.")
    if not child:
        typer.echo("Sync each box, so that it forgets the class's label.")
    say(notes)
    say(_outcome(other, other.pupil in also) for other in others)


def _outcome(other: "Namesake", is_erased: bool) -> str:
    if is_erased:
        return f"Also erased {other}."
    command = f'dicebox erase --class "{other.school_class.name}" --pupil {other.pupil.number}'
    return f"There is still {other}. To erase that too, run `{command}`."
