"""The commands for a lesson on pupils' own computers: `class-card`, and the files of `sync --file`."""

from pathlib import Path
from typing import Annotated

import typer

from dicebox.cli.common import Class, File, Force, desktop, say, store
from dicebox.common.errors import Problem
from dicebox.common.text import some

_MOST_NAMES = 99


def class_card(
    context: typer.Context,
    file: File,
    class_name: Class,
    settings: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="For example: rounds=8 dice=4d6")
    ] = None,
    game: Annotated[
        str, typer.Option(metavar="NAME", help="Open the pupils' page at this game, such as practice.")
    ] = "",
    form_address: Annotated[
        str, typer.Option(metavar="URL", help="Your https form, into which pupils paste their codes.")
    ] = "",
    force: Force = False,
) -> None:
    """Save the card that gives a class's numbers, Practice steps and settings to the pupils' page."""
    from dicebox.classroom import classes
    from dicebox.common import files
    from dicebox.sync import class_cards
    from shared_rules.lines import from_pairs, to_pairs
    from shared_rules.settings import DEFAULTS

    if bad := [setting for setting in settings or [] if "=" not in setting]:
        raise Problem(f"'{bad[0]}' is not a setting", "write NAME=VALUE with no spaces, such as rounds=8")
    if file.name.partition("=")[0] in DEFAULTS and "=" in file.name:
        raise Problem(f"'{file}' is a setting, not a file", "put the card's file first, such as card.txt")
    with store(context) as db:
        school_class = classes.find(db, class_name)
        card = class_cards.make(db, school_class, from_pairs(settings or []), game, form_address)
        with files.replacing(file, db.home, public=True) as draft:
            if not force:
                files.refuse_other_kind(file, "a class card", _is_card)
            draft.write_bytes(card.file())
        class_cards.remember_settings(db, card)
        link = class_cards.link(db, card)
    values = " ".join(to_pairs(card.settings))
    typer.echo(f"Saved the card of {card.listed.label} in {file}, with {values}.")
    if link:
        typer.echo(f"As a link: {link}")


def _is_card(path: Path) -> bool:
    from dicebox.common.files import first_bytes
    from dicebox.sync import pupil_files

    try:
        pupil_files.read_card(path.name, first_bytes(path, pupil_files.MAX_BYTES + 1))
    except Problem:
        return False
    return True


def take_in_files(context: typer.Context, names: list[str]) -> tuple[int, int]:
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
