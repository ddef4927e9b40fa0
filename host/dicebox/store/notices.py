"""Warnings for the teacher about games that are missing or cannot be scored yet, and about wrong clocks."""

from dicebox.common.errors import Advice
from dicebox.common.text import MOST_NAMES, counted, some
from dicebox.store import dates, derived, gaps
from dicebox.store.connection import Store, transaction


def unresolved(db: Store, box: str | None = None, with_names: bool = False) -> list[Advice]:
    """The warnings that stay until the teacher acts. Others may see them, so they need name no pupil."""
    notices = []
    if not box and (missing := gaps.unfilled(db)):
        whom = some([gap.who if with_names else gap.by_number for gap in missing], MOST_NAMES)
        cure = f'ask {whom} for the file that "Hand in" saved, and take that in'
        notices.append(Advice("Some games on pupils' computers have not come in", cure))
    if newer := derived.newer_games(db, box):
        notices.append(
            Advice(
                f"{counted(newer, 'game')} from a newer dice box {'is' if newer == 1 else 'are'} kept, "
                "but cannot be scored yet",
                f"update dicebox to see {'it' if newer == 1 else 'them'}",
            )
        )
    if dates.clock_is_behind(db):
        notices.append(
            Advice(
                "This computer's clock seems to be wrong, so no date is taken from it",
                "put its date and time right, then sync again",
            )
        )
    return notices


def after_import(db: Store, box: str | None = None) -> list[Advice]:
    """After a sync or a restore: the unresolved warnings, and those that are given only once."""
    with transaction(db):
        has_doubts = dates.take_new_doubts(db, box)
    doubts = Advice(
        "The clock of a box or a laptop has been wrong, and the dates that it gave are not believed",
        "check this computer's date; Sessions marks any game whose date is in doubt",
    )
    notices = unresolved(db, box)
    return [*notices, doubts] if has_doubts else notices
