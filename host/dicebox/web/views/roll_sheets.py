"""The printable sheets of rolls to solve, one for each lesson in choosing a move."""

from datetime import date
from random import Random

from flask import Blueprint, abort, render_template, request

from dicebox.classroom import classes
from dicebox.reports import choosing, roll_sheets
from dicebox.web.views import print_language
from dicebox.web.views.common import notation, store
from shared_rules.dice import DiceSet

pages = Blueprint("roll_sheets", __name__, url_prefix="/print/rolls")


@pages.get("/<int:class_number>/<lesson>")
def sheet(class_number: int, lesson: str) -> str:
    """A copy for each pupil that the address lists, or else one with no name. Then the answers."""
    if lesson not in choosing.WAYS:
        abort(404)
    with store() as db:
        school_class = classes.find(db, class_number)
        pupils = [
            classes.find_pupil(db, school_class, number) for number in request.args.getlist("pupil", int)
        ]
    options = roll_sheets.settings_for(lesson, notation())
    random = Random(f"{lesson} {date.today()}")  # a copy printed later that day fits the same answers
    return render_template(
        "print/rolls.html",
        lesson=lesson,
        pupils=pupils,
        rolls=roll_sheets.rolls(lesson, options, random),
        top_face=max(DiceSet(options["dice"]).faces),
        notation=options,
        language=print_language.chosen(school_class if pupils else None, pupils),
    )
