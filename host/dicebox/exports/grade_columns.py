"""Finds the column that a gradebook keeps a mark in, and what the mark is out of; or where a new one goes."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from dicebox.classroom.classes import checked_name
from dicebox.errors import Problem
from dicebox.exports.plain import as_text
from dicebox.sheets import class_list, headings
from dicebox.sheets.grid import Grid
from dicebox.sheets.layout import Layout
from dicebox.text import quoted, words

TITLE = "Dice Division"
_HUNDRED = Decimal(100)
_MOST = r"(?P<most>[0-9]{1,4}(?:[.,][0-9]{1,5})?)"
# How each system writes a column of marks. `kind` is there if the column may hold letters or ticks instead.
_BLACKBOARD = rf"(?P<title>.+?) ?\[[^\]:]+: ?(?:up to )?{_MOST} ?(?P<kind>[^\]]*)\](?: ?\|.*)?"
_BRIGHTSPACE = rf"(?P<title>.+) Points Grade(?: ?<(?P<kind>[A-Za-z/ ]*?) ?MaxPoints: ?{_MOST}.*>| ?<.*>)?"
_SAKAI = rf"(?P<title>.+?) ?\[{_MOST}\]"
_MOODLE = r"(?:(?P<activity>[^:]+): )?(?P<title>.+) \(Real\)"
_CANVAS = r"(?P<title>.+?) ?\((?P<id>[0-9]+)\)"
_OWN = rf"(?P<title>.+?) ?\(?(?:/|out of|max:?) ?{_MOST}\)?"
_SHAPES = [
    re.compile(each, re.IGNORECASE) for each in (_BLACKBOARD, _BRIGHTSPACE, _SAKAI, _MOODLE, _CANVAS, _OWN)
]
_NUMBER_KINDS = ("", "score", "percentage", "numeric", "points", "percent")
_ABOUT_THE_PUPIL = (
    *headings.NAMES,
    headings.ID,
    headings.NUMBER,
    headings.GROUP,
    headings.ROLE,
    headings.STATUS,
)
_LAST_COLUMNS = ("endoflineindicator", "lastdownloadedfromthiscourse")
_CANVAS_TOTAL = re.compile(
    r"(current|final) (score|points|grade)|^override (score|grade|status)$", re.IGNORECASE
)
_CANVAS_OWN = ("student", "id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section")


@dataclass(frozen=True)
class Target:
    column: int
    title: str
    out_of: Decimal = _HUNDRED
    making: dict[tuple[int, int], str | Decimal] = field(default_factory=dict)  # the cells of a new column


def find(table: Grid, layout: Layout, title: str | None) -> Target:
    is_template = _labelled(table, layout, "points possible") is not None
    title = checked_name(title) if title else "Score" if is_template else TITLE
    titles = [layout.heading(at) for at in range(table.width)]
    found = [at for at, each in enumerate(titles) if each.casefold() == title.casefold()] or [
        at for at, each in enumerate(titles) if words(title) in _titles_of(each)
    ]
    _check_title(layout, titles, title, found)
    if not found:
        return _new(table, layout, titles, title)
    return Target(found[0], titles[found[0]], _out_of(table, layout, found[0]))


def _parts(heading: str) -> dict[str, str]:
    for shape in _SHAPES:
        if found := shape.fullmatch(heading):
            return {name: value for name, value in found.groupdict().items() if value}
    return {"title": heading}


def _titles_of(heading: str) -> list[list[str]]:
    if heading.startswith(("* ", "# ")):  # Sakai's comments, and the columns that it ignores
        return []
    parts = _parts(heading)
    return [words(heading), words(parts["title"]), words(f"{parts.get('activity', '')} {parts['title']}")]


def _is_canvas(titles: list[str]) -> bool:
    keys = [headings.key(each) for each in titles]
    return "id" in keys and not {"sisuserid", "sisloginid", "section", "student"}.isdisjoint(keys)


def _check_title(layout: Layout, titles: list[str], title: str, found: list[int]) -> None:
    if found and (found[0] in layout.names or found[0] in layout.meaning(*_ABOUT_THE_PUPIL)):
        raise Problem(
            f"The column {quoted(title)} says who each pupil is", "choose another title for the marks"
        )
    is_canvas, bare = _is_canvas(titles), _parts(title)["title"]
    is_reserved = (
        _CANVAS_TOTAL.search(bare) or headings.key(bare) in _CANVAS_OWN
        if is_canvas
        else _CANVAS_TOTAL.fullmatch(bare.lower().removeprefix("unposted "))
    )
    if (
        is_reserved
        or as_text(title) != title
        or title.startswith(("* ", "# "))
        or headings.key(title) in _LAST_COLUMNS
    ):
        raise Problem(
            f"A gradebook would not take {quoted(title)} as a title", f"choose one such as {quoted(TITLE)}"
        )
    if len(found) > 1:
        raise Problem(
            f"The file has {len(found)} columns called {quoted(title)}",
            f'give one\'s whole title, such as "{titles[found[0]]}", or a new one',
        )


def _out_of(table: Grid, layout: Layout, column: int) -> Decimal:
    heading, points_row = layout.heading(column), _points_row(table, layout)
    parts = _parts(heading)
    kind = _labelled(table, layout, "score type") or parts.get("kind", "")
    stated = [
        parts.get("most"),
        _labelled(table, layout, "points possible"),
        None if points_row is None else table.cell(points_row, column),
    ]
    if kind.casefold() not in _NUMBER_KINDS or "read only" in (stated[-1] or ""):
        raise Problem(
            f"The column {quoted(heading)} does not take points ({kind or 'it is read only'})",
            "make one in your gradebook that does, and export that",
        )
    if kind.casefold() == "percent":
        return _HUNDRED
    if (
        points_row is None
        and int(parts.get("id", 0)) <= 100
        and not _is_canvas([*map(layout.heading, range(9))])
    ):
        stated.append(parts.get("id"))  # a teacher's own `Quiz (20)`
    most = next((each for each in stated if each and re.fullmatch(_MOST, each)), "0")
    return Decimal(f"{Decimal(most.replace(',', '.')).normalize():f}") or _HUNDRED


def _new(table: Grid, layout: Layout, titles: list[str], title: str) -> Target:
    column, last = table.first_free_column(), headings.key(titles[-1])
    making: dict[tuple[int, int], str | Decimal] = {}
    rows = layout.body if layout.header is None else [layout.header, *layout.body]
    if last in _LAST_COLUMNS:
        column = len(titles) - 1
        making |= {(row, column + 1): table.cell(row, column) for row in rows}
    if title == _parts(title)["title"]:
        if last == _LAST_COLUMNS[0]:
            title += " Points Grade"
        elif any(re.fullmatch(_SAKAI, each) for each in titles):
            title += " [100]"
    making |= {(row, column): title if row == layout.header else "" for row in rows}
    most = Decimal(_parts(title).get("most", "0").replace(",", ".")) or _HUNDRED
    if (points := _points_row(table, layout)) is not None:
        making[points, column] = most
    return Target(column, title, most, making)


def _labelled(table: Grid, layout: Layout, label: str) -> str | None:
    """The value beside this label above the header, as in PowerSchool's template."""
    rows = (at for at in range(layout.header or 0) if words(table.cell(at, 0)) == label.split())
    return next((table.cell(at, 1) for at in rows), None)


def _points_row(table: Grid, layout: Layout) -> int | None:
    rows = layout.body[:5]
    return next((at for at in rows if " ".join(words(table.cell(at, 0))) in class_list.POINTS_ROWS), None)
