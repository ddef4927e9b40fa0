"""Measures an .xlsx in one quick pass, so that openpyxl is never given one that would take it minutes."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from xml.parsers import expat

from openpyxl.utils import range_boundaries

from dicebox.sheets import limits, zipped

_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384
# The tags that hold cells and their text. openpyxl is several times slower over each of the others.
_CELL_TAGS = {"row", "c", "v", "f", "is", "si", "t"}


class WorkbookSize:
    """Checks the limits on reading as it is made. Filling loads much more, so it has further limits."""

    def __init__(self, parts: Iterable[bytes]) -> None:
        self._formatting_tags = self._print_area_length = self._merged_cells = 0
        # A workbook stores a repeated string or formula once, but openpyxl copies it to each cell.
        self._shared_lengths: Counter[object] = Counter()
        self._shared_uses: Counter[object] = Counter()
        self._strings = tags = 0
        for at, part in enumerate(parts):
            self._part = at
            limits.TAGS.check(tags := tags + zipped.count_tags(part))
            self._tag, self._attributes, self._cell_type = "", dict[str, str](), ""
            parser = expat.ParserCreate()
            parser.buffer_text = True
            parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
            with suppress(expat.ExpatError):  # a picture, or damage that openpyxl will report
                parser.Parse(part, True)

    def check_can_be_filled(self) -> None:
        limits.MERGED_CELLS.check(self._merged_cells)
        uses = self._shared_uses.items()
        limits.CHARACTERS.check(sum(self._shared_lengths[key] * count for key, count in uses))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        self._tag, self._attributes = tag, attributes
        if tag == "c":
            self._cell_type = attributes.get("t", "")
        elif tag == "si":
            self._strings += 1
        elif tag == "f" and "si" in attributes:
            self._shared_uses[self._part, attributes["si"]] += 1
        elif tag not in _CELL_TAGS:
            self._formatting_tags += 1 + attributes.get("sqref", "").count(" ")  # each range counts
            limits.FORMATTING_TAGS.check(self._formatting_tags)
            if tag in ("mergeCell", "hyperlink", "comment"):
                self._merged_cells += _area(attributes.get("ref", "A1"))
            number_format = attributes.get("formatCode", "")
            limits.NUMBER_FORMAT.check(len(number_format))
            if re.search(r"(\[[^\[\]]*){4}", number_format):
                raise ValueError("a number format with brackets that are never closed")

    def _text(self, text: str) -> None:
        if self._tag == "t" and not self._cell_type:
            self._shared_lengths[self._strings - 1] += len(text)
        elif self._tag == "v" and self._cell_type == "s" and text.strip():
            self._shared_uses[int(text)] += 1
        elif self._tag == "f" and "si" in self._attributes:
            self._shared_lengths[self._part, self._attributes["si"]] += len(text)
        elif self._tag == "definedName" and self._attributes.get("name", "").startswith("_xlnm.Print"):
            self._print_area_length += len(text)
            limits.PRINT_AREAS.check(self._print_area_length)


def _area(reference: str) -> int:
    """Counts the cells in a range such as `A1:C3` or `C:D`."""
    left, top, right, bottom = range_boundaries(reference)
    width = abs((right or _EXCEL_COLUMNS) - (left or 1)) + 1
    return width * (abs((bottom or _EXCEL_ROWS) - (top or 1)) + 1)
