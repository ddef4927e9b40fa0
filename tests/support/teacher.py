"""Shortcuts for a teacher's corrections to stored games."""

from dicebox.classroom import edits, sessions, waiting


def correct(db, how, key, *arguments, **options):
    """`how` is a method of edits.Save. Returns the id to undo it by."""
    with edits.saving(db) as save:
        getattr(save, how)(sessions.get(db, key), *arguments, **options)
    return save.id


def settle(db, owner):
    """Gives every batch to this class or pupil, or to nobody."""
    with edits.saving(db) as save:
        for batch in waiting.batches(db):
            waiting.give_batch(save, batch, owner)
    return save.id


def names(db, key):
    return [player.name for player in sessions.get(db, key).players]
