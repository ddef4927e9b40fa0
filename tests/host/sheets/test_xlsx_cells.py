"""Changing cells in an .xlsx leaves the rest of the file as it was."""

import io
from decimal import Decimal

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

from dicebox.common.errors import Problem
from dicebox.sheets import tables, zipped
from tests.support import table_files

SHEET, BOOK = "xl/worksheets/sheet1.xml", "xl/workbook.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
HEADER = '<row r="1"><c r="A1" t="inlineStr"><is><t>Name</t></is></c></row>'


def workbook(rows, after="", prefix=""):
    """A workbook with a chart, whose sheet has these rows of XML under its header."""
    book = openpyxl.Workbook()
    book.active["A1"].font = openpyxl.styles.Font(bold=True)
    chart = BarChart()
    chart.add_data(Reference(book.active, 2, 1, 2, 3))
    book.create_sheet().add_chart(chart)
    book.calculation = None
    book.save(saved := io.BytesIO())
    inside = f'<dimension ref="A1"/><sheetData>{HEADER}{rows}</sheetData>{after}'
    xml = f'<worksheet xmlns="{MAIN}">{inside}</worksheet>'
    if prefix:
        xml = xml.replace("<", "<x:").replace("<x:/", "</x:").replace("xmlns", "xmlns:x")
    return zipped.unpack(saved.getvalue()) | {SHEET: xml.encode()}


def changed(parts, changes):
    return tables.read(table_files.zipped(parts)).changed(changes)


@pytest.mark.parametrize("prefix", ["", "x"])
@pytest.mark.parametrize(
    "row",
    [
        '<row r="2" spans="1:3"><c r="A2"><v>1</v></c><c r="C2"><f>B2+1</f><v>1</v></c></row>',
        '<row r="2"><c r="A2"><v>1</v></c><c r="B2" s="1"/><c r="C2"><f>B2+1</f><v>1</v></c></row>',
        '<row><c><v>1</v></c><c t="str"><v>-</v></c><c><f>B2+1</f><v>1</v></c></row>',
    ],
)
def test_only_our_cells_change_and_the_workbook_recalculates(row, prefix):
    before = workbook(row, prefix=prefix)
    data = changed(before, {(1, 1): Decimal("7.5"), (0, 3): "<Dice> & co"})
    after = zipped.unpack(data)
    assert {name for name in before | after if before.get(name) != after.get(name)} == {SHEET, BOOK}
    values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    assert list(values.active.values) == [("Name", None, None, "<Dice> & co"), (1, 7.5, 1, None)]
    formulas = openpyxl.load_workbook(io.BytesIO(data)).active
    assert (formulas["C2"].value, formulas["B2"].font.bold) == ("=B2+1", 's="1"' in row)
    assert after[BOOK].count(b'fullCalcOnLoad="1"') == 1


def test_a_replaced_formula_leaves_the_list_of_formulas():
    parts = workbook('<row r="2"><c r="A2"><v>1</v></c><c r="B2"><f>3+4</f><v>7</v></c></row>')
    parts["xl/calcChain.xml"] = b'<calcChain><c r="B2" i="1"/></calcChain>'
    listed = b'<Override PartName="/xl/calcChain.xml" ContentType="a"/></Types>'
    parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", listed)
    assert "xl/calcChain.xml" in zipped.unpack(changed(parts, {(1, 2): Decimal(5)}))
    after = zipped.unpack(changed(parts, {(1, 1): Decimal(5)}))
    assert not any("calcChain" in name or b"calcChain" in part for name, part in after.items())


@pytest.mark.parametrize(
    ("cell", "after", "cause"),
    [
        ("", '<mergeCells><mergeCell ref="A2:B1048576"/></mergeCells>', "A2:B1048576 are merged"),
        ('<c r="B2"><f t="shared" si="0" ref="B2:C2">A2</f></c>', "", "B2:C2 hold a formula"),
    ],
)
def test_a_cell_that_others_depend_on_is_refused(cell, after, cause):
    with pytest.raises(Problem, match=cause):
        changed(workbook(f'<row r="2"><c r="A2"><v>1</v></c>{cell}</row>', after), {(1, 1): Decimal(5)})
