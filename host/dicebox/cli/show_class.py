"""Prints a class and its pupils' numbers."""

from typing import TYPE_CHECKING

import typer

from dicebox.cli.common import say
from dicebox.common.text import counted

if TYPE_CHECKING:
    from dicebox.classroom.classes import Pupil, SchoolClass


def show_class(school_class: "SchoolClass", pupils: "list[Pupil]") -> None:
    size = counted(len(pupils), "pupil")
    verb = "is finished. It was" if school_class.is_finished else "is"
    typer.echo(
        f"{school_class.name} {verb} class number {school_class.box_number} on the boxes, "
        f'with the label "{school_class.label}", and has {size}:'
    )
    say(f"{pupil.number:4}  {pupil.label}" for pupil in pupils)
