"""Taking in the files that pupils hand in."""

import copy
import gzip
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import permutations
from pathlib import Path

import pytest

from dicebox.classroom import backup, classes, handed_in, roster, sessions, waiting
from dicebox.common.errors import Problem
from dicebox.store import boxes
from dicebox.store.timeline import DAY
from dicebox.sync.pupil_files import HAND_IN, MAX_BYTES, find
from dicebox.sync.unwrapping import BYTES
from shared_rules import records
from tests.formats.freeze import rows_of
from tests.support.pupils_computer import Computer, card_of, read_hand_in, take_in

NOW = int(time.time())


@pytest.fixture
def card(db, laptop):
    laptop.says = NOW - 200 * DAY
    roster.make_class(db, "4A", ["Ann Ash", "Bo Birch", "Cy Cole"])
    laptop.says = None
    return card_of(db)


def turns(db):
    return db.value("SELECT count(*) FROM turns")


def dates(db):
    return [(game.not_before, game.not_after) for game in sessions.select(db)]


def test_a_file_gives_the_same_rows_as_a_cable(db, other, card, tmp_path):
    backup.write(db, tmp_path / "backup")
    backup.restore(other, tmp_path / "backup")
    computer = Computer(2, card).lesson(NOW - 3 * DAY, games=2)
    computer.plug_into(other)
    taken = take_in(db, computer.hand_in())
    assert taken.headline(db) == f"1 hand-in: {computer.turns} new turns in 2 games, by Bo Birch."
    assert rows_of(db, tmp_path) == rows_of(other, tmp_path)
    assert dates(db) == dates(other) == [(NOW - 3 * DAY,) * 2] * 2


def test_files_in_any_order_twice_or_missed_and_a_cloned_profile_lose_and_double_nothing(db, card):
    computer = Computer(1, card).lesson(NOW - 9 * DAY)
    first, shared_turns, clone = computer.hand_in(), computer.turns, copy.deepcopy(computer)
    computer.lesson(NOW - 8 * DAY).hand_in()  # this one never arrives
    clone.number = 2
    files = [first, computer.lesson(NOW - 7 * DAY).hand_in(), clone.lesson(NOW - 6 * DAY).hand_in()]
    for order in permutations(files):
        db.execute("BEGIN")
        assert not any(take_in(db, data).notes for data in order)
        assert take_in(db, *order).headline(db) == "3 hand-ins: no new turns."
        assert turns(db) == computer.turns + clone.turns - shared_turns
        found = [((NOW - game.not_before) // DAY, game.players[0].number) for game in sessions.select(db)]
        assert found == [(9, 1), (8, 1), (7, 1), (6, 2)]
        db.rollback()


def test_a_file_that_comes_in_after_the_next_lesson_leaves_that_lesson_its_date(db, laptop, card):
    computer = Computer(1, card).lesson(NOW - 9 * DAY)
    laptop.says = NOW - 2 * DAY
    take_in(db, computer.hand_in())
    laptop.says = None
    assert not take_in(db, computer.lesson(NOW - 7 * DAY).hand_in()).notes
    assert dates(db) == [(NOW - 9 * DAY,) * 2, (NOW - 7 * DAY,) * 2]


@pytest.mark.parametrize("clock", [5, 978_307_200, NOW + 30 * DAY], ids=["1970", "2001", "next month"])
def test_a_wrong_clocks_games_count_under_the_day_that_they_first_came_in(db, laptop, card, clock):
    computer = Computer(1, card).lesson(clock)
    files = [computer.hand_in(), computer.lesson(clock).hand_in()]
    laptop.says = NOW
    assert "wrong clock" in take_in(db, files[1]).notes[0].sentence()
    laptop.says = NOW + 40 * DAY
    take_in(db, *files)
    assert [not_after for _, not_after in dates(db)] == [NOW, NOW]


def test_games_that_a_full_box_cleared_or_could_not_save_are_not_lost_in_silence(db, card):
    computer = Computer(1, card).lesson()
    lost, computer.first = computer.hand_in(), len(computer.log)
    computer.is_full = True
    said = " ".join(note.sentence() for note in take_in(db, computer.lesson().hand_in()).notes)
    assert 'In "file 1", the oldest games are missing' in said and "NOT SAVING" in said
    take_in(db, lost)
    assert turns(db) == computer.turns


def test_a_file_still_works_after_mail_or_an_editor(db, card):
    data = Computer(1, card).lesson().hand_in()
    changed = [b"\xef\xbb\xbf" + data.replace(b"\n", end) + end for end in (b"\r\n", b"\r", b" \n\n")]
    mailed = b"Dear Miss,\n\n" + data + b"\nThe end.\nSent from my tablet"
    quoted = mailed.replace(b"\n", b"\n> ")
    assert take_in(db, *changed, data.strip(), mailed, quoted).files == 6


def test_no_cut_or_changed_byte_is_taken_for_something_else(card):
    data = Computer(1, card).lesson().hand_in()
    whole = read_hand_in(data)
    for at in range(len(data)):
        for changed in (data[:at], data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]):
            for found in find(HAND_IN, changed):
                assert found.sender in (None, whole.sender())
                with suppress(Problem):
                    assert found.hand_in("It", "") == whole


def test_each_bad_file_gets_its_sentence_and_the_others_go_in(attempt, db, card):
    good = Computer(1, card).lesson().hand_in()
    other = Computer(2, card).lesson().hand_in()
    read = read_hand_in(other)
    newer = records.encode(0, ["S", "9", "who", "knows"])
    bomb = urlsafe_b64encode(gzip.compress(b" " * 2 * MAX_BYTES + b"{}"))
    bad = {
        "cut": (other[:-40], "is cut short: ask Bo Birch (4A) for the file"),
        "damaged": (other[:190] + other[194:], "is damaged"),
        "short-log": (replace(read, log=read.log[:-1]).file(), "is damaged"),
        "no-id": (replace(read, hello={"log": "1"}).file(), "is damaged"),
        "bomb": (b"dicebox-hand-in 1 " + bomb + b" end", "is damaged"),
        "huge": (good + b" " * BYTES.most, "is too big"),
        "newer": (good.replace(b" 2\n", b" 3\n", 1), "was made by a newer version"),
        "newer-log": (replace(read, hello=read.hello | {"log": "2"}).file(), "was made by a newer"),
        "newer-game": (
            replace(read, hello=read.hello | {"end": str(len(newer))}, log=newer).file(),
            "was made by a newer",
        ),
        "card": (card, "is a class card, not a hand-in"),
        "zip": (b"PK\x03\x04 and no more", "is damaged"),
        "photo": (b"\x89PNG\r\n\xff\x00", "has no hand-in in it"),
        "empty": (b"", "is empty"),
    }
    for name, (data, _) in bad.items():
        Path(name).write_bytes(data)
    Path("folder").mkdir()
    Path("good.docx").write_bytes(good)
    is_ok, said = attempt("sync", "--file", *bad, "folder", "--file", "missing", "good.docx")
    for name, (_, sentence) in bad.items():
        assert f'"{name}" {sentence}' in said
    assert '"folder" is a folder' in said and 'Cannot read "missing"' in said
    assert not is_ok and "1 hand-in: " in said and len(sessions.select(db)) == 1


def test_the_command_says_who_has_handed_in_and_who_has_not(dicebox, db, card):
    for number, days_ago in ((1, 0), (3, 7)):
        Path(f"{number}.txt").write_bytes(Computer(number, card).lesson(NOW - days_ago * DAY).hand_in())
    Path("blank").write_bytes(Computer(2, card).hand_in())
    said = dicebox("sync", "--file", "1.txt", "--file", "3.txt", "--file", "blank").splitlines()
    assert said[0].endswith("in 2 games, by Ann Ash, Cy Cole.") and '"blank", there are no games' in said[1]
    assert [line.rpartition(": ")[2] for line in said[2:]] == ["Ann Ash.", "Cy Cole.", "Bo Birch."]
    assert said[-1].startswith("4A, handed in nothing")
    dicebox("sync", "1.txt", fails=True)


def test_pupils_computers_are_not_listed_as_boxes_even_after_a_restore(db, other, card, wired_box, tmp_path):
    wired_box.plug_into(db)
    wired_box.one_turn([2], label="4A")
    wired_box.plug_into(db)
    take_in(db, Computer(1, card).lesson(NOW).hand_in())
    backup.write(db, tmp_path / "backup")
    backup.restore(other, tmp_path / "backup")
    for store in (db, other):
        assert [box.id for box in boxes.known(store)] == [wired_box.id]
        found = handed_in.of_class(store, classes.find(store, "4A"))
        assert [each.number for each in found.by_day[date.fromtimestamp(NOW)]] == [1]
        assert [each.number for each in found.nothing] == [2, 3]


def test_a_game_without_a_card_waits_even_for_a_teacher_with_one_class(db, card):
    take_in(db, Computer(2).lesson().hand_in(), Computer(3, card).lesson().hand_in())
    (batch,) = waiting.batches(db)
    assert [game.players[0].number for game in batch.games] == [2]
