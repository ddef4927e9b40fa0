"""Measures an .xlsx in one quick pass, so that openpyxl is never given one that would take it minutes."""

import re
from collections.abc import Iterable
from contextlib import suppress
from xml.parsers import expat

from dicebox.sheets import limits, zipped

# The tags that hold cells and their text. openpyxl is several times slower over each of the others.
_CELL_TAGS = {"row", "c", "v", "f", "is", "si", "t"}


def check(parts: Iterable[bytes]) -> None:
    tags = formatting_tags = print_area_length = 0
    is_print_area = False

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal formatting_tags, is_print_area
        is_print_area = attributes.get("name", "").startswith("_xlnm.Print")
        if name.rpartition(":")[2] not in _CELL_TAGS:
            formatting_tags += 1 + attributes.get("sqref", "").count(" ")  # each range counts
            limits.FORMATTING_TAGS.check(formatting_tags)
            number_format = attributes.get("formatCode", "")
            limits.NUMBER_FORMAT.check(len(number_format))
            if re.search(r"(\[[^\[\]]*){4}", number_format):
                raise ValueError("a number format with brackets that are never closed")

    def text(text: str) -> None:
        nonlocal print_area_length
        if is_print_area:
            limits.PRINT_AREAS.check(print_area_length := print_area_length + len(text))

    for part in parts:
        limits.TAGS.check(tags := tags + zipped.count_tags(part))
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        with suppress(expat.ExpatError):  # a picture, or damage that openpyxl will report
            parser.Parse(part, True)
