"""Runs a test on each release's frozen sample, and compares the results with those of that release."""

import json
from pathlib import Path

import pytest

from tests.formats.freeze import rows_of, thaw

HERE = Path(__file__).parent
each_version = pytest.mark.parametrize("frozen", sorted(HERE.glob("v*")), ids=lambda path: path.name)


def assert_as_frozen(db, frozen, part, tmp_path):
    """Later versions may add columns."""
    expected, found = (
        json.loads(thaw(frozen, "expected.json", tmp_path).read_bytes())[part],
        rows_of(db, tmp_path),
    )
    for name, rows in expected.items():
        assert len(rows) > 5
        assert [{key: now[key] for key in then} for now, then in zip(found[name], rows, strict=True)] == rows
