"""Finishes migration 5, which gave each class a label."""

from dicebox.store import boxes, labels
from dicebox.store.connection import Store


def run(db: Store) -> None:
    for class_id in db.column("SELECT id FROM classes WHERE name IS NOT NULL ORDER BY number"):
        db.execute("UPDATE classes SET label = ? WHERE id = ?", (labels.suggested(db, class_id), class_id))
    boxes.forget_erased_classes(db)  # their labels were left in the notes of what each box holds
