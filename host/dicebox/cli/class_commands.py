"""Commands for classes and their pupils: roster and erase."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from dicebox.cli.common import AnyClass, Class, agrees, say, store
from dicebox.cli.roster_import import import_roster
from dicebox.cli.show_class import show_class
from dicebox.common.errors import Problem

if TYPE_CHECKING:
    from dicebox.classroom.classes import SchoolClass
    from dicebox.classroom.erase import Namesake
    from dicebox.store.connection import Store


def register(app: typer.Typer) -> None:
    roster = typer.Typer(help="Make, show and finish classes.", no_args_is_help=True, rich_markup_mode=None)
    roster.command("import")(import_roster)
    roster.command("list")(list_roster)
    for command in (add, remove, label, expect, finish, reopen, move_up):
        roster.command()(command)
    app.add_typer(roster, name="roster")
    app.command()(erase)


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
