"""Stores the settings that the teacher has chosen, and whether each box follows her rules."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from dicebox.store.connection import Store, transaction
from shared_rules.setting_table import HARDWARE, SETTINGS

RULES = tuple(setting.name for setting in SETTINGS if setting.group != HARDWARE and setting.name != "class")
CHOOSABLE = (*RULES, "language")  # no box follows her language, as any child may change a box's

Rules = dict[str, str]  # without those at their defaults, so that a later version can add a rule


@dataclass(frozen=True)
class BoxRules:
    follows: bool
    held: Rules  # as last seen on the box
    sent: Rules | None = None  # with no reply yet, so the box may have these instead


def rules_in(values: Mapping[str, str]) -> Rules:
    return {
        setting.name: values[setting.name]
        for setting in SETTINGS
        if setting.name in RULES and values.get(setting.name, setting.default) != setting.default
    }


def chosen(db: Store) -> dict[str, str]:
    return dict(db.tuples("SELECT name, value FROM chosen_settings"))


def choose(db: Store, values: Mapping[str, str]) -> None:
    with transaction(db):
        now = _after_the_latest(db, "SELECT max(chosen_at) FROM chosen_settings")
        for name, value in values.items() - chosen(db).items():
            db.execute("INSERT OR REPLACE INTO chosen_settings VALUES (?, ?, ?)", (name, value, now))


def of_box(db: Store, box: str) -> BoxRules | None:
    row = db.execute("SELECT follows, held, sent FROM box_rules WHERE box = ?", (box,)).fetchone()
    if not row:
        return None
    return BoxRules(bool(row["follows"]), json.loads(row["held"]), json.loads(row["sent"]))


def note_box(db: Store, box: str, found: BoxRules) -> None:
    """A box with no id of its own, which is "", is never noted."""
    if not box or found == of_box(db, box):
        return
    with transaction(db):
        now = _after_the_latest(db, "SELECT max(noted_at) FROM box_rules")
        db.execute(
            "INSERT OR REPLACE INTO box_rules VALUES (?, ?, ?, ?, ?)",
            (box, found.follows, json.dumps(found.held), json.dumps(found.sent), now),
        )


def _after_the_latest(db: Store, query: str) -> int:
    """The time decides a merge, so it rises even if this computer's clock is put back."""
    return max(db.microseconds(), db.value(query) + 1)
