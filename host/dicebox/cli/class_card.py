"""`dicebox class-card`, for a lesson on pupils' own computers."""

from pathlib import Path
from typing import Annotated

import typer

from dicebox.cli.common import Class, File, Force, store
from dicebox.common.errors import Problem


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
