"""Cuts the power at every program and erase in turn, on real MicroPython and littlefs."""

from functools import partial
from itertools import count, pairwise

import pytest

from dicebox import boards
from dicebox.virtual.box import VirtualBox
from dicebox.virtual.demo.habits import Habits
from shared_rules import games, records, settings
from tests.support import logs
from tests.support.campaigns import TORTURE
from tests.support.played_box import MENU_GAMES, on_flash
from tests.support.practising import answer

TEARS = (0, 10, 60, 100) if TORTURE else (60,)  # how much of the last operation is done, in percent
CUTS_A_GAME = {"pico": 1200, "macropad": 100} if TORTURE else {"pico": 10, "macropad": 5}
HOUSE_RULES = {"ones": "no", "rounds": 3, "roller": "players"}


class PowerCut(Exception):
    pass


class CutBox(VirtualBox):
    """A cut stops the pupil."""

    def do(self, *command):
        self.screen_before = self.screen
        if super().do(*command)["state"] == "cut":
            raise PowerCut
        return self.reply


@pytest.fixture
def new_box(new_box):
    return partial(new_box, kind=CutBox)


def cut_everywhere(box, action, check):
    """Does `action` from the same start again and again, each time cut later, and at last whole.

    `check` sees the box after each restart, and whether the screen had changed when the power went.
    """
    image = box.box.state / "flash.img"
    start, cuts = image.read_bytes(), 0
    for operations in count():
        for tear in TEARS:
            image.write_bytes(start)
            box.box.reboot()
            box.box.do("cut_power", operations, tear)
            try:
                action()
            except PowerCut:
                cuts += 1
                shown = box.screen != box.box.screen_before and box.at != "loading"
                box.box.reboot()
                assert box.crash() == ""
                check(shown)
            else:
                box.box.reboot()
                return cuts


def play_on(box, game, seed):
    """From power-on until the box has saved something, or for a quick roll's sake, some more."""
    group = box.group(Habits(slips=0.3, finds_best=0.5), seed)
    if game == "quick":
        return box.press("ROLL", "ROLL")
    if box.at == "home":
        against_box = seed % 2 and games.listing(game).box_plays
        box.start(game, [1] if against_box else [1, 2], "easy" if against_box else "")
    end = box.ask("hello")["end"]
    while box.ask("hello")["end"] == end:
        if box.at == "whose-roll" and seed % 7 == 6:
            box.press("OK", "LEFT", "OK", "RIGHT", "OK")
        else:
            group.step()


@pytest.mark.parametrize(
    ("game", "house_rules", "board"),
    [(game, False, "pico") for game in (*MENU_GAMES, "quick")]
    + [("division", True, "pico"), ("all-play", True, "pico")]
    + [(game, False, "macropad") for game in ((*MENU_GAMES, "quick") if TORTURE else ("division", "quick"))],
)
def test_cuts_during_play(new_box, game, house_rules, board):
    box = new_box(board=boards.load(board))
    box.settings(target=100, deck="2222222222222", **(HOUSE_RULES if house_rules else {}))
    box.plant(logs.as_files(logs.division_log(20)))  # past the size that littlefs keeps inside a folder
    before, cuts = box.log(), 0

    def check(shown):
        log = box.log()
        added = [records.decode(line) for line in log[len(before) :].splitlines(keepends=True)]
        assert log.startswith(before)
        assert None not in added
        assert added or not shown, "it was shown before it was saved"
        assert all(first != second for first, second in pairwise(added) if game != "quick")
        kind, *words = box.events()[-1].split()
        assert ("Carry on?" in box.screen) == (kind not in ("E", "q"))
        if kind == "r" and "Box" not in box.screen and words[1] != "111":
            box.press("OK")
            assert "".join(map(str, box.dice())).startswith(words[1])

    for seed in count():
        cuts += cut_everywhere(box, lambda seed=seed: play_on(box, game, seed), check)
        assert len(box.log()) > len(before)
        before = box.log()
        if cuts >= CUTS_A_GAME[board]:
            break
    print(f"{board}, {game}{' with house rules' * house_rules}: {cuts} cuts, over {seed + 1} saves")


def test_cuts_during_the_very_first_roll(box):
    def check(shown):
        assert len(box.events()) in ((2,) if shown else (0, 2))
        box.roll(2, 5, 6)
        assert box.events()[-1] == "q 0 256 38"

    cuts = cut_everywhere(box, lambda: box.press("ROLL"), check)
    assert cuts
    print(f"first roll: {cuts} cuts")


def test_cuts_while_the_small_file_is_moved(box):
    log = logs.division_log(40)
    small = log.index(b"\n", len(log) - 512) + 1
    box.plant({f"{logs.FOLDER}/0": log[:small], f"{logs.FOLDER}/{small}": log[small:]})

    def check(_):
        saved = box.log()
        assert saved.startswith(log)
        box.press(*["ROLL"] * 25)
        assert box.log().startswith(saved)
        assert len(box.events()) == saved.count(b"\n") - saved.count(b" T ") + 26

    cuts = cut_everywhere(box, lambda: box.press("ROLL"), check)
    assert f"{logs.FOLDER}/{small}" not in on_flash(box.box.state, box.micropython)
    print(f"moving the small file: {cuts} cuts")


def test_cuts_during_a_change_of_settings(box):
    cuts, before = 0, settings.DEFAULTS
    for target in ["150", "400"] * (15 if TORTURE else 1):
        after = before | {"target": target}

        def check(_, either=(before, after)):
            assert box.ask("settings") in either

        cuts += cut_everywhere(box, lambda target=target: box.set("target", target), check)
        assert box.ask("settings") == after
        before = after
    assert cuts
    print(f"settings: {cuts} cuts")


def test_cuts_while_it_is_told_its_classes(box):
    cuts = 0
    for year in range(10 if TORTURE else 2):
        before = box.ask("classes")
        told = [(f"{year}{number:011}", str(number), "4A", range(1, 60)) for number in range(1, 6)]
        seen = []
        cuts += cut_everywhere(
            box, partial(box.hold, *told), lambda _, seen=seen: seen.append(box.ask("classes"))
        )
        assert box.ask("classes") != before
        assert all(each in (before, box.ask("classes")) for each in seen)
    assert cuts
    print(f"classes: {cuts} cuts")


def test_cuts_during_a_sync(box):
    cuts = 0
    for _ in range(30 if TORTURE else 2):
        box.press("ROLL")
        hello, log = box.ask("hello"), box.log()

        def check(_, hello=hello, log=log):
            assert box.ask("hello")["stored"] in (hello["stored"], hello["end"])
            assert box.log() == log

        cuts += cut_everywhere(box, lambda hello=hello: box.ask("stored", hello["id"], hello["end"]), check)
    assert cuts
    print(f"sync: {cuts} cuts")


def test_cuts_while_old_records_are_cleared(new_box):
    box, log = new_box(blocks=logs.blocks_for(3)), logs.filling(3)
    first_file = len(next(iter(logs.as_files(log).values())))
    box.plant(logs.as_files(log, stored=first_file))

    def check(_):
        first = int(box.ask("hello")["first"])
        assert first in (0, first_file)
        assert box.log().startswith(log[first:])
        if box.at == "carry-on":
            box.press("BACK", "RIGHT", "OK")
        box.roll(2, 5, 6)
        assert box.events()[-1] == "q 0 256 38"

    cuts = cut_everywhere(box, lambda: box.press("BACK", "RIGHT", "OK", "ROLL"), check)
    assert cuts
    assert box.ask("hello")["first"] == str(first_file)
    print(f"clearing: {cuts} cuts")


def test_a_quiz_never_finishes_without_setting_the_step(new_box):
    box = new_box()
    box.hold(("aaaaaa000001", "1", "4A", [4]))
    box.give_steps("aaaaaa000001", {4: 5})
    box.start("quiz", [4])
    answer(box, "---")

    def check(shown):
        has_finished = sum(event.startswith("a ") for event in box.events()) == 4
        assert box.steps_of("aaaaaa000001").of("4").step in ((0,) if has_finished else (0, 5))

    assert cut_everywhere(box, lambda: box.press("OK", "OK", "ROLL"), check) > 1
    assert box.steps_of("aaaaaa000001").of("4").step == 0
