"""`dicebox settings`: shows and changes the teacher's rules, and the settings of the boxes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from dicebox.cli.common import desktop, store
from dicebox.common.errors import Action, Advice, Problem, Problems

if TYPE_CHECKING:
    from dicebox.sync.box_settings import BoxSettings

_FOR_ALL = Advice("That is now in your rules too", "to change one box alone, name it with --port")
_ALONE = Advice(
    "A box that is changed alone no longer follows your rules", "to undo that, {action}", Action.FOLLOW_RULES
)


def settings(
    context: typer.Context,
    changes: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="For example: class=3 dice=4d6")
    ] = None,
    port: Annotated[
        list[str] | None,
        typer.Option(
            "--port",
            metavar="PORT",
            help="This box alone; may be repeated. Otherwise every box, and your rules.",
        ),
    ] = None,
    mine: Annotated[
        bool, typer.Option("--mine", help="Only your rules, which need no box. A sync passes them on.")
    ] = False,
    follow: Annotated[bool, typer.Option("--follow", help="Make the boxes follow your rules again.")] = False,
) -> None:
    """Show or change the settings of the boxes that are plugged in, and your rules."""
    from dicebox.sync import box_settings
    from shared_rules.lines import from_pairs

    for change in changes or []:
        if "=" not in change:
            raise Problem(f"'{change}' is not a change", "write NAME=VALUE with no spaces, such as class=3")
    wanted = from_pairs(changes or [])
    box_settings.check(wanted)
    if mine and (port or follow):
        raise Problem("--mine is about your rules, and no box", "leave out --port and --follow")
    if follow and wanted:
        raise Problem("--follow gives a box your rules", "make any other change in a command of its own")
    if mine:
        _her_rules(context, wanted)
        return
    boxes = box_settings.settings_of_boxes(desktop(context).ports, {}, port or [])
    if follow:
        boxes = _follow(context, boxes)
    elif wanted:
        boxes = _change(context, boxes, wanted, is_alone=bool(port))
    else:
        for box in _answering(boxes):
            _show(f"The box on {box.port}", box.values)
    if problems := [box.problem for box in boxes if box.problem]:
        raise Problems(problems)


def _her_rules(context: typer.Context, wanted: dict[str, str]) -> None:
    from dicebox.classroom.house_settings import house_settings, remember
    from dicebox.store.rules import CHOOSABLE

    if of_a_box := [name for name in wanted if name not in CHOOSABLE]:
        raise Problem(f"The setting {of_a_box[0]} is not a rule", "leave out --mine to set it on the boxes")
    with store(context) as db:
        remember(db, wanted)
        hers = house_settings(db)
    _show("Your rules", {name: hers[name] for name in CHOOSABLE})


def _follow(context: typer.Context, boxes: list["BoxSettings"]) -> list["BoxSettings"]:
    from dicebox.sync.box_settings import make_follow

    with store(context) as db:
        boxes = [make_follow(db, desktop(context).ports, box) for box in boxes]
    for box in _answering(boxes):
        typer.echo(f"The box on {box.port} now has your rules.")
    return boxes


def _change(
    context: typer.Context, boxes: list["BoxSettings"], wanted: dict[str, str], is_alone: bool
) -> list["BoxSettings"]:
    from dicebox.store.rules import RULES
    from dicebox.sync.box_settings import change_alone, change_every_box

    ports = desktop(context).ports
    with store(context) as db:
        if is_alone:
            boxes = [change_alone(db, ports, box, wanted) for box in boxes]
        else:
            boxes = change_every_box(db, ports, boxes, wanted)
    for box in _answering(boxes):
        typer.echo(
            f"The box on {box.port} now has " + " ".join(f"{name}={box.values[name]}" for name in wanted)
        )
    if _answering(boxes) and wanted.keys() & RULES:
        typer.echo((_ALONE if is_alone else _FOR_ALL).sentence())
    return boxes


def _answering(boxes: list["BoxSettings"]) -> list["BoxSettings"]:
    return [box for box in boxes if not box.problem]


def _show(heading: str, values: Mapping[str, str]) -> None:
    from dicebox.sync.box_settings import allowed
    from shared_rules.settings import DEFAULTS

    typer.echo(heading)
    for name, value in values.items():
        typer.echo(f"  {name + '=' + value:20} {allowed(name) if name in DEFAULTS else ''}".rstrip())
