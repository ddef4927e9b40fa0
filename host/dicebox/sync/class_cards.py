"""Makes a class card: what a sync would tell a box about one class, and how its lessons are to go."""

import json
from collections.abc import Mapping
from urllib.parse import urldefrag, urlsplit

from dicebox.classroom import house_settings
from dicebox.classroom.classes import SchoolClass
from dicebox.common.errors import Problem
from dicebox.common.text import quoted
from dicebox.store import lists, preferences
from dicebox.store.connection import Store, transaction
from dicebox.sync import box_classes, box_settings
from dicebox.sync.pupil_files import CARD_GAMES, UNLESS_SET, ClassCard, is_form_address

_NOT_ON_A_CARD = ("class", "display", "picture", "shake")


def make(
    db: Store, school_class: SchoolClass, chosen: Mapping[str, str], game: str = "", form_address: str = ""
) -> ClassCard:
    """Persist the database before the card is given out, as only it knows whose numbers the card has."""
    box_settings.check(chosen)
    if unfit := [name for name in chosen if name in _NOT_ON_A_CARD]:
        raise Problem(f"A class card cannot set {unfit[0]}", "leave that setting out")
    if game and game not in CARD_GAMES:
        raise Problem(f"{quoted(game)} is not a game for one player", f"choose from {', '.join(CARD_GAMES)}")
    form_address = form_address.strip()
    if form_address and not is_form_address(form_address):
        raise Problem(f"{quoted(form_address)} is not a form's address", "copy all of it, from https:// on")
    if school_class.is_finished:
        raise Problem(f"{school_class.name} is finished", "choose a class that you teach now")
    values = house_settings.her_rules(db) | dict(chosen)
    with transaction(db):
        ours, _ = lists.for_box(db, [])
        listed = next(own.for_box for own in ours if own.class_id == school_class.id)
        steps = box_classes.steps_to_send(db, [school_class.id])[school_class.id]
        # It rises even if this computer's clock is put back.
        serial = max(db.microseconds() // 1000, int(preferences.get(db, "card_serial") or 0) + 1)
        preferences.put(db, "card_serial", str(serial))
    return ClassCard(serial, db.now(), listed, steps, values, game, form_address)


def remember_settings(db: Store, card: ClassCard) -> None:
    """For the next card's form, and as her rules."""
    with transaction(db):
        preferences.put(db, "card_settings", json.dumps(card.settings))
        preferences.put(db, "card_game", card.game)
        preferences.put(db, "card_form_address", card.form_address)
        house_settings.remember(db, UNLESS_SET | card.settings)


def last_settings(db: Store) -> dict[str, str]:
    """Her rules, and the last card's language, which is "" if it had none."""
    last: dict[str, str] = json.loads(preferences.get(db, "card_settings") or "{}")
    return house_settings.house_settings(db) | {"language": last.get("language", "")}


def last_game(db: Store) -> str:
    game = preferences.get(db, "card_game")
    return "practice" if game is None else game


def last_form_address(db: Store) -> str:
    return preferences.get(db, "card_form_address") or ""


def page_address(db: Store) -> str:
    """Where the teacher has put the pupils' page, or ""."""
    return preferences.get(db, "pupils_page") or ""


def set_page_address(db: Store, typed: str) -> None:
    try:
        address = urldefrag(typed.strip()).url  # she may have pasted an earlier card's link
        parts = urlsplit(address)
        is_address = parts.scheme == "file" or (parts.scheme in ("https", "http") and bool(parts.hostname))
    except ValueError:
        is_address = False
    if typed.strip() and not (is_address and address.isprintable()):
        raise Problem(f"{quoted(typed)} is not a web address", "copy all of it, from https:// on")
    preferences.put(db, "pupils_page", address.replace(" ", "%20"))


def link(db: Store, card: ClassCard) -> str:
    """A browser sends nothing after the # to the site. It is "" until the page's address is known."""
    address = page_address(db)
    return address and f"{address}#{card.fragment()}"
