"""Finishes migration 8: the teacher's rules begin as what she last chose, and boxes that have them follow."""

import json

from dicebox.store import boxes, preferences, rules
from dicebox.store.connection import Store


def run(db: Store) -> None:
    chosen = json.loads(preferences.get(db, "chosen_settings") or "{}")
    if chosen.get("target", "usual") != "usual":
        chosen.setdefault("rounds", "off")  # the recommended rounds would take the place of her goal
    rows = [(name, value, 0) for name, value in chosen.items() if name in rules.CHOOSABLE]
    db.insert_many("chosen_settings", ["name", "value", "chosen_at"], rows)
    db.execute("DELETE FROM preferences WHERE name = 'chosen_settings'")
    hers = rules.rules_in(chosen)
    for box in boxes.known(db):
        if box.settings and rules.rules_in(box.settings) == hers:
            db.execute("INSERT INTO box_rules VALUES (?, 1, ?, 'null', 0)", (box.id, json.dumps(hers)))
