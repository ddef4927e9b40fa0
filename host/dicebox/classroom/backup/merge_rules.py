"""Merges the teacher's rules, and which boxes follow them, from a backup. It needs a transaction."""

from dicebox.classroom import house_settings
from dicebox.store import boxes, lists, rules
from dicebox.store.connection import Store

_LATER_CHOICE = """INSERT INTO chosen_settings VALUES (:name, :value, :chosen_at)
    ON CONFLICT (name) DO UPDATE SET value = :value, chosen_at = :chosen_at WHERE :chosen_at > chosen_at"""


def join_own(db: Store, theirs: Store) -> list[str]:
    """From another copy of her own data, the later choice wins. Returns sentences that she should read."""
    before = rules.chosen(db)
    db.executemany(_LATER_CHOICE, map(dict, theirs.execute("SELECT * FROM chosen_settings")))
    for row in theirs.execute("SELECT * FROM box_rules").fetchall():
        ours = db.execute("SELECT * FROM box_rules WHERE box = ?", (row["box"],)).fetchone()
        earlier, later = sorted([ours or row, row], key=lambda noted: noted["noted_at"])
        # One laptop may have taken the rules that the other gave a box for the box's own.
        was_given = earlier["follows"] and later["held"] in (earlier["held"], earlier["sent"])
        db.execute(
            "INSERT OR REPLACE INTO box_rules VALUES (:box, :follows, :held, :sent, :noted_at)",
            dict(later, follows=later["follows"] or was_given),
        )
    after = rules.chosen(db)
    changed = {name: after[name] for name in rules.RULES if after.get(name) != before.get(name)}
    if not changed:
        return []
    return [f"Your rules take the backup's later choices ({house_settings.in_words(changed)})."]


def leave_colleagues_boxes_alone(db: Store, theirs: Store) -> None:
    """Call it first. Once her classes are here too, nothing else shows that a box is shared with her."""
    for box in boxes.known(theirs):
        if lists.has_colleagues_class(db, box.classes):
            rules.note_box(db, box.id, rules.BoxRules(False, rules.rules_in(box.settings)))
