"""The page for a lesson on pupils' own computers: class cards go out, and hand-ins come back."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import classes, handed_in, waiting
from dicebox.common.errors import NotPersisted, Problem
from dicebox.common.text import words
from dicebox.store import gaps
from dicebox.store.connection import Store, transaction
from dicebox.sync import box_settings, class_cards, hand_ins, pupil_files, unwrapping
from dicebox.web import size_limit
from dicebox.web.action_words import as_sentence
from dicebox.web.hub import Notice, Upload
from dicebox.web.views.common import class_chosen, download, go, hub, store
from shared_rules.setting_table import BY_NAME, SETTINGS, WRITING

pages = Blueprint("no_hardware", __name__, url_prefix="/no-hardware")

_RULES = [BY_NAME[name] for name in ("divides", "dice", "ones", "form", "rounds")]
_WRITING = [setting for setting in SETTINGS if setting.group == WRITING]
_MOST_UPLOAD_BYTES = 500_000_000  # so that one huge file is refused by itself, and the others go in


@pages.get("")
def index() -> str:
    is_saved = _is_saved()  # until then, neither a card's numbers nor the games that came in are safe
    with store() as db:
        current = classes.current(db)
        lists = (
            {school_class: handed_in.of_class(db, school_class) for school_class in current}
            if handed_in.is_in_use(db)
            else {}
        )
        return render_template(
            "no_hardware.html",
            classes=current,
            rules=_RULES,
            choices=box_settings.choices,
            writing=_WRITING,
            values=class_cards.last_settings(db),
            address=class_cards.page_address(db),
            games=pupil_files.CARD_GAMES,
            game=class_cards.last_game(db),
            form_address=class_cards.last_form_address(db),
            gaps=gaps.unfilled(db),
            card=is_saved and _card_just_made(db),
            handed_in={school_class: found for school_class, found in lists.items() if found.by_day},
            is_saved=is_saved,
            waiting=len(waiting.games(db)),
        )


@pages.app_template_global()
def most_hand_in_bytes() -> int:
    return unwrapping.BYTES.most


def _card_just_made(db: Store) -> dict[str, Any] | None:
    key = request.args.get("card", "")
    if not (file := hub().uploads.get(key)):
        return None
    card = pupil_files.read_card("That card", file.data)
    return {"key": key, "label": card.listed.label, "link": class_cards.link(db, card)}


def _is_saved() -> bool:
    try:
        hub().platform.persist()
    except NotPersisted:
        return False
    return True


@pages.post("/card")
def make_card() -> ResponseReturnValue:
    chosen = {
        setting.name: request.form[setting.name] or setting.default
        for setting in _RULES + _WRITING
        if setting.name in request.form
    }
    if language := request.form.get("language"):
        chosen["language"] = language
    with store() as db, transaction(db):
        if "address" in request.form:
            class_cards.set_page_address(db, request.form["address"])
        school_class = class_chosen(db, request.form["class"])
        game = request.form.get("game", "")
        form_address = request.form.get("form-address", "")
        card = class_cards.make(db, school_class, chosen, game, form_address)
        class_cards.remember_settings(db, card)
    name = "-".join(["class-card", *words(card.listed.label)]) + ".txt"
    key = hub().cache_upload(Upload(name, card.file()))
    return go(url_for(".index", card=key, of=request.form["class"]))


@pages.get("/card/<key>")
def card_file(key: str) -> ResponseReturnValue:
    if not (file := hub().uploads.get(key)):
        raise Problem("That card is no longer open here", "go back, and make it again")
    return download(*file)


@pages.post("/hand-ins")
def take_in() -> ResponseReturnValue:
    """web/persisting.py holds back the good news until the data is saved."""
    request.max_content_length = _MOST_UPLOAD_BYTES
    files: list[tuple[str, bytes | Problem]] = [
        (file.filename, file.read(unwrapping.BYTES.most + 1))
        for file in request.files.getlist("file")
        if file.filename
    ]
    for name in request.form.getlist("unreadable"):  # see hand_ins.js
        cause = f"{hand_ins.named(name)} is a folder, or cannot be read"
        files.append((name, Problem(cause, "open a folder, and drop the files inside it")))
    if pasted := request.form.get("pasted", "").strip():
        files.append(("What you pasted", pasted.encode()))
    if not files:
        raise Problem("No file was chosen", "choose the pupils' hand-ins first, or paste their codes")
    if size_limit.room(hub().platform) == 0:
        raise Problem(
            "Your data has reached its limit, so no hand-in was taken in", "keep the files for a new folder"
        )
    with store() as db:
        taken = hand_ins.take_in(db, files)
        if taken.files:
            hub().notices.append(Notice("\n".join([taken.headline(db), *map(as_sentence, taken.notes)])))
    if taken.refused:
        hub().refused = (request.path, request.form)  # so that what was pasted is still there
    return go(url_for(".index"), "\n".join(map(as_sentence, taken.refused)), ok=False)


@pages.post("/gaps/<box_id>")
def give_up(box_id: str) -> ResponseReturnValue:
    with store() as db, transaction(db):
        gaps.give_up(db, box_id)
    return go(
        url_for(".index"), "You will not be asked for those games again. If they come, they still count."
    )
