"""The limits on a list or gradebook, which keep any file quick to read or to refuse."""

from typing import NamedTuple

from dicebox.common.errors import Problem

_SAVE_LESS = "save just the class in a file of its own"
_SAVE_AS_CSV = "save the sheet as CSV, and use that"


class Limit(NamedTuple):
    most: int
    cause: str  # with {} where the limit goes
    cure: str = _SAVE_LESS

    def check(self, count: int) -> None:
        if count > self.most:
            raise Problem(self.cause.format(f"{self.most:,}"), self.cure)


BYTES = Limit(5_000_000, "This file is too large (the limit is 5 MB, once unpacked)")
PUPILS = Limit(5_000, "This list has too many pupils (the limit is {} pupils)", "use one class at a time")
ROWS = Limit(20_000, "This table has too many rows (the limit is {}, empty ones included)")
COLUMNS = Limit(2_000, "This table has too many columns (the limit is {})")
CELLS = Limit(1_000_000, "This table has too many cells (the limit is {}, empty ones included)")
CHARACTERS = Limit(5_000_000, "This table holds too much text (the limit is {} characters)")
TAGS = Limit(300_000, "This file has too many XML or HTML tags (the limit is {})", _SAVE_AS_CSV)
TAG_LENGTH = Limit(
    500_000, "This web page has a tag that is too long (the limit is {} characters)", _SAVE_AS_CSV
)
ATTRIBUTES = Limit(
    600_000, "This web page has too many attributes or entities (the limit is {})", _SAVE_AS_CSV
)
ZIP_PARTS = Limit(2_000, "This spreadsheet has too many parts inside it (the limit is {})", _SAVE_AS_CSV)
FORMATTING_TAGS = Limit(
    50_000, "This workbook has too many styles, names or drawings (the limit is {} XML tags)", _SAVE_AS_CSV
)
NUMBER_FORMAT = Limit(
    255, "This workbook has too long a number format (the limit is {} characters)", _SAVE_AS_CSV
)
PRINT_AREAS = Limit(
    5_000, "This workbook's print areas are too long (the limit is {} characters)", _SAVE_AS_CSV
)
REREADS = Limit(
    4, "This workbook uses the same sheet or drawing too often (the limit is {} times its size)", _SAVE_AS_CSV
)
