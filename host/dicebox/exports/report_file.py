"""The report as a self-contained HTML file, or as JSON. The HTML uses the same templates as the page."""

import json
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from dicebox.classroom import classes, waiting
from dicebox.classroom.classes import Pupil
from dicebox.classroom.house_settings import house_settings
from dicebox.classroom.selection import EVERYTHING, Selection
from dicebox.common.errors import Action, Problem
from dicebox.common.files import replacing
from dicebox.reports import progress, templating
from dicebox.reports.judgement import Need
from dicebox.store import notices
from dicebox.store.connection import Store


def write(db: Store, path: Path, selection: Selection = EVERYTHING, pupil: Pupil | None = None) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".html", ".htm", ".json"):
        raise Problem(
            f"The report cannot be {path}", "give a name that ends in .html, or in .json for a program"
        )
    text = (as_json if suffix == ".json" else render)(db, selection, pupil)
    with replacing(path, db.home) as draft:
        draft.write_text(text, encoding="utf-8")


def as_json(db: Store, selection: Selection = EVERYTHING, pupil: Pupil | None = None) -> str:
    found = [
        {
            "name": report.school_class.name,
            "number": report.school_class.box_number,
            "expected_step": report.school_class.expected_step,
            "pupils": [_pupil_as_json(own) for own in report.pupils if pupil in (None, own.pupil)],
        }
        for report in _reports(db, selection)
    ]
    return json.dumps({"classes": found}, ensure_ascii=False, indent=1) + "\n"


def _pupil_as_json(own: progress.PupilProgress) -> dict[str, object]:
    return {
        "number": own.pupil.number,
        "name": own.pupil.label,
        "games": own.figures.games,
        "last_played": own.figures.last_day and own.figures.last_day.isoformat(),
        "level": own.level and own.level.value,
        "first_level": own.growth.first and own.growth.first.value,
        "mark": own.mark,
        "behind": own.is_behind,
        "trend": own.growth.trend,
        "step": own.step,
        "needs": [_need_as_json(need) for need in own.needs],
        "choosing": own.choosing.way,
        "mended": [old.need.mistake for old in own.mended if old.need.mistake],
        "mended_needs": [_need_as_json(old.need) for old in own.mended],
        "ready": own.strengths,
    }


def _need_as_json(need: Need) -> dict[str, object]:
    return {"topic": need.topic, "mistake": need.mistake, "divisor": need.divisor}


def _reports(db: Store, selection: Selection) -> list[progress.ClassProgress]:
    if selection.school_class:
        wanted = [selection.school_class]
    else:
        wanted = classes.current(db) or classes.all_classes(db)
    if not wanted:
        raise Problem("There is no class to report on", "{action}", Action.ADD_CLASS)
    return progress.of_classes(db, wanted, selection)


def render(db: Store, selection: Selection = EVERYTHING, pupil: Pupil | None = None) -> str:
    """The HTML report on the pupil if one is given, or else on the selected class, or else on every class."""
    reports = _reports(db, selection)
    environment = Environment(
        loader=FileSystemLoader([templating.FOLDER / "templates", templating.FOLDER / "static"]),
        autoescape=True,
    )
    templating.register_filters(environment)
    return environment.get_template("file.html").render(
        reports=[] if pupil else reports,
        own=pupil and progress.of_pupil(db, pupil, selection.first_day, selection.last_day),
        simulated=any(report.simulated for report in reports),
        selection=selection,
        notation=house_settings(db),
        unresolved_notices=notices.unresolved(db),
        waiting=len(waiting.games(db)),
        today=date.today(),
    )
