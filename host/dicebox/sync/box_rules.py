"""Keeps the teacher's rules on the boxes that follow them.

A box follows until it is found with rules that this laptop did not leave on it, or is given some of its own.
After that, only the teacher can make it follow again. So a sync never undoes what somebody chose for one box.
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto

from dicebox.classroom import house_settings
from dicebox.common.errors import Action, Advice
from dicebox.store import boxes, lists, rules
from dicebox.store.connection import Store
from dicebox.store.rules import BoxRules, Rules, rules_in
from dicebox.sync.link import Link
from shared_rules import lines


class Standing(Enum):
    FOLLOWS = auto()
    OWN_RULES = auto()
    SHARED = auto()  # it offers a colleague's class, so it is left alone


def own_key(box: Link, key: str) -> str:
    """A box whose memory was copied has the other's id until its first game, and so gets none."""
    return "" if box.hello.get("copy") == "1" else key


def follows(db: Store, key: str, held: Rules) -> bool:
    """A box that is new here follows if it has the defaults, or her rules with or without the recommended."""
    hers = house_settings.her_rules(db)
    if last := rules.of_box(db, key):
        return last.follows and held in (last.held, last.sent, hers)
    return held in ({}, hers, rules_in(rules.chosen(db)))


def standing(db: Store, box: boxes.KnownBox) -> Standing:
    """As of the last time that the box was seen."""
    if lists.has_colleagues_class(db, box.classes):
        return Standing.SHARED
    return Standing.FOLLOWS if follows(db, box.id, rules_in(box.settings)) else Standing.OWN_RULES


def exempt(db: Store) -> list[str]:
    """The boxes that a change of her rules does not reach."""
    return [box.id for box in boxes.known(db) if standing(db, box) is not Standing.FOLLOWS]


def applies_to(db: Store, box: boxes.KnownBox) -> bool:
    """Until she has a class, or the box is updated, its rules are neither judged nor changed."""
    return house_settings.has_had_a_class(db) and bool(box.settings) and not boxes.needs_update(box.firmware)


def is_behind(db: Store, box: boxes.KnownBox) -> bool:
    """Whether a sync would change the box's rules."""
    is_following = applies_to(db, box) and standing(db, box) is Standing.FOLLOWS
    return is_following and rules_in(box.settings) != house_settings.her_rules(db)


def follow_again(db: Store, box: boxes.KnownBox) -> None:
    """The box gets her rules at its next sync."""
    rules.note_box(db, box.id, BoxRules(True, rules_in(box.settings)))


def update(db: Store, box: Link, key: str, persist: Callable[[], None]) -> list[Advice]:
    """A sync's last step, after the box's classes are noted. Returns what the teacher should hear."""
    values = box.ask("settings")
    boxes.note_settings(db, key, values)
    if not house_settings.has_had_a_class(db) or lists.has_colleagues_class(db, boxes.last_classes(db, key)):
        return []
    key = own_key(box, key)
    held = rules_in(values)
    hers = house_settings.her_rules(db)
    last = rules.of_box(db, key)
    if not follows(db, key, held):
        rules.note_box(db, key, BoxRules(False, held))
        is_news = not last or last.follows
        return _about_own_rules(held, hers) if is_news else []
    # If the cable was pulled before the box replied, she has yet to hear of that change.
    before = last.held if last and held == last.sent else held
    if held != hers:
        rules.note_box(db, key, BoxRules(True, held, sent=hers))
        persist()
        values = box.ask("settings", *lines.to_pairs(house_settings.changes(held, hers)))
    note(db, key, values, is_following=True)
    if changed := house_settings.changes(before, rules_in(values)):
        return [Advice(f"Its rules were changed to yours ({house_settings.in_words(changed)})")]
    return []


def note(db: Store, key: str, values: Mapping[str, str], is_following: bool) -> None:
    """Stores the settings that a box has just said that it has."""
    boxes.note_settings(db, key, dict(values))
    rules.note_box(db, key, BoxRules(is_following, rules_in(values)))


def _about_own_rules(held: Rules, hers: Rules) -> list[Advice]:
    own = house_settings.in_words(house_settings.changes(hers, held))
    return [Advice(f"It keeps rules of its own ({own})", "to give it yours, {action}", Action.FOLLOW_RULES)]
