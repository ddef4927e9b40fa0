"""Upgrades an older database. N.sql takes format N - 1 to format N, and once released is never changed.

What SQL alone cannot do is in to_N.py, which runs after all the scripts, when the games have been scored.
"""

from pathlib import Path

from dicebox.store.connection import Store
from dicebox.store.migrations import to_3, to_5, to_7, to_8

SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"), key=lambda path: int(path.stem))


def finish(db: Store, old_format: int) -> None:
    for new_format, run in ((3, to_3.run), (5, to_5.run), (7, to_7.run), (8, to_8.run)):
        if old_format < new_format:
            run(db)
