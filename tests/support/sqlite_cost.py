"""Measures a query's cost without timing it."""


def steps_of(db, work):
    """How many thousand instructions SQLite runs: a cost that does not depend on the computer."""
    steps = []
    db.set_progress_handler(lambda: steps.append(1), 1000)
    work()
    return len(steps)
