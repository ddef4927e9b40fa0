"""The box settings that reports and printables follow, such as the division sign and the house rules."""

from dicebox.classroom import sessions
from dicebox.classroom.classes import SchoolClass
from dicebox.classroom.selection import Selection, keys
from dicebox.store import boxes
from dicebox.store.connection import Store
from shared_rules import settings


def house_settings(db: Store, school_class: SchoolClass | None = None) -> dict[str, str]:
    """For a class, those of its latest game. Otherwise those of the box that was synced last."""
    synced = [] if school_class else [box for box in boxes.known(db) if box.settings]
    if synced:
        found = max(synced, key=lambda box: box.synced_at or 0).settings
    else:
        newest = sessions.read(db, keys(db, Selection(school_class), newest=1))
        found = next((game.settings for game in newest), {})
    valid = {name: value for name, value in found.items() if settings.is_valid(name, value)}
    return settings.DEFAULTS | valid
