"""Finishes migration 5, which gave each class a label."""

from dicebox.store import boxes, labels
from dicebox.store.connection import Store


def run(db: Store) -> None:
    query = "SELECT id, name FROM classes WHERE name IS NOT NULL ORDER BY number"
    for class_id, name in db.tuples(query).fetchall():
        db.execute(
            "UPDATE classes SET label = ? WHERE id = ?", (labels.from_name(db, class_id, name), class_id)
        )
    boxes.forget_erased_classes(db)  # their labels were left in the notes of what each box holds
