"""Codes hold only the end of a log, so some games may be missing until a file comes."""

import copy
import time
from random import Random

import pytest

from dicebox.classroom import backup, classes, roster, years
from dicebox.store import gaps, notices
from dicebox.store.connection import transaction
from dicebox.store.database import open_store
from dicebox.store.timeline import DAY
from dicebox.sync.pupil_files import MAX_CODE
from tests.support.campaigns import TORTURE
from tests.support.pupils_computer import Computer, card_of, read_hand_in, take_in

TERM_BEGAN = int(time.time()) - 90 * DAY


@pytest.fixture
def card(db, laptop):
    laptop.says = TERM_BEGAN - DAY
    roster.make_class(db, "4A", ["Ann Ash", "Bo Birch"])
    laptop.says = None
    return card_of(db)


def lessons(computer, count):
    return [computer.lesson(TERM_BEGAN + day * DAY, games=3).page.hand_in() for day in range(count)]


def games_in(db):
    return [time for (time,) in db.tuples("SELECT stamp FROM sessions ORDER BY stamp")]


def asked_for(db):
    return [gap.who for gap in gaps.unfilled(db)]


def test_a_code_has_the_new_games_and_as_many_whole_ones_before_as_fit(card):
    computer = Computer(1, card)
    handed_in = lessons(computer, 5)
    assert read_hand_in(handed_in[0].code.encode()).log == read_hand_in(handed_in[0].file).log
    last = read_hand_in(handed_in[-1].code.encode())
    assert MAX_CODE - 600 < len(handed_in[-1].code) <= MAX_CODE
    assert last.log.startswith(b"%d S " % last.start) and last.log == computer.log[last.start :]
    assert 0 < last.start < int(last.hello["stored"])
    assert computer.lesson(games=15).page.hand_in().code == ""


@pytest.mark.parametrize("length", [MAX_CODE, 255], ids=["after lost ones", "cut"])
def test_she_is_told_whose_file_to_ask_for_until_it_comes(attempt, db, other, card, tmp_path, length):
    last = lessons(Computer(2, card), 5)[-1]
    (tmp_path / "code").write_text(last.code[:length])
    is_ok, said = attempt("sync", "--file", tmp_path / "code")
    assert is_ok == (length == MAX_CODE) and "have not come in: ask Bo Birch (4A) for the file" in said
    backup.write(db, tmp_path / "before")
    backup.restore(other, tmp_path / "before")
    for store in (db, other):
        assert "ask pupil 2 (4A) for the file" in notices.unresolved(store)[0].sentence()

    take_in(other, last.file)
    backup.write(other, tmp_path / "after")
    backup.restore(db, tmp_path / "after")
    backup.restore(other, tmp_path / "before")
    assert not take_in(db, last.code[:length].encode()).refused
    assert notices.unresolved(db) == notices.unresolved(other) == []


def test_she_is_not_asked_again_for_what_she_gave_up_or_for_a_finished_class(db, card):
    computer = Computer(1, card)
    codes = [handed_in.code.encode() for handed_in in lessons(computer, 7)]
    take_in(db, codes[4])
    with transaction(db):
        gaps.give_up(db, computer.id)
    take_in(db, *codes[3:6])
    assert asked_for(db) == []
    take_in(db, codes[6][:255])
    assert asked_for(db) == ["Ann Ash (4A)"]
    years.finish(db, classes.find(db, "4A"))
    assert asked_for(db) == []


@pytest.mark.parametrize("seed", range(100 if TORTURE else 4))
def test_no_order_repeat_cut_or_loss_doubles_a_game_or_hides_a_gap(db, card, tmp_path, seed):
    random, computers = Random(seed), [Computer(1, card)]
    sent, last_files = [], {}  # what is sent has its text, the games that it brings, and those it tells of
    played = {1: []}  # the time at which each game on a computer began
    for day in range(8):
        if seed % 2 and day == seed % 5:  # a profile that the school has copied
            computers.append(copy.deepcopy(computers[0]))
            computers[1].number, played[2] = 2, list(played[1])
            computers[1].rng.seed(seed)
        computer = random.choice(computers)
        games = played[computer.number]
        for hour in range(random.randint(1, 6)):
            games.append(TERM_BEGAN + day * DAY + hour * 3600)
            computer.lesson(games[-1])
        handed_in = computer.page.hand_in()
        last_files[computer.number] = handed_in.file
        text = random.choice([handed_in.code.encode()] * 4 + [handed_in.file]) or handed_in.file
        brings = games[-read_hand_in(text).log.count(b" S ") :]
        for fate in random.choices(["whole", "cut"], [3, 1], k=random.choice([0, 1, 1, 2])):
            cut = text[: random.randrange(100, len(text) - 20)]
            sent.append((text, brings, list(games)) if fate == "whole" else (cut, [], list(games)))
    random.shuffle(sent)

    arrived, told_of = set(), set()
    for text, brings, tells_of in sent:
        take_in(db, text)
        arrived.update(brings)
        told_of.update(tells_of)
        assert games_in(db) == sorted(arrived)
        assert bool(asked_for(db)) == (arrived != told_of)
    backup.write(db, tmp_path / "backup")
    with open_store(tmp_path / "restored") as restored:
        backup.restore(restored, tmp_path / "backup")
        assert asked_for(restored) == asked_for(db)
        take_in(restored, *last_files.values())
        assert games_in(restored) == sorted({time for games in played.values() for time in games})
        assert asked_for(restored) == [] and restored.value("SELECT sum(unreadable) FROM sessions") == 0
