"""Takes in a class list: paste or choose it, see and correct what was understood, and only then save."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from dicebox.classroom import classes, roster, row_pupils, waiting
from dicebox.common.errors import Problem
from dicebox.common.text import counted
from dicebox.sheets import class_list, decoding, questions
from dicebox.sheets.layout import Ambiguous
from dicebox.store.connection import Store
from dicebox.web.action_words import as_sentence
from dicebox.web.hub import Upload
from dicebox.web.views.common import go, hub, store, upload
from dicebox.web.views.table_options import encoding_choices, header_chosen, row_answers

pages = Blueprint("lists", __name__, url_prefix="/classes/list")

_CLASS_FIELDS = ("name", "number", "year", "replaces")
_ANSWER_FIELDS = ("only", "header", "encoding", "repeats", "surnames")  # and one for each row
_MOST_CORRECTABLE = 200  # rows: a longer list is not one class, and its page would be huge


@pages.get("")
def form(problem: str = "") -> str:
    """Also shown again, with all that was typed, when a list is refused."""
    given = hub().uploads.get(request.args.get("key", ""))
    pasted = given.data.decode() if given and not given.name else ""
    with store() as db:
        replaced = [
            school_class
            for school_class in classes.current(db)
            if school_class.id == request.args.get("replaces")
        ]
    return render_template(
        "list_form.html",
        replaced=replaced,
        pasted=pasted,
        file=given and given.name,
        problem=problem,
        encodings=encoding_choices(),
    )


@pages.post("")
def take() -> ResponseReturnValue:
    pasted = request.form.get("names", "")
    key = request.form.get("key")
    encoding = request.form.get("encoding") or None
    if request.files.get("file") or pasted.strip() or not key:
        encoding = None  # it was chosen for the file before
        key = hub().cache_upload(upload() if request.files.get("file") else Upload("", pasted.encode()))
    asked: dict[str, Any] = {name: request.form.get(name) or None for name in _CLASS_FIELDS}
    return go(url_for(".preview", key=key, encoding=encoding, **asked))


@pages.get("/preview")
def preview() -> ResponseReturnValue:
    args: MultiDict[str, str] = request.args.copy()
    try:
        with store() as db:
            listed, plan = _with_likely_answers(db, args)
            layout = listed.layout
            if layout and "choose" in args:
                raise layout.ask_for_names("Nothing is saved yet", layout.columns)
            known = [pupil for pupil in classes.pupils(db, plan.school_class, leavers=True) if pupil.name]
    except Ambiguous as doubt:
        return render_template("columns.html", doubt=doubt)
    except roster.MaybeNewYear as doubt:
        return render_template("new_year.html", school_class=doubt.school_class)
    except Problem as problem:
        return form(as_sentence(problem)), 400
    return render_template(
        "list_preview.html",
        plan=plan,
        listed=listed,
        known=known,
        layout=layout,
        args=args,
        address=_preview_address(args.items(multi=True)),
        questions={question.field: question for question in plan.questions},
        advice=decoding.advice(layout.table.source) if layout else [],
        encodings=encoding_choices(layout.table.source.encoding if layout else None),
        is_corrected=bool(row_answers(request.args)),
        can_correct=len(listed.entries) + len(listed.left_out) <= _MOST_CORRECTABLE,
        says={"new": row_pupils.NEW, "out": questions.TAKE_OUT, "back": questions.PUT_BACK},
    )


def _with_likely_answers(
    db: Store, args: MultiDict[str, str]
) -> tuple[class_list.ImportedList, roster.RosterChange]:
    """Adds the remembered and the likely answers to `args`. One may raise another question."""
    listed = _read_list(db, args)
    if "only" not in args:
        for split in listed.splits:
            args.update(("only", split.choice(value)) for value in listed.chosen.get(split.column, ()))
    for question in listed.questions:
        if question.key and question.answer:
            args[question.field] = question.answer
    while True:
        listed = _read_list(db, args)
        plan = roster.preview(db, listed, *_class_details(args))
        unanswered = [question for question in plan.questions if question.likely and not question.answer]
        # Who a row is depends on which rows are pupils.
        unanswered = [question for question in unanswered if question.rows] or unanswered
        likely = {
            question.field: question.likely
            for question in unanswered
            if question.likely not in args.getlist(question.field)
        }
        if not likely:
            return listed, plan
        for field, answer in likely.items():
            args.setlist(field, [*args.getlist(field), answer] if field == "only" else [answer])


@pages.post("/preview")
def save() -> ResponseReturnValue:
    """Saves what the preview showed. If the form has other answers, it shows the preview again."""
    shown = _answers(request.args)
    given = _answers(request.form)
    # A column whose values are all still ticked leaves nothing out.
    untouched = [set(request.form.getlist(name)) for name in request.form if name.startswith("values-")]
    ticked = set(request.form.getlist("only"))
    given -= {("only", value) for values in untouched if values <= ticked for value in values}
    is_changed = given != shown or any(values.isdisjoint(ticked) for values in untouched)
    if "corrections" in request.form and (is_changed or "show" in request.form):
        kept = [(name, value) for name, value in request.args.items(multi=True) if (name, value) not in shown]
        return go(_preview_address([*kept, *sorted(given)]))
    try:
        with store() as db:
            plan = roster.save(db, _read_list(db, request.args), *_class_details(request.args))
            waits = waiting.notice(db)
    except roster.Unanswered:
        here = _preview_address(request.args.items(multi=True))
        return go(here, "Nothing is saved yet: answer each question first.", ok=False)
    hub().uploads.pop(request.args["key"], None)
    notice = f"{plan.school_class.name} is saved, with {counted(len(plan.pupils), 'pupil')}."
    return go(
        url_for("classes.one", class_number=plan.school_class.number),
        f"{notice} {as_sentence(waits)}" if waits else notice,
    )


def _preview_address(arguments: Iterable[tuple[str, str]]) -> str:
    return f"{url_for('.preview')}?{urlencode(list(arguments))}"


def _answers(fields: MultiDict[str, str]) -> set[tuple[str, str]]:
    pairs = fields.items(multi=True)
    return {
        (name, value)
        for name, value in pairs
        if value and (name in _ANSWER_FIELDS or name.startswith("row-"))
    }


def _read_list(db: Store, args: MultiDict[str, str]) -> class_list.ImportedList:
    given = hub().cached_upload(args["key"])
    if not (given.name or given.data.strip()):
        raise Problem("There are no names yet", "paste them in, or choose a file")
    earlier = roster.earlier_answers(db, args.get("name", ""))
    wanted = class_list.Wanted(dict(_answers(args)), args.getlist("only"), earlier=earlier)
    return class_list.read(
        given.data if given.name else given.data.decode(),
        args.getlist("column"),
        wanted,
        header=header_chosen(args),
        encoding=args.get("encoding"),
    )


def _class_details(args: MultiDict[str, str]) -> tuple[str, int | None, roster.Answers]:
    new_year = {"new": True, "same": False}.get(args.get("year", ""))
    answers = roster.Answers(new_year, row_answers(args), replaces=args.get("replaces"))
    return classes.checked_name(args.get("name", "")), args.get("number", type=int), answers
