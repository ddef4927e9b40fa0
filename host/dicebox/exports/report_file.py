"""The report as one file that needs nothing else. It shares its templates with the teacher's page."""

from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from dicebox.classroom import classes, waiting
from dicebox.classroom.classes import Pupil
from dicebox.classroom.selection import EVERYTHING, Selection
from dicebox.errors import Action, Problem
from dicebox.files import replacing
from dicebox.reports import progress, wording
from dicebox.store import notices
from dicebox.store.connection import Store


def write(db: Store, path: Path, selection: Selection = EVERYTHING, pupil: Pupil | None = None) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise Problem(f"The report is a web page, so it cannot be {path}", "give a name that ends in .html")
    page = render(db, selection, pupil)
    with replacing(path, db.home) as draft:
        draft.write_text(page, encoding="utf-8")


def render(db: Store, selection: Selection = EVERYTHING, pupil: Pupil | None = None) -> str:
    """Of the pupil, or else of the selected class, or else of every class."""
    wanted = (
        [selection.school_class] if selection.school_class else classes.current(db) or classes.all_classes(db)
    )
    if not wanted:
        raise Problem("There is no class to report on", "{action}", Action.ADD_CLASS)
    reports = progress.of_classes(db, wanted, selection)
    environment = Environment(
        loader=FileSystemLoader([wording.FOLDER / "templates", wording.FOLDER / "static"]), autoescape=True
    )
    wording.teach(environment)
    return environment.get_template("file.html").render(
        reports=[] if pupil else reports,
        own=pupil and progress.of_pupil(db, pupil, selection.first_day, selection.last_day),
        simulated=any(each.simulated for each in reports),
        selection=selection,
        notation=wording.house_notation(db),
        standing=notices.standing(db),
        waiting=len(waiting.games(db)),
        today=date.today(),
    )
