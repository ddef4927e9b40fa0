"""Reads recorded movements from a CSV, for the simulated accelerometer."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from dicebox.common.errors import Problem
from dicebox.sheets.decoding import decode
from dicebox.virtual.sim.movements import AT_REST

Sample = tuple[int, ...]  # as COLUMNS
COLUMNS = ("t_ms", "x_mg", "y_mg", "z_mg")
_LONGEST_MS = 3600 * 1000
_STILL_MS = 700  # longer than the box needs between two shakes


class Recording(NamedTuple):
    label: str
    samples: list[Sample]

    def from_rest(self) -> list[Sample]:
        """Adds a still period at each end, so that the jump from lying flat is not taken for a shake."""
        began = self.samples[0][0] - _STILL_MS
        moved = [(t_ms - began, *milli_g) for t_ms, *milli_g in self.samples]
        ends = moved[-1][0] + _STILL_MS
        return [(0, *moved[0][1:]), *moved, (ends, *AT_REST), (ends + _STILL_MS, *AT_REST)]


def read(path: Path) -> list[Recording]:
    """Columns called `label` and `recording`, if there are any, divide a file into several."""
    try:
        text = decode(path.read_bytes()).text
    except (OSError, ValueError) as error:
        raise Problem(f"Cannot read {path}", "check the file's name and folder") from error
    rows = csv.DictReader(io.StringIO(text.strip(), newline=""), delimiter=max(",;\t", key=text.count))
    found: dict[tuple[str, str], list[Sample]] = {}
    try:
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
        if missing := [name for name in COLUMNS if name not in rows.fieldnames]:
            raise Problem(f"{path} has no column {missing[0]}", f"head its columns {', '.join(COLUMNS)}")
        for row in rows:
            cells = [(row[name] or "").strip().replace(",", ".") for name in COLUMNS]
            if not any(cells):
                continue
            sample = tuple(round(float(cell)) for cell in cells)
            samples = found.setdefault((row.get("label") or "", row.get("recording") or ""), [])
            if samples and not samples[-1][0] <= sample[0] <= samples[0][0] + _LONGEST_MS:
                cure = "t_ms must count up, for an hour at most"
                raise Problem(f"The time jumps on line {rows.line_num} of {path}", cure)
            samples.append(sample)
    except (ValueError, OverflowError, csv.Error):
        raise Problem(
            f"Line {rows.line_num} of {path} is not four numbers", "mend it and try again"
        ) from None
    if not found:
        raise Problem(f"{path} has no readings", "give it a line for each")
    return [Recording(label.strip(), samples) for (label, _), samples in found.items()]
