"""The Classes pages: list, add, remove and rename pupils, set home languages, start a new year, and erase."""

from collections.abc import Iterator

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, enrolment, erase, selection, years
from dicebox.classroom.classes import Pupil, SchoolClass
from dicebox.common import languages
from dicebox.common.errors import Problem
from dicebox.common.text import counted, some
from dicebox.store import labels, pupil_names
from dicebox.store.connection import Store
from dicebox.web.action_words import as_sentence
from dicebox.web.views.common import class_lists, class_meant, go, hub, store

pages = Blueprint("classes", __name__, url_prefix="/classes")


@pages.get("")
def index() -> str:
    with store() as db:
        return render_template("classes.html", lists=class_lists(db))


@pages.get("/<int:class_number>")
def one(class_number: int) -> str:
    with store() as db:
        school_class = classes.find(db, class_number)
        pupils = [pupil for pupil in classes.pupils(db, school_class, leavers=True) if pupil.name]
        return render_template(
            "class.html",
            school_class=school_class,
            pupils=pupils,
            languages=languages.available(),
            expected_steps=classes.EXPECTED_STEPS,
            label_caution=labels.caution(school_class.label, [pupil.label for pupil in pupils]),
            label_is_chosen=labels.is_chosen(db, school_class.id),
            other_label=labels.suggested(db, school_class.id),
        )


def _show(school_class: SchoolClass, notice: str) -> ResponseReturnValue:
    return go(url_for(".one", class_number=school_class.number), notice)


def _pupil_meant(db: Store, school_class: SchoolClass) -> Pupil:
    return classes.find_pupil(db, school_class, request.form.get("pupil", 0, int))


@pages.post("/<int:class_number>/add-pupil")
def add_pupil(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        try:
            pupil = enrolment.add(db, school_class, request.form["name"], "new-child" in request.form)
        except enrolment.DuplicateName as doubt:
            return render_template("namesake.html", school_class=school_class, pupil=doubt.pupil)
    return _show(school_class, enrolment.outcome(pupil))


@pages.post("/<int:class_number>/set-listed")
def set_listed(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        pupil = enrolment.set_listed(db, _pupil_meant(db, school_class), request.form["listed"] == "yes")
    return _show(school_class, enrolment.outcome(pupil))


@pages.post("/<int:class_number>/rename")
def rename(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        classes.rename_class(db, school_class, request.form["name"])
        renamed = classes.with_id(db, school_class.id)
    return _show(renamed, f"The class has its new name. {years.on_the_boxes(renamed)}")


@pages.post("/<int:class_number>/label")
def relabel(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        label = labels.checked(db, school_class.id, request.form["label"])
        caution = labels.caution(label, pupil_names.of_classes(db, school_class.id))
        if caution and not _is_confirmed():  # asked first, as a box that is plugged in would get it at once
            return render_template("label.html", school_class=school_class, label=label, caution=caution)
        labels.choose(db, school_class.id, label)
        return _show(school_class, years.on_the_boxes(classes.with_id(db, school_class.id)))


@pages.post("/<int:class_number>/rename-pupil")
def rename_pupil(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        pupil = _pupil_meant(db, school_class)
        classes.rename_pupil(db, pupil, request.form["name"])
    return _show(school_class, f"Pupil {pupil.number} has the new name, and the same games.")


@pages.post("/<int:class_number>/languages")
def set_languages(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        fields = {pupil: f"language-{pupil.number}" for pupil in classes.pupils(db, school_class)}
        classes.set_languages(
            db, {pupil: request.form[name] or None for pupil, name in fields.items() if name in request.form}
        )
    return _show(
        school_class, "Saved. Pages for parents and practice sheets now print in each home language."
    )


@pages.post("/<int:class_number>/expect")
def expect(class_number: int) -> ResponseReturnValue:
    with store() as db:
        changed = classes.expect(db, class_meant(db, class_number), request.form.get("step", 0, int))
    return _show(changed, f"Saved. Marks now count towards step {changed.expected_step}.")


@pages.post("/<int:class_number>/finish")
def finish(class_number: int) -> ResponseReturnValue:
    with store() as db:
        finished = years.finish(db, class_meant(db, class_number))
    notice = (
        f"{finished.name} is finished, and keeps its games. Plug in each box, so that it is no "
        "longer offered."
    )
    return go(url_for(".index"), notice)


@pages.post("/<int:class_number>/move-up")
def move_up(class_number: int) -> ResponseReturnValue:
    with store() as db:
        moved = years.move_up(db, class_meant(db, class_number), request.form["name"])
    return _show(moved, f"The class is now {moved.name}, with the same games. {years.on_the_boxes(moved)}")


@pages.post("/<int:class_number>/reopen")
def reopen(class_number: int) -> ResponseReturnValue:
    with store() as db:
        reopened = years.reopen(db, class_meant(db, class_number))
    return _show(reopened, f"{reopened.name} is no longer finished. {years.on_the_boxes(reopened)}")


@pages.post("/<int:class_number>/erase-pupil")
def erase_pupil(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        pupil = _pupil_meant(db, school_class)
        others = erase.namesakes(db, [pupil])
        if not _is_confirmed():
            return _ask(school_class, [pupil], others, pupil=pupil, games=0)
        hub().uploads.clear()
        hub().watcher.clear_notes()  # they may quote the class's label
        try:
            notes = erase.erase_pupil(db, pupil, _ticked(others))
        except Problem as problem:  # not back to the question: the name may be gone already
            return go(url_for(".index"), as_sentence(problem), ok=False)
    erased = f"The name of pupil {pupil.number} is erased. Files that you saved earlier still have it."
    return _show(school_class, "\n".join([erased, *_about(others), *notes]))


@pages.post("/<int:class_number>/erase")
def erase_class(class_number: int) -> ResponseReturnValue:
    with store() as db:
        school_class = class_meant(db, class_number)
        pupils = classes.pupils(db, school_class, leavers=True)
        others = erase.namesakes(db, pupils)
        if not _is_confirmed():
            games = selection.count(db, selection.Selection(school_class))
            return _ask(school_class, pupils, others, pupil=None, games=games)
        hub().uploads.clear()
        hub().watcher.clear_notes()  # they may name the class
        try:
            notes = erase.erase_class(db, school_class, _ticked(others))
        except Problem as problem:
            return go(url_for(".index"), as_sentence(problem), ok=False)
    erased = (
        "The class is erased. Plug in each box, so that it forgets the class's label. "
        "Files that you saved earlier still have its names."
    )
    return go(url_for(".index"), "\n".join([erased, *_about(others), *notes]))


def _is_confirmed() -> bool:
    return "id" in request.form and "confirmed" in request.form


def _ask(
    school_class: SchoolClass,
    going: list[Pupil],
    others: list[erase.Namesake],
    pupil: Pupil | None,
    games: int,
) -> str:
    names = [child.name for child in going if child.name]
    return render_template(
        "erase.html", school_class=school_class, names=names, others=others, pupil=pupil, games=games
    )


def _ticked(others: list[erase.Namesake]) -> list[Pupil]:
    return [other.pupil for other in others if other.pupil.id in request.form.getlist("also")]


def _about(others: list[erase.Namesake]) -> Iterator[str]:
    """Says what became of the pupils who may be the same children."""
    ticked = _ticked(others)
    if ticked:
        yield f"Also erased: {counted(len(ticked), 'name')} that you ticked."
    if kept := dict.fromkeys(other.school_class.name for other in others if other.pupil not in ticked):
        yield f"What you did not tick is still in {some(list(kept))}."
