"""`dicebox roster`: shows and changes classes and their pupils. Importing is in roster_import.py."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from dicebox.cli.common import AnyClass, Class, say, store
from dicebox.common.errors import Problem
from dicebox.common.text import counted

if TYPE_CHECKING:
    from dicebox.classroom.classes import Pupil, SchoolClass
    from dicebox.store.connection import Store


def list_roster(
    context: typer.Context,
    class_name: AnyClass = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one class as JSON, for scripts.")] = False,
) -> None:
    """Show the pupils, with the numbers that they pick on a box."""
    from dicebox.classroom import classes

    if as_json and class_name is None:
        raise Problem("--json shows one class", "add --class and its name")
    with store(context) as db:
        wanted = classes.current(db) if class_name is None else [classes.find(db, class_name)]
        for school_class in wanted:
            pupils = classes.pupils(db, school_class)
            if as_json:
                listed = [{"number": pupil.number, "name": pupil.name} for pupil in pupils]
                about = {
                    "class": school_class.name,
                    "number": school_class.box_number,
                    "label": school_class.label,
                }
                typer.echo(json.dumps(about | {"pupils": listed}))
            else:
                show_class(school_class, pupils)
    if not wanted:
        typer.echo("There are no classes yet: add one with dicebox roster import FILE --class NAME.")


def show_class(school_class: "SchoolClass", pupils: "list[Pupil]") -> None:
    size = counted(len(pupils), "pupil")
    verb = "is finished. It was" if school_class.is_finished else "is"
    typer.echo(
        f"{school_class.name} {verb} class number {school_class.box_number} on the boxes, "
        f'with the label "{school_class.label}", and has {size}:'
    )
    say(f"{pupil.number:4}  {pupil.label}" for pupil in pupils)


def add(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", show_default=False)],
    class_name: Class,
    new_child: Annotated[
        bool | None,
        typer.Option(
            "--new-child/--same-child",
            help="If the class has that name: add a second child with it; or put the leaver back.",
        ),
    ] = None,
) -> None:
    """Add one newcomer to a class."""
    from dicebox.classroom import classes, enrolment

    with store(context) as db:
        school_class = classes.find(db, class_name)
        try:
            pupil = enrolment.add(db, school_class, name, is_namesake=bool(new_child))
        except enrolment.DuplicateName as doubt:
            if new_child is None:
                cure = "add --new-child if this is another child with that name"
                raise Problem(
                    doubt.cause, cure if doubt.pupil.listed else f"{cure}, or else --same-child"
                ) from doubt
            pupil = enrolment.set_listed(db, doubt.pupil, True)
        typer.echo(enrolment.outcome(pupil))
        _mind_label(db, school_class, [pupil.label])


def _mind_label(db: "Store", school_class: "SchoolClass", names: list[str]) -> None:
    from dicebox.store import labels

    if caution := labels.caution(school_class.label, names):
        other = labels.suggested(db, school_class.id)
        command = f'dicebox roster label "{other}" --class "{school_class.name}"'
        typer.echo(f"{caution} You can keep it, or change it with `{command}`.")


def remove(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", show_default=False)],
    class_name: Class,
) -> None:
    """Take one leaver off a class's list, by name or number. They keep their number and their games."""
    from dicebox.classroom import classes, enrolment

    with store(context) as db:
        pupil = enrolment.set_listed(db, classes.find_pupil(db, classes.find(db, class_name), name), False)
    typer.echo(enrolment.outcome(pupil))


def label(
    context: typer.Context,
    text: Annotated[str, typer.Argument(metavar="TEXT", show_default=False)],
    class_name: Class,
) -> None:
    """Change a class's label, which is its short name on the boxes."""
    from dicebox.classroom import classes, years
    from dicebox.store import labels, pupil_names

    with store(context) as db:
        school_class = classes.find(db, class_name)
        labels.choose(db, school_class.id, text)
        school_class = classes.with_id(db, school_class.id)
        typer.echo(years.on_the_boxes(school_class))
        _mind_label(db, school_class, pupil_names.of_classes(db, school_class.id))


def expect(
    context: typer.Context,
    step: Annotated[int, typer.Argument(metavar="STEP", show_default=False)],
    class_name: Class,
) -> None:
    """Set the step, from 1 to 8, that a class should reach. A pupil who is secure at it has a mark of 100."""
    from dicebox.classroom import classes
    from dicebox.reports.steps import STEPS

    with store(context) as db:
        changed = classes.expect(db, classes.find(db, class_name), step)
    typer.echo(f"{changed.name} is expected to reach step {step}: {STEPS[step]}.")


def reopen(context: typer.Context, class_name: Class) -> None:
    """Undo the finishing of a class."""
    from dicebox.classroom import classes, years

    with store(context) as db:
        reopened = years.reopen(db, classes.find(db, class_name))
    typer.echo(f"{reopened.name} is no longer finished. {years.on_the_boxes(reopened)}")


def finish(context: typer.Context, class_name: Class) -> None:
    """End a class's year. Its games stay, and its number is free for a new class."""
    from dicebox.classroom import classes, years

    with store(context) as db:
        finished = years.finish(db, classes.find(db, class_name))
    typer.echo(
        f"{finished.name} is finished, and keeps its games. Sync each box, so that it is no longer offered."
    )


def move_up(
    context: typer.Context,
    class_name: Class,
    to: Annotated[str, typer.Option(metavar="NAME", help="Its name this year, such as 5A.")],
) -> None:
    """Keep the same children for another year, with their numbers and games. It reopens a finished class."""
    from dicebox.classroom import classes, years

    with store(context) as db:
        moved = years.move_up(db, classes.find(db, class_name), to)
    typer.echo(f"The class is now {moved.name}. {years.on_the_boxes(moved)}")
