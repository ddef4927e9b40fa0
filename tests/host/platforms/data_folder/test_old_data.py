"""A folder, a data file or a backup from any release opens whole. What is brought in is not changed."""

import lzma

import pytest

from dicebox.common.errors import Problem
from dicebox.store import database
from tests.formats.freeze import thaw
from tests.formats.samples import assert_as_frozen, each_version
from tests.support.data_folders import contents, saves_in
from tests.support.project import ROOT

FROZEN = ROOT / "tests/formats/data_folder"


def test_a_frozen_folder_opens_and_its_last_two_saves_are_merged(new_tab, folder):
    """Two computers made save 4. Save 5 was cut short, and left the browser's draft."""
    folder.mkdir()
    for path in (FROZEN / "1").iterdir():
        (folder / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    tab = new_tab().open(folder)
    assert tab.classes() == ["4A", "5B", "6C"]
    assert "Added 1 class" in tab.news[0] and "cut short" in tab.news[1]


@each_version
def test_a_file_from_any_release_is_brought_in(frozen, new_tab, folder, tmp_path):
    old = thaw(frozen, database.FILE_NAME, folder)
    before = old.read_bytes()
    new_tab().open(folder, bring=old)
    with new_tab().open(folder).store() as db:
        assert_as_frozen(db, frozen, "from_database", tmp_path)
    assert old.read_bytes() == before


def test_a_wrong_file_is_refused_and_nothing_is_made(tab, folder, tmp_path):
    ours, wrong = saves_in(folder)[0].read_bytes(), tmp_path / "wrong"
    for content, words in (
        (b"", "is empty"),
        (b"my notes " * 100, "is not from Dice Box"),
        (ours[:5000], "is damaged"),
        (ours[:60] + (99).to_bytes(4, "big") + ours[64:], "was saved by a newer"),
    ):
        wrong.write_bytes(content)
        with pytest.raises(Problem, match=f"wrong {words}"):
            tab.open(tmp_path / "new", bring=wrong)
        assert (contents(tmp_path / "new"), tab.classes(), tab.data.state.folder) == ({}, ["4A"], folder.name)
