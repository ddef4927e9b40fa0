"""Changes cells in the XML of an .xlsx, so that formulas' values, charts and the rest stay as they are."""

import re
from collections import defaultdict
from decimal import Decimal
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from dicebox.common.errors import Problem
from dicebox.sheets.grid import Changes

_PREFIX = r"(?:\w+:)?"  # some programs write <x:row> for <row>
# The columns of C2, $C$2:D9 or C:D.
_REFERENCE = re.compile(r"\b([A-Z]{1,3})(?=\$?\d|:)\$?\d*(?::\$?([A-Z]{1,3}))?")
_FORMULA_CELL = re.compile(r'(<c r="(?P<column>[A-Z]+)[^<>]*><f\b[^<>]*>(?P<formula>[^<]*)</f>)<v>[^<]*</v>')
_AFTER_CALCULATION = (  # the parts of a workbook that must follow <calcPr>
    "oleSize|customWorkbookViews|pivotCaches|smartTagPr|smartTagTypes|webPublishing|fileRecoveryPr|"
    "webPublishObjects|extLst"
)


def width(sheet: bytes) -> int:
    """Counts the columns in use. A formula that shows nothing still takes up its column."""
    widest = 0
    for row in _children(sheet.decode(), "row")[1].values():
        for column, xml in _children(row, "c")[1].items():
            if re.search(rf"<{_PREFIX}(f|v|is)\b", xml):
                widest = max(widest, column)
    return widest


def changed(parts: dict[str, bytes], sheet_name: str, changes: Changes) -> dict[str, bytes]:
    """Returns the zip's parts, with these cells changed in rows that the sheet has."""
    sheet = parts[sheet_name].decode()
    _check_ranges(sheet, changes)
    head, rows, tail = _children(sheet, "row")
    by_row: defaultdict[int, dict[int, str | Decimal]] = defaultdict(dict)
    for (row, column), value in changes.items():
        by_row[row + 1][column + 1] = value
    for row, values in by_row.items():
        rows[row] = _changed_row(rows[row], row, values)
    edited = head + "".join(rows.values()) + tail
    size = f"A1:{get_column_letter(max(1, width(edited.encode())))}{max(rows)}"  # some readers stop there
    edited = re.sub(rf"""(<{_PREFIX}dimension ref=["'])[^"']*""", rf"\g<1>{size}", edited, count=1)
    parts = {name: _recalculating(part) if b"sheets>" in part else part for name, part in parts.items()}
    formula = re.compile(rf"<{_PREFIX}f\b")
    if len(formula.findall(edited)) < len(formula.findall(sheet)):
        # Excel calls a file damaged if its list of formulas has a cell with none. It can do without the list.
        mention = re.compile(rb"<[^<>]*calcChain\.xml[^<>]*>")
        parts = {
            name: mention.sub(b"", part) if name.endswith((".rels", "[Content_Types].xml")) else part
            for name, part in parts.items()
            if not name.endswith("calcChain.xml")
        }
    parts[sheet_name] = edited.encode()
    if b"LibreOffice" in parts.get("docProps/app.xml", b""):
        parts |= _without_stale_values(parts, {column + 1 for _, column in changes})
    return parts


def _without_stale_values(parts: dict[str, bytes], stale: set[int]) -> dict[str, bytes]:
    """Drops the value of each formula that depends on these columns, going by their letters on any sheet.

    LibreOffice ignores the request to recalculate, but works out any formula that has no stored value.
    """
    sheets = {name: part.decode() for name, part in parts.items() if re.search(r"worksheets/\w+\.xml$", name)}
    uses: defaultdict[int, set[range]] = defaultdict(set)
    for cell in (cell for xml in sheets.values() for cell in _FORMULA_CELL.finditer(xml)):
        uses[column_index_from_string(cell["column"])] |= _columns_used(cell["formula"])

    def is_stale(areas: set[range]) -> bool:
        return not all(map(stale.isdisjoint, areas))

    while more := {column for column in uses.keys() - stale if is_stale(uses[column])}:
        stale |= more

    def without_stale_value(cell: re.Match[str]) -> str:
        return cell[1] if is_stale(_columns_used(cell["formula"])) else cell[0]

    return {name: _FORMULA_CELL.sub(without_stale_value, xml).encode() for name, xml in sheets.items()}


def _columns_used(formula: str) -> set[range]:
    pairs = ((first, last or first) for first, last in _REFERENCE.findall(formula))
    return {
        range(column_index_from_string(first), column_index_from_string(last) + 1) for first, last in pairs
    }


def _children(xml: str, tag: str) -> tuple[str, dict[int, str], str]:
    """Splits a sheet at its rows, or a row at its cells. Returns the start, those by number, and the end."""
    end = re.search(rf"</{_PREFIX}{'sheetData' if tag == 'row' else 'row'}>|\Z", xml)
    cut = end.start() if end else len(xml)
    head, *pieces = re.split(rf"(?=<{_PREFIX}{tag}[\s/>])", xml[:cut])
    children, number = {}, 0
    for piece in pieces:
        place = _attribute(piece, "r")  # such as 7 or C7; without it, the next
        letters = place.rstrip("0123456789")
        number = column_index_from_string(letters) if letters else int(place or number + 1)
        children[number] = piece
    return head, children, xml[cut:]


def _attribute(element: str, name: str) -> str:
    found = re.search(rf"""\s{name}=["']([^"']*)""", element.partition(">")[0])
    return found[1] if found else ""


def _changed_row(xml: str, row: int, values: dict[int, str | Decimal]) -> str:
    head, cells, tail = _children(xml, "c")
    prefix = head[1 : head.index("row")]
    for column, value in values.items():
        style = _attribute(cells.get(column, ""), "s")
        start = f'<{prefix}c r="{get_column_letter(column)}{row}"' + (style and f' s="{style}"')
        if isinstance(value, Decimal):
            cells[column] = f"{start}><{prefix}v>{value}</{prefix}v></{prefix}c>"
        elif value:
            text = f"<{prefix}is><{prefix}t>{escape(value)}</{prefix}t></{prefix}is>"
            cells[column] = f'{start} t="inlineStr">{text}</{prefix}c>'
        elif column in cells:
            cells[column] = f"{start}/>"
    head = re.sub(r' spans="[^"]*"', "", head)  # an optional hint at which columns are in use
    return head + "".join(cells[column] for column in sorted(cells)) + tail


def _check_ranges(sheet: str, changes: Changes) -> None:
    """Refuses a cell that a merge hides, or that holds a formula on which other cells depend."""
    rows: defaultdict[int, set[int]] = defaultdict(set)
    for row, column in changes:
        rows[column + 1].add(row + 1)
    for element in re.finditer(rf"<{_PREFIX}(mergeCell|f)\s[^<>]*", sheet):
        if ":" not in (area := _attribute(element[0], "ref")):
            continue
        left, top, right, bottom = range_boundaries(area)
        for column in (column for column in rows if (left or 1) <= column <= (right or column)):
            hit = {row for row in rows[column] if (top or 1) <= row <= (bottom or row)}
            if element[1] == "f" and hit:
                raise Problem(f"The cells {area} hold a formula", "choose another column for the marks")
            if hit - ({top} if column == left else set()):
                raise Problem(f"The cells {area} are merged", "unmerge them, and try again")


def _recalculating(part: bytes) -> bytes:
    """Asks the spreadsheet to work out its formulas as it opens, since they may use our cells."""
    xml = part.decode("latin-1")  # which keeps every byte
    if not (sheets := re.search(rf"</({_PREFIX})sheets>", xml)):
        return part
    prefix = sheets[1]
    flag = 'calcPr fullCalcOnLoad="1"'
    if f"<{prefix}calcPr" in xml:
        xml = re.sub(r"""\sfullCalcOnLoad=["']\w*["']""", "", xml)
        xml = xml.replace(f"<{prefix}calcPr", f"<{prefix}{flag}")
    else:
        place = rf"(?=<{prefix}({_AFTER_CALCULATION})\b|</{prefix}workbook>)"
        xml = re.sub(place, f"<{prefix}{flag}/>", xml, count=1)
    return xml.encode("latin-1")
