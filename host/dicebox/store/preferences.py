"""Small named values that the laptop remembers, such as the day of the last backup."""

from dicebox.store.connection import Store, transaction


def get(db: Store, name: str) -> str | None:
    row = db.execute("SELECT value FROM preferences WHERE name = ?", (name,)).fetchone()
    return str(row["value"]) if row else None


def put(db: Store, name: str, value: str) -> None:
    with transaction(db):
        db.execute("INSERT OR REPLACE INTO preferences (name, value) VALUES (?, ?)", (name, value))
