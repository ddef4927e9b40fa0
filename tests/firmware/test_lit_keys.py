"""On a MacroPad, the keys that are lit are those that do something."""

from random import Random

import pytest

from dicebox.virtual.demo.hands import ENTRIES
from tests.support.boards import MACROPAD
from tests.support.campaigns import TORTURE
from tests.support.played_box import MENU_GAMES

KEYS = MACROPAD.description["lights"]["keys"]


def state(box):
    return box.screen, box.box.where, box.measure()["flash"]["operations"]


def check(box, key, is_lit):
    before = state(box)
    box.press(key)
    acted = state(box) != before and not (box.at == "illegal" and key.isdigit())
    # Typing the number that is already highlighted changes nothing that can be seen.
    assert acted == is_lit or (is_lit and key == before[1].picked), f"{key} on:\n{before[0]}"


@pytest.mark.parametrize(
    ("game", "options"),
    [(game, {}) for game in MENU_GAMES]
    + [("all-play", {"dice": "4d10", "form": "choose"}), ("division", {"roller": "players"})],
)
def test_a_key_acts_if_and_only_if_it_is_lit(new_box, game, options):
    box, random, tried = new_box(board=MACROPAD), Random(1), set()
    box.settings(target=9999, **options)
    box.start(game, [1, 2], compared=bool(options))
    group = box.group()
    for _ in range(1000 if TORTURE else 50):
        if box.at == "home":
            break
        lit = box.measure()["lit_keys"]
        untried = [key for key in KEYS if (box.at, key.isdigit() or key, key in lit) not in tried]
        if untried:
            key = random.choice(untried)
            tried.add((box.at, key.isdigit() or key, key in lit))
            check(box, key, key in lit)
        elif box.at == "place" or (box.at in ENTRIES and box.box.where.picked[0].isdigit()):
            box.press("OK")
        else:
            group.step()
    assert len({screen for screen, _, _ in tried}) >= 5


def test_only_the_digits_that_can_come_next_are_lit(new_box):
    box = new_box(board=MACROPAD)

    def lit():
        return " ".join(sorted(box.measure()["lit_keys"]))

    assert lit() == "OK"
    box.settings(dice="3d10", ones="no")
    box.start("division", [None])
    assert lit() == "BACK"
    box.roll(0, 1, 6)
    assert lit() == "1 BACK OK"  # 10÷6 is the only move
    box.press("1")
    assert lit() == "0 BACK OK"
    box.press("0")
    assert lit() == "0 1 2 3 4 5 6 7 8 9 BACK"
    box.press("1", "OK", "1", "1")
    assert lit() == "BACK OK"
