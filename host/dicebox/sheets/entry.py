"""One pupil as a class list gives them, and how that is read from a row."""

import re
from dataclasses import dataclass, field, replace

from dicebox.common.text import loosely
from dicebox.sheets import addresses
from dicebox.sheets.layout import LINE_NUMBER, Layout

_NUMBERED = re.compile(r"(?:[(#]?([0-9]{1,4})(?: ?[.):–-] ?| )|[-*•·–] )(?=[^\d\s])")
_BARE_NUMBER = re.compile(r"[0-9]+(?: |-|–)(?![ .):–-])")


@dataclass(frozen=True)
class Entry:
    name: str
    number: int | None = None  # as written beside the name
    school_ids: dict[str, str] = field(default_factory=dict)  # by the column's normalised heading
    row: int = 0  # of the table, from 0
    repeats: tuple[int, ...] = ()  # other rows that are the same pupil
    other_names: tuple[str, ...] = ()  # such as the legal name, if `name` is a preferred one

    def identity(self) -> tuple[object, ...]:
        """Rows that nothing tells apart have the same identity."""
        if self.school_ids:
            return loosely(self.name), *sorted(self.school_ids.items())
        return self.name.casefold(), self.number, self.other_names


def read_entry(layout: Layout, row: int) -> Entry:
    name = layout.name(row)
    if written := _NUMBERED.match(name):
        name = name[written.end() :]
    if layout.number_column is not None:
        written = LINE_NUMBER.fullmatch(layout.table.cell(row, layout.number_column)) or written
    name, address = addresses.split(name)
    cells = {"email": address} | {key: layout.table.cell(row, at) for key, at in layout.id_columns.items()}
    ids = {key: cell.casefold() for key, cell in cells.items() if cell.strip("-")}
    preferred = layout.preferred_name(row, name)
    shown, other = (preferred, name) if layout.uses_preferred else (name, preferred)
    number = int(written[1]) if written and written[1] else None
    return Entry(shown, number, ids, row, other_names=(other,) if other != shown else ())


def with_bare_numbers_as_names(layout: Layout, entries: list[Entry]) -> list[Entry]:
    """`6. Sam` is pupil 6 in any list, but `50 Cent` is a name unless the whole list is numbered."""
    written = [layout.name(entry.row) for entry in entries]
    if all(map(_NUMBERED.match, written)):
        return entries
    return [
        replace(entry, name=name, number=entry.number if layout.number_column is not None else None)
        if _BARE_NUMBER.match(name) and name != entry.name
        else entry
        for entry, name in zip(entries, written, strict=True)
    ]


def merge_repeats(entries: list[Entry], needs_ids: bool) -> list[Entry]:
    """Makes one pupil of the rows that nothing tells apart. Without ids, they may be namesakes."""
    first: dict[object, Entry] = {}
    for entry in entries:
        key = entry.row if needs_ids and not entry.school_ids else entry.identity()
        if key in first:
            first[key] = replace(first[key], repeats=(*first[key].repeats, entry.row))
        else:
            first[key] = entry
    return list(first.values())
