"""The box's log: resuming after a power cut, filling up, and clearing synced records."""

import re
import shutil
import subprocess
from itertools import pairwise

import pytest

from box import journal
from dicebox.common import paths
from dicebox.store.logs import BYTES_PER_TURN
from shared_rules import records
from shared_rules.box_names import box_name
from tests.support import logs
from tests.support.boards import MACROPAD
from tests.support.played_box import on_flash


def test_after_a_power_cut_the_same_game_is_offered_on_the_same_roll(box):
    box.start("division", [3, 7])
    box.roll(1, 2, 3)
    box.play("32/1", "32")
    box.press("OK")
    box.roll(2, 5, 6)
    before = box.screen
    box.box.reboot()
    assert "Carry on?\nClass 1\nPupil 3, Pupil 7" in box.screen
    box.press("OK")
    assert box.screen == before


def test_a_power_cut_buys_no_extra_try(box):
    box.start("division", [3])
    box.roll(1, 2, 3)
    box.play("32/1", "30")
    box.box.reboot()
    box.press("OK", "OK")
    box.enter("31")
    assert box.events()[-1] == "a 0 32/1 31 0"


def test_another_programs_logs_in_the_data_folder_are_left_alone(box, micropython):
    theirs = {"data/log.csv": b"21.5\n", "data/logs/monday": b"x", "data/log2-old.txt": b"y"}
    box.plant(theirs)
    box.roll(2, 5, 6)
    box.box.reboot()
    assert box.events()[-1] == "q 0 256 38"
    assert theirs.items() <= on_flash(box.box.state, micropython).items()


def test_restarts_and_games_never_played_write_nothing(box):
    box.press("ROLL", "BACK")
    before = (box.box.state / "flash.img").read_bytes()
    for _ in range(5):
        box.box.reboot()
        box.start("division", [1, 2])
    assert (box.box.state / "flash.img").read_bytes() == before


@pytest.mark.parametrize("erase_ms", [45, 400])
def test_slow_erases_neither_double_nor_lose_a_roll(new_box, erase_ms):
    box, shown = new_box(erase_ms=erase_ms), []
    for roll in range(50):
        box.press("ROLL") if roll % 5 else box.box.shake()
        shown.append("".join(map(str, box.dice())))
    assert box.measure()["flash"]["erases"] >= 5
    assert [event.split()[2] for event in box.events()[1:]] == shown


def test_a_pico_holds_10000_unsynced_turns_with_room_left_to_install(box, micropython):
    log = logs.division_log(10_000)
    assert len(log) < 10_000 * BYTES_PER_TURN
    box.plant(logs.as_files(log))
    box.press("ROLL")
    assert "NOT SAVING" not in box.screen
    assert int(box.ask("status")["room"]) > 0


@pytest.fixture
def full_box(new_box):
    box = new_box(blocks=logs.blocks_for(3))
    box.plant(logs.as_files(logs.filling(3)))
    box.press("BACK", "RIGHT", "OK")  # the log stops in the middle of a game
    return box


def test_a_full_box_plays_says_so_clears_nothing_and_has_room_to_install(full_box, micropython):
    before = full_box.log()
    full_box.roll(2, 5, 6)
    assert "NOT SAVING" in full_box.screen
    assert full_box.dice() == (2, 5, 6)
    assert full_box.ask("status")["full"] == "1"
    assert full_box.log() == before
    on_flash(full_box.box.state, micropython, {"second-copy": bytes(journal.INSTALL_ROOM)})


def test_only_what_is_stored_is_cleared_oldest_first_and_only_when_needed(full_box):
    before, hello = full_box.log(), full_box.ask("hello")
    second_file = len(next(iter(logs.as_files(before).values())))
    full_box.ask("stored", hello["id"], second_file - 1)
    full_box.press("ROLL")
    assert "NOT SAVING" in full_box.screen
    full_box.ask("stored", hello["id"], hello["end"])
    assert full_box.log() == before
    full_box.press("ROLL")
    assert "NOT SAVING" not in full_box.screen
    assert full_box.log().startswith(before[second_file:])
    assert full_box.ask("hello")["first"] == str(second_file)


def test_a_box_played_until_it_is_full_has_all_the_room_that_it_promised(new_box, micropython):
    box = new_box(blocks=logs.blocks_for(2))
    box.plant(logs.as_files(logs.filling(2)[:-2000].rpartition(b"\n")[0] + b"\n"))
    if box.at == "carry-on":
        box.press("BACK", "RIGHT", "OK")
    promised = int(box.ask("hello")["end"]) + int(box.ask("status")["room"])
    while "NOT SAVING" not in box.screen:
        box.press("ROLL")
    assert promised <= len(box.log()) < promised + 100
    assert all(map(records.decode, box.log().splitlines(keepends=True)))
    assert len([data for data in on_flash(box.box.state, micropython).values() if data]) == 2


def make_room(box):
    hello = box.ask("hello")
    box.ask("stored", hello["id"], hello["end"])
    return int(hello["end"])


@pytest.mark.parametrize("presses", [["ROLL"], ["ROLL", "OK"], ["ROLL", "BACK"], ["ROLL", "BACK", "OK"]])
def test_a_full_box_recovers_as_soon_as_it_is_synced(full_box, presses):
    full_box.press(*presses)
    at = full_box.at
    assert "NOT SAVING" in full_box.screen
    make_room(full_box)
    assert full_box.at == at
    assert "NOT SAVING" not in full_box.screen and "teacher" not in full_box.screen


def test_a_game_on_a_full_box_is_saved_whole_once_there_is_room(full_box):
    full_box.start("division", [1])
    for _ in range(4):
        full_box.roll(1, 2, 3)
        full_box.play("32/1", "32")
        full_box.press("OK")
    assert "NOT SAVING" in full_box.screen
    end = make_room(full_box)
    assert "NOT SAVING" not in full_box.screen and full_box.at == "turn"
    full_box.roll(2, 5, 6)
    assert full_box.events()[-9:] == ["r 0 123", "a 0 32/1 32 42"] * 4 + ["r 0 256"]
    assert full_box.log().splitlines()[-11].startswith(b"%d S 2 division" % end)


def test_a_game_that_missed_a_record_saves_no_later_ones(full_box):
    full_box.settings(target=9999, divides="off")
    full_box.start("damult", [1])
    full_box.press(*["ROLL", "OK", "OK"] * 130)
    end = make_room(full_box)
    full_box.press("ROLL")
    assert "NOT SAVING" in full_box.screen
    assert full_box.ask("hello")["end"] == str(end)


def test_a_new_id_is_never_a_number_to_a_spreadsheet_and_is_the_name_on_the_screen(new_box):
    for box in (new_box() for _ in range(10)):
        shown, box_id = box.screen, box.ask("hello")["id"]
        assert re.fullmatch("[a-f][0-9a-f]{11}", box_id) and box_name(box_id) in shown


def test_a_copy_takes_a_new_id_with_its_first_game_and_keeps_it(box, new_box, tmp_path):
    box.start("division", [1])
    box.roll(2, 5, 6)
    old = box.ask("hello")["id"]
    copy = new_box(shutil.copytree(box.box.state, tmp_path / "copy"))
    copy.press("BACK", "RIGHT", "OK")
    inherited = copy.ask("hello")
    assert inherited["id"] == old
    for _ in range(2):
        for played in (box, copy):
            played.box.reboot()
            played.press("ROLL")
    hello = copy.ask("hello")
    assert box.ask("hello")["id"] == old != hello["id"]
    assert (hello["first"], hello["oldest"]) == (inherited["end"], "0")
    assert hello["ids"] == f"{old}@0,{hello['id']}@{inherited['end']}"


def test_a_game_resumes_across_two_files_and_a_damaged_record(box):
    log = logs.filling(1)
    last_turn = log.rindex(b" a ")
    box.plant(logs.as_files(log[:last_turn] + b"?" + log[last_turn + 1 :]))
    box.press("OK")
    group = box.group()
    while box.at != "move" or int(box.ask("hello")["end"]) == len(log):
        group.step()
    before = box.screen.splitlines()[:2]  # whose turn, and the dice
    box.box.reboot()
    box.press("OK")
    assert box.screen.splitlines()[:2] == before


def test_start_up_does_not_read_the_log_even_if_it_is_one_long_game(box):
    log = logs.division_log(10_000, players=6, target=9999)
    box.plant(logs.as_files(log[: log.rindex(b"\n", 0, -200) + 1]))
    assert "Carry on?" in box.screen
    assert box.measure()["flash"]["bytes_read"] < len(log) // 5


def test_a_long_game_shows_its_progress_as_it_resumes(box):
    log = logs.division_log(300, players=6, target=9999)
    box.plant(logs.as_files(log[: log.index(b"\n", 10_000) + 1]))
    box.box.do("switch", "OK", True)
    bars = []
    while box.at in ("carry-on", "loading"):
        if box.at == "loading":
            bars.append(sum(column >> 6 & 1 for column in box.box.pixels()[6 * 128 : 7 * 128]))
        box.box.wait(1)
    assert bars == sorted(bars) and len(set(bars)) >= 6 and 90 <= bars[-1] <= 102


def test_saving_asks_for_no_large_piece_of_the_heap(micropython, tmp_path):
    """A Pico's may have none, and MicroPython's `read` sets aside all that it is asked for."""
    script = (
        "import os; from micropython import mem_peak; from box.journal import Journal\n"
        "journal = Journal(os.urandom, b'chip')\n"
        "for _ in range(50): assert journal.append(0, bytes(30)); print(mem_peak())"
    )
    path = {"MICROPYPATH": f"{paths.FIRMWARE}:{paths.SHARED_RULES.parent}"}
    said = subprocess.check_output([micropython, "-c", script], cwd=tmp_path, env=path)
    peaks = list(map(int, said.split()))
    assert len(peaks) == 50 and max(after - before for before, after in pairwise(peaks)) < 8000


@pytest.mark.parametrize("past_a_picos_file", [-500, 5000])
def test_a_macropad_carries_on_a_log_of_pico_sized_files_with_a_larger_one(
    new_box, micropython, past_a_picos_file
):
    box = new_box(board=MACROPAD)
    log = logs.division_log(2000)
    log = log[: log.rindex(b"\n", 0, 2 * journal.FILE_FULL + past_a_picos_file) + 1]
    planted = logs.as_files(log)
    box.plant(planted)
    if box.at == "carry-on":
        box.press("BACK", "RIGHT", "OK")
    box.press(*["ROLL"] * 50)
    assert box.log().startswith(log)
    assert [event[0] for event in box.events()[-51:]] == ["S"] + ["q"] * 50
    files = on_flash(box.box.state, micropython)
    *full, last = planted
    assert all(files[name] == planted[name] for name in full)
    assert len(box.log()) - len(log) - (len(files[last]) - len(planted[last])) <= 512  # in the small file
