"""Makes a class card: what a sync would tell a box about one class, and the settings for its lesson."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urldefrag, urlsplit

from anyascii import anyascii

from dicebox import languages
from dicebox.classroom import classes, house_settings
from dicebox.classroom.classes import SchoolClass
from dicebox.device import box_settings
from dicebox.device.pupil_files import UNLESS_SET, ClassCard
from dicebox.errors import Advice, Problem
from dicebox.reports import plans
from dicebox.store import lists, preferences
from dicebox.store.connection import Store, transaction
from dicebox.text import quoted, words
from shared_rules import settings
from shared_rules.setting_table import RECOMMENDED, SETTINGS, WRITING

_NOT_ON_A_CARD = ("class", "display", "picture", "shake")
_SHORTEST_NAME_INSIDE_A_WORD = 4


@dataclass(frozen=True)
class Made:
    card: ClassCard
    notes: list[Advice]


def make(db: Store, school_class: SchoolClass, chosen: Mapping[str, str]) -> Made:
    """Persist the database before the card is given out, as only it knows whose numbers the card has."""
    box_settings.check(chosen)
    if unfit := [name for name in chosen if name in _NOT_ON_A_CARD]:
        raise Problem(f"A class card cannot set {unfit[0]}", "leave that setting out")
    if school_class.is_finished:
        raise Problem(f"{school_class.name} is finished", "choose a class that you teach now")
    values, notes = RECOMMENDED | _notation(db) | dict(chosen), []
    with transaction(db):
        own = [each for each in lists.for_box(db, [])[0] if each.class_id == school_class.id]
        listed, steps = own[0].for_box, plans.for_boxes(db, [school_class.id])[school_class.id]
        if _names_a_pupil(db, school_class, listed.label):
            label = listed.label
            translations = languages.translations(values.get("language", languages.ENGLISH))
            listed.label = translations.gettext("Class %(number)s") % {"number": listed.number}
            cause = (
                f"The label {quoted(label)} may hold a pupil's name, so the card says {quoted(listed.label)}"
            )
            notes.append(Advice(cause, "to change that, give the class another label"))
        # It rises even if this computer's clock is put back.
        serial = max(db.microseconds() // 1000, int(preferences.get(db, "card_serial") or 0) + 1)
        preferences.put(db, "card_serial", str(serial))
    return Made(ClassCard(serial, db.now(), listed, steps, values), notes)


def remember_settings(db: Store, card: ClassCard) -> None:
    """For the next card's form, and for the printables and the projector."""
    with transaction(db):
        preferences.put(db, "card_settings", json.dumps(card.settings))
        house_settings.remember(db, UNLESS_SET | card.settings)


def last_settings(db: Store) -> dict[str, str]:
    """Every setting, as on the last card or else as recommended. The language is "" if it had none."""
    last: dict[str, str] = json.loads(preferences.get(db, "card_settings") or "{}")
    rules = {each.name: last[each.name] for each in SETTINGS if each.name in last and each.group != WRITING}
    return settings.DEFAULTS | RECOMMENDED | {"language": ""} | rules | _notation(db)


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


def _notation(db: Store) -> dict[str, str]:
    """A class writes its divisions in one way, on a box or not."""
    house = house_settings.house_settings(db)
    changed = [each for each in SETTINGS if each.group == WRITING and house[each.name] != each.default]
    return {each.name: house[each.name] for each in changed}


def _names_a_pupil(db: Store, school_class: SchoolClass, label: str) -> bool:
    """A label that comes from the class's name may have shortened a pupil's, so that name is searched too."""
    is_typed = db.value("SELECT label_chosen FROM classes WHERE id = ?", school_class.id)
    shown = words(anyascii(label)) + ([] if is_typed else words(anyascii(school_class.name)))
    pupils = classes.pupils(db, school_class, leavers=True)
    names = {word for pupil in pupils for word in words(anyascii(pupil.name or "")) if word[1:].isalpha()}
    return any(
        name == word or (len(name) >= _SHORTEST_NAME_INSIDE_A_WORD and name in word)
        for name in names
        for word in shown
    )
