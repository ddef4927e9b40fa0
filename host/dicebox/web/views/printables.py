"""The Printables pages: wall sheets, practice sheets, parents' pages, certificates and the rest."""

from datetime import date
from random import Random

from flask import Blueprint, abort, render_template, request

from dicebox import boards
from dicebox.classroom import classes
from dicebox.reports import choosing, plans, practice_sheets, progress, roll_sheets
from dicebox.reports.certificates import earned
from dicebox.reports.progress import ClassProgress, PupilProgress
from dicebox.store.connection import Store
from dicebox.web.views import print_language
from dicebox.web.views.common import choice, her_settings, selection, store, with_house_rules
from shared_rules import games, settings
from shared_rules.dice import DiceSet
from shared_rules.setting_table import BY_NAME

pages = Blueprint("printables", __name__, url_prefix="/print")

WORKSHEETS = {
    "division-scores": "Division score sheet",
    "all-play-scores": "All-Play score sheet",
    "36-rolls": "The table of 36 rolls",
}
RULES_CARDS = {
    "division-rules": "Division rules",
    "all-play-rules": "All-Play rules",
    "damult-rules": "Damult Dice rules",
    "card-dice-rules": "Card Dice rules",
}
GETTING_READY = {"six-lessons": "A plan for six lessons", "key-labels": "Key labels for a MacroPad"}
SHEETS = WORKSHEETS | RULES_CARDS | GETTING_READY
IN_ENGLISH = {"six-lessons"}  # as only the teacher reads it


@pages.get("")
def index() -> str:
    with store() as db:
        lists = [(school_class, classes.pupils(db, school_class)) for school_class in classes.current(db)]
    return render_template(
        "printables.html",
        getting_ready=GETTING_READY,
        worksheets=WORKSHEETS,
        rules_cards=RULES_CARDS,
        lists=lists,
    )


@pages.get("/wall/<int:class_number>")
def wall(class_number: int) -> str:
    with store() as db:
        school_class = classes.find(db, class_number)
        pupils = classes.pupils(db, school_class)
    return render_template(
        "print/wall.html", school_class=school_class, pupils=pupils, language=print_language.chosen()
    )


@pages.get("/practice/<int:class_number>")
@pages.get("/practice/<int:class_number>/<int:number>")
def practice(class_number: int, number: int | None = None) -> str:
    with store() as db:
        report, pupils = _wanted_pupils(db, class_number, number)
        planned = plans.of_class(db, report.school_class)  # from all games, whatever days are chosen
    style = her_settings()
    sheets = [practice_sheets.make(own, planned.get(own.pupil), style["form"]) for own in pupils]
    language = print_language.chosen(report.school_class, [own.pupil for own in pupils])
    return render_template("print/practice.html", sheets=sheets, notation=style, language=language)


@pages.get("/parents/<int:class_number>")
@pages.get("/parents/<int:class_number>/<int:number>")
def parents(class_number: int, number: int | None = None) -> str:
    with store() as db:
        chosen = selection(db)
        report, pupils = _wanted_pupils(db, class_number, number)
    style = her_settings()
    language = print_language.chosen(report.school_class, [own.pupil for own in pupils])
    return render_template(
        "print/parents.html",
        report=report,
        pupils=pupils,
        selection=chosen,
        notation=style,
        language=language,
    )


@pages.get("/certificates/<int:class_number>")
def certificates(class_number: int) -> str:
    with store() as db:
        school_class = classes.find(db, class_number)
        chosen = selection(db)
        report = progress.of_class(db, school_class, None, chosen.last_day)
    found = earned([own for own in report.pupils if own.pupil.listed], chosen.first_day)
    return render_template(
        "print/certificates.html",
        report=report,
        certificates=found,
        selection=chosen,
        notation=her_settings(),
        language=print_language.chosen(school_class, [certificate.own.pupil for certificate in found]),
    )


def _wanted_pupils(
    db: Store, class_number: int, number: int | None
) -> tuple[ClassProgress, list[PupilProgress]]:
    """One pupil, or those that the address lists, or else the whole class."""
    school_class = classes.find(db, class_number)
    chosen = selection(db)
    numbers = request.args.getlist("pupil", int) if number is None else [number]
    named = [classes.find_pupil(db, school_class, number) for number in numbers]
    wanted = named or classes.pupils(db, school_class)
    report = progress.of_class(db, school_class, chosen.first_day, chosen.last_day)
    return report, [own for own in report.pupils if own.pupil in wanted]


@pages.get("/rolls/<int:class_number>/<lesson>")
def rolls(class_number: int, lesson: str) -> str:
    """Rolls to solve: a copy for each pupil in the address, or else one with no name. Then the answers."""
    if lesson not in choosing.WAYS:
        abort(404)
    with store() as db:
        school_class = classes.find(db, class_number)
        pupils = [
            classes.find_pupil(db, school_class, number) for number in request.args.getlist("pupil", int)
        ]
    options = roll_sheets.settings_for(lesson, her_settings())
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


@pages.get("/<name>")
def sheet(name: str) -> str:
    if name not in SHEETS:
        abort(404)
    options = with_house_rules()
    return render_template(
        f"print/{name}.html",
        title=SHEETS[name],
        language=print_language.Language() if name in IN_ENGLISH else print_language.chosen(),
        house_rules=[BY_NAME[name] for name in (*settings.HOUSE_RULES, "form")],
        count=int(choice("dice", (options["dice"][0], "3", "4"))),
        target=lambda count: settings.target(options["target"], count),
        notation=options,
        most_turns=lambda game: _most_turns(game, options),
        macropad_keys=lambda: boards.load("macropad").description["lights"]["keys"],
        moves=lambda game, dice: games.referee(game, options).legal_moves(tuple(dice)),
    )


def _most_turns(game: str, options: dict[str, str]) -> int:
    """The most answers that one player gives, at a table of any size. It is 0 in a race to a target."""
    fewest, most = games.listing(game).players
    tables = ([str(number + 1) for number in range(size)] for size in range(fewest, most + 1))
    return max(games.rules_of(game)(players, options).answers_so_far()[1] for players in tables)
