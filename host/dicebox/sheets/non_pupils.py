"""Recognises the rows of a class list that are not pupils: titles, totals, staff and leavers."""

import re

from dicebox.common.text import loosely, words
from dicebox.sheets import headings
from dicebox.sheets.entry import Entry
from dicebox.sheets.layout import Layout, could_be_name
from dicebox.sheets.structure import TypicalPupil

POINTS_ROWS = {"points possible", "points", "max points"}
_NOT_PUPILS = {loosely(name) for name in (*POINTS_ROWS, "test student", "date", "class average", "average")}
_SECTIONS = set(words("boys girls jungen mädchen garçons filles niños niñas chicos chicas jongens meisjes"))
_LEFT = set(
    words(
        """withdrawn withdrew inactive dropped left leaver transferred exited graduated unenrolled former
        archived tobedeleted ausgetreten abgemeldet inaktiv radié sorti baja inactivo"""
    )
)
_NO = {"no", "n", "false", "0", "nein"}  # under a heading such as `Active`
_ALSO_SURNAMES = set(words("list liste lista klass klasse klas klasa grade register room schüler schule"))
_STAFF = {"teacher", "aide", "administrator", "guardian", "parent", "relative", "proctor", "staff", "lehrer"}
_TITLE_WORDS = set(
    words(
        """class grade year room period list roster register pupils students children school teacher term
        maths math total mr mrs ms miss klasse klassenliste schüler schule classe liste élèves école clase
        lista alumnos curso elenco turma alunos klas groep leerlingen klass klasa класс список exported
        printed generated"""
    )
)


def has_left(layout: Layout, entry: Entry) -> bool:
    """Goes by known words. In any other words, the teacher picks the values to keep: see `groups`."""
    for column in layout.columns_of(headings.STATUS):
        said = words(layout.table.cell(entry.row, column))
        is_yes_or_no = "stat" not in headings.key(layout.heading(column))
        if _LEFT.intersection(said) or said[:1] == ["not"] or (is_yes_or_no and _NO.intersection(said)):
            return True
    return False


def is_pupil(layout: Layout, entry: Entry) -> bool:
    def says(meaning: str) -> set[str]:
        return {headings.key(layout.table.cell(entry.row, column)) for column in layout.columns_of(meaning)}

    header = None if layout.header_row is None else layout.table.rows[layout.header_row]
    return (
        could_be_name(entry.name)
        and loosely(entry.name) not in _NOT_PUPILS
        and layout.table.rows[entry.row] != header
        and not says(headings.ROLE) & _STAFF
        and not _is_section(entry.name)
    )


def _is_section(name: str) -> bool:
    """Such as `Girls:` or `Boys (12)`."""
    said = [word for word in words(name) if not word.isdecimal()]
    return len(said) == 1 and said[0] in _SECTIONS


def _is_name_with_odd_surname(name: str) -> bool:
    """`Franz List` and `Klass, Anna`, but not `Class List` or `Klasse Sonne`."""
    said = words(" ".join(reversed(name.split(","))))
    is_plain = len(said) > 1 and all(map(str.isalpha, said)) and _TITLE_WORDS.isdisjoint(said[:-1])
    return is_plain and said[-1] in _ALSO_SURNAMES


def without_titles(layout: Layout, entries: list[Entry]) -> list[Entry]:
    """Drops lines such as `Class 4A` and `24 pupils` from the two ends of the list."""

    def is_title(entry: Entry, neighbour: Entry) -> bool:
        middle = entries[len(entries) // 2] if len(entries) > 2 else neighbour
        cells = [cell for cell in layout.table.rows[entry.row] if cell]
        said = set(words(entry.name))
        # A word or digit that the middle row has too is just this list's style: `Pupil 1`, `Ana (year 4)`.
        title_words = (said & _TITLE_WORDS) - set(words(middle.name))
        has_digit_or_colon = re.search(r"[\d:]|^#", entry.name) and not re.search(r"[\d:]", middle.name)
        is_lone_cell = len(cells) == 1 and len(layout.table.rows[middle.row]) > 1
        is_unlike_pupils = (middle.number and not entry.number) or is_lone_cell
        if len(cells) > 1 and not is_unlike_pupils:
            return "total" in title_words
        is_set_apart = abs(neighbour.row - entry.row) > 1
        if _is_name_with_odd_surname(entry.name) and not (is_set_apart or is_unlike_pupils):
            return False
        if entry.school_ids or entry.number:
            return False
        stands_out = is_set_apart or is_unlike_pupils or ":" in entry.name
        return bool(title_words or (has_digit_or_colon and stands_out))

    start, end = 0, len(entries)
    while layout.header_row is None and start < end - 1 and is_title(entries[start], entries[start + 1]):
        start += 1
    while start < end - 1 and is_title(entries[end - 1], entries[end - 2]):
        end -= 1
    entries = entries[start:end]
    return entries[:-1] if entries and _is_closing_count(layout, entries) else entries


def _is_closing_count(layout: Layout, entries: list[Entry]) -> bool:
    """True if the last row says how many pupils are above it, as `24 élèves` does, in any language."""
    *pupils, last = entries
    last_words = {word for word in words(last.name) if not word.isdecimal()}
    is_namesake = any(last_words <= set(words(pupil.name)) for pupil in pupils)  # such as `Sam 2`
    if len(pupils) < 2 or is_namesake:
        return False

    def has_count(text: str) -> bool:
        return len(pupils) in map(int, re.findall(r"\d+(?![\d.)])", text))  # but `2. Sam` is pupil 2

    if has_count(layout.name(last.row)) and not last.school_ids:
        are_plain = not any(re.search(r"\d", layout.name(pupil.row)) for pupil in pupils)
        return are_plain or pupils[-1].number == len(pupils)
    # The count may have a cell of its own, in a column where the pupils have no numbers.
    rows = [pupil.row for pupil in pupils]
    return TypicalPupil(layout, rows).has_odd_name(last.row) and any(
        cell.isdecimal() and has_count(cell) and not any(layout.value(row, at).isdecimal() for row in rows)
        for at, cell in enumerate(layout.table.rows[last.row][: headings.WIDEST])
    )
