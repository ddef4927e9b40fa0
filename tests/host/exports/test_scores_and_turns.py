"""Exporting scores and turns as CSV, JSON and Excel files."""

import csv
import json
from datetime import datetime
from itertools import repeat
from pathlib import Path

import openpyxl
import pytest

from dicebox import exports
from dicebox.classroom import roster
from dicebox.classroom.selection import EVERYTHING
from dicebox.common.errors import Problem
from dicebox.common.files import replacing
from dicebox.exports import rows, workbook
from dicebox.exports.rows import ExportSheet
from dicebox.store.database import open_store
from tests.support.project import ROOT
from tests.support.school import DAY, FIRST_DAY, Box
from tests.support.teacher import correct


@pytest.fixture
def played(db):
    """Three sessions: before the first sync, between two, and at a known time."""
    roster.make_class(db, "4A", ["Sam Lee", "Sam Lee", "=1+1", 'Zoë "<b>", & co;=2'])
    box = Box()
    first = box.start("division", [1, 2])
    box.turn("256", "56/2", "28")
    box.turn("256", "25/6", "4", "25/6")
    box.sync(db, FIRST_DAY)
    box.start("damult", [3, 4, "g"])
    box.write(["a", "0", "2+5x6", "42", "99"])
    box.start("quick", ["g"], FIRST_DAY + DAY, class_=2)
    box.write(box.game.roll_event((2, 5, 6)))
    box.sync(db, FIRST_DAY + 7 * DAY)
    return first


def read(name, *columns):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return [[row[column] for column in columns] for row in csv.DictReader(file)]


def test_scores(dicebox, played):
    assert "Saved 6 scores" in dicebox("export", "s.csv")
    assert Path("s.csv").read_bytes().startswith(b"\xef\xbb\xbfsession,player,game,")
    assert read("s.csv", "player", "game", "total", "score_differs") == [
        ["Sam Lee (1)", "division", "38", "0"],
        ["Sam Lee (2)", "division", "4", "0"],
        ["Guest 1", "quick", "0", "0"],
        ["'=1+1", "damult", "99", "1"],
        ['Zoë "<b>", & co;\'=2', "damult", "0", "0"],
        ["Guest 1", "damult", "0", "0"],
    ]


def test_turns(dicebox, played):
    dicebox("export", "t.csv", "--turns")
    columns = (
        "dice",
        "move",
        "dividend",
        "divisor",
        "first_try",
        "mistake",
        "answer",
        "points",
        "best_points",
    )
    assert read("t.csv", *columns)[:3] == [
        ["2 5 6", "56÷2", "56", "2", "28", "", "28", "38", "38"],
        ["2 5 6", "25÷6", "25", "6", "4", "remainder-left-out", "0 25/6", "4", "38"],
        ["2 5 6", "", "", "", "", "", "", "0", "38"],
    ]


def test_dates_say_what_is_known(dicebox, played):
    dicebox("export", "t.csv", "--turns")
    assert read("t.csv", "date", "date_is", "not_before", "not_after")[1:] == [
        ["2025-09-01", "before the first sync", "", "2025-09-01 10:00:00"],
        ["2025-09-02", "exact", "2025-09-02 10:00:00", "2025-09-02 10:00:00"],
        ["2025-09-08", "between two syncs", "2025-09-01 10:00:00", "2025-09-08 10:00:00"],
    ]


def test_json_has_plain_typed_values(db, played):
    db.execute("UPDATE boxes SET simulated = 1")
    row = json.loads(exports.to_bytes(db, ".json"))[3]
    assert (row["player"], row["total"], row["date"], row["simulated"]) == ("=1+1", 99, "2025-09-08", 1)
    assert datetime.fromisoformat(row["not_before"]).timestamp() == FIRST_DAY


def test_the_workbook_has_typed_cells_and_no_formulas(dicebox, played):
    dicebox("export", "all.XLSX")
    book = openpyxl.load_workbook("all.XLSX")
    assert [(sheet.title, sheet.max_row, sheet.freeze_panes) for sheet in book] == [
        ("Scores", 7, "A2"),
        ("Turns", 5, "A2"),
        ("Pupils", 5, "A2"),
    ]
    header, *values = book["Scores"].values
    row = dict(zip(header, values[3], strict=True))
    assert (row["player"], row["total"], row["date"]) == ("=1+1", 99, datetime(2025, 9, 8))
    assert values[4][1] == 'Zoë "<b>", & co;=2'
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    header, *values = book["Pupils"].values
    assert [row[header.index("accuracy")] for row in values] == [100, 0, None, None]


@pytest.mark.parametrize(
    ("options", "games"),
    [
        (["--class", "4A"], {"division", "damult"}),
        (["--game", "quick"], {"quick"}),
        (["--from", "2025-09-02", "--to", "2025-09-02"], {"quick"}),
    ],
)
def test_filters(dicebox, played, options, games):
    dicebox("export", "s.csv", *options)
    assert {game for (game,) in read("s.csv", "game")} == games


def test_a_player_who_is_left_out_is_not_exported(db, played):
    correct(db, "leave_out", played, seat=1)
    assert [exports.write(db, Path("s.csv"), turns) for turns in (False, True)] == [5, 3]


def test_a_long_export_keeps_its_order_and_lets_a_sync_in(db):
    box = Box()
    keys = []
    for _ in range(450):
        keys.append(box.start("division", [1]))
        box.turn("256", "56/2", "28")
    box.sync(db)
    made = iter(rows.scores(db, EVERYTHING).rows)
    first = next(made)
    with open_store(db.home) as other:
        box.turn("256", "56/2", "28")
        box.sync(other)
    assert [row[0] for row in (first, *made)] == keys


def test_an_empty_store_gives_only_a_header_and_says_so(dicebox):
    for name in ("s.csv", "s.json", "s.xlsx"):
        assert "no games yet" in dicebox("export", name)
    assert len(Path("s.csv").read_bytes().splitlines()) == 1
    assert json.loads(Path("s.json").read_bytes()) == []
    assert openpyxl.load_workbook("s.xlsx")["Scores"].max_row == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["s.pdf"], ".xlsx"),
        (["missing/s.csv"], "Cannot write"),
        (["s.csv", "--from", "01/02/2025"], "year-month-day"),
        (["s.csv", "--from", "2025-09-02", "--to", "2025-09-01"], "swap them"),
        (
            ["s.csv", "--game", "chess"],
            "choose from all-play, card-deal, card-dice, damult, division, practice, quick",
        ),
    ],
)
def test_bad_requests(dicebox, arguments, cause):
    assert cause in dicebox("export", *arguments, fails=True)


def test_a_failure_part_way_leaves_the_old_file(db):
    Path("s.xlsx").write_bytes(b"old")
    too_many = ExportSheet("Scores", ["n"], repeat((), workbook.MAX_ROWS + 1))
    with (
        pytest.raises(Problem, match="more rows than Excel"),
        replacing(Path("s.xlsx"), db.home) as draft,
        draft.open("wb") as file,
    ):
        workbook.write(file, [too_many])
    assert Path("s.xlsx").read_bytes() == b"old"
    assert sorted(path.name for path in Path().iterdir()) == ["home", "s.xlsx"]


def test_the_manual_names_every_column(db):
    manual = (ROOT / "docs/developers/files.md").read_text(encoding="utf-8")
    exports.write(db, Path("s.xlsx"))
    columns = {cell.value for sheet in openpyxl.load_workbook("s.xlsx") for cell in sheet[1]}
    assert [column for column in columns if f"`{column}`" not in manual] == []
