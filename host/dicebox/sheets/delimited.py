"""Reads text or CSV, and writes it back with only the chosen cells changed."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from dicebox.common.errors import Problem
from dicebox.sheets import addresses, headings, limits
from dicebox.sheets.decoding import Decoded
from dicebox.sheets.grid import RESAVE, Changes, Grid, tidied


class TextGrid(Grid):
    suffix = ".csv"

    def __init__(self, source: Decoded) -> None:
        if re.search(r"[\x00-\x08]", source.text):
            raise Problem("This file has control characters, so it is not a list of names", RESAVE)
        text = source.text.removeprefix("\ufeff")
        self._byte_order_mark = source.text[: len(source.text) - len(text)]
        lines = list(islice(io.StringIO(text, newline=""), limits.ROWS.most + 1))
        limits.ROWS.check(len(lines))
        hint = re.fullmatch(r'"?sep=([,;\t|])"?\s*', lines[0]) if lines else None  # as Excel understands
        self.separator = hint[1] if hint else _separator(lines)
        self.records: list[str] = []  # each row as it was written
        super().__init__(tidied(self._parse(lines)), source=source)
        if self.separator == "\t" and "\t" not in source.text:  # one column: add others with commas
            self.separator = ","
            self.records = [_as_one_cell(record) for record in self.records]
        if hint:
            self.rows[0] = []

    def _parse(self, lines: list[str]) -> Iterator[list[str]]:
        # Only a quote that is never closed makes the reader go on into the added line.
        reader = csv.reader([*lines, ""], delimiter=self.separator, skipinitialspace=True)
        done = 0
        try:
            while done < len(lines):
                row = next(reader)
                record = "".join(lines[done : reader.line_num])
                if reader.line_num > len(lines):
                    raise csv.Error
                if reader.line_num > done + 1:  # a line break in a cell, or stray quotes swallowing rows
                    list(csv.reader([record], reader.dialect, strict=True))
                self.records.append(record)
                done = reader.line_num
                yield row
        except csv.Error:
            raise Problem(
                f'Line {done + 1} has a quotation mark (") that is never closed, or is far too long',
                "mend it and try again",
            ) from None

    def _decimal_mark(self) -> str:
        """The mark that the file's own numbers use. If it has none, semicolons imply a decimal comma."""
        number = re.compile(r"(?:^|[\[:] ?)-?[0-9]{1,4}([.,])[0-9]{1,2}(?:$|[\] %>])")
        marks = Counter(found[1] for row in self.rows for cell in row if (found := number.search(cell)))
        if marks:
            return marks.most_common(1)[0][0]
        return "," if self.separator == ";" else "."

    def changed(self, changes: Changes) -> bytes:
        records = list(self.records)
        point = self._decimal_mark()
        separator = re.escape(self.separator)
        cell = re.compile(rf'{separator}((?: *"[^"]*(?:""[^"]*)*")?[^{separator}]*)')
        for (row, column), value in changes.items():
            body = records[row].rstrip("\r\n")
            cells = cell.findall(self.separator + body)
            cells += [""] * (column + 1 - len(cells))
            text = str(value).replace(".", point) if isinstance(value, Decimal) else value
            cells[column] = _written(text, self.separator)
            records[row] = self.separator.join(cells) + records[row][len(body) :]
        encoding = self.source.encoding or "utf-8"
        if self.source.text.isascii() and not encoding.startswith("utf"):
            encoding = "utf-8"  # the old cells keep their bytes, and the new title can be in any alphabet
        try:
            return (self._byte_order_mark + "".join(records)).encode(encoding)
        except UnicodeError:
            raise Problem("The file's encoding cannot hold that title", "use plain letters in it") from None


def _separator(lines: list[str]) -> str:
    """Picks the separator that reveals a header, or else splits most rows, or else a tab for one column."""
    sample = [line[:5000] for line in islice(filter(str.strip, lines), 2 * headings.DEEPEST)]
    # As in `Lee, Sam` or `Lee, Sam, Jr.`, and unlike any program's CSV.
    commas_are_in_names = not any(
        re.search(r'^"|,(?! +[^\W\d])|@', addresses.ADDRESS.sub("", line)) for line in sample
    )

    def merit(separator: str) -> tuple[int, int]:
        rows = [_cells(line, separator) for line in sample]
        split = [row for row in rows if len(row) > 1]
        header = max(map(headings.score, split), default=0)
        if not header and (2 * len(split) < len(rows) or (separator == "," and commas_are_in_names)):
            return 0, 0
        return header, len(split)

    return max("\t;|,", key=merit)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _written(cell: str, separator: str) -> str:
    csv.writer(line := io.StringIO(), delimiter=separator).writerow([cell] if cell else [])
    return line.getvalue().removesuffix("\r\n")


def _as_one_cell(record: str) -> str:
    """Quotes a line such as `Lee, Sam`, so that it stays one cell in a CSV."""
    body = record.rstrip("\r\n")
    if "," not in body:
        return record
    return _written(_cells(body, "\t")[0], ",") + record[len(body) :]
