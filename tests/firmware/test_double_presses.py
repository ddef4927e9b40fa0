"""A double press of OK or ROLL decides nothing, and a quick child loses nothing."""

from itertools import cycle
from unittest import mock

import pytest

from dicebox.virtual.box import VirtualBox
from dicebox.virtual.typist import Typist
from tests.support import gallery
from tests.support.campaigns import TORTURE
from tests.support.played_box import PlayedBox
from tests.support.tours.dividing import eight_players_to_9999

# That tour is All-Play's again, and longer than all the others together.
TOURS = [tour for tour in gallery.TOURS.values() if TORTURE or tour is not eight_players_to_9999]


def tap(box, *names, apart_ms):
    """Presses by the box's own clock, so that a press can fall in the middle of a flash write."""
    box.do("taps", names, apart_ms * 1000)


def history(tour, state, micropython):
    """Where the box is at each of the tour's screens, and then its records, less their times."""
    screens, events = [], []

    def read_log(box, *error):
        events.extend(event.split() for event in box.events())
        box.box.close()

    with mock.patch.object(PlayedBox, "__exit__", read_log):
        screens.extend(box.box.where for _, _, box in gallery.visit(tour, state, micropython))
    return screens, [event[:4] + event[6:] if event[0] == "S" else event for event in events]


@pytest.mark.parametrize("tour", TOURS)
def test_a_tour_with_its_presses_doubled_leaves_the_same_records(tour, micropython, tmp_path, monkeypatch):
    single = history(tour, tmp_path / "single", micropython)
    press, gaps_ms = VirtualBox.press, cycle((100, 250, 150, 200, 250))

    def press_twice(box, name):
        if name not in ("OK", "ROLL"):
            return press(box, name)
        tap(box, name, name, apart_ms=next(gaps_ms))
        box.do("skip", 300)  # so that the next press is a new one
        return box.wait(10)

    monkeypatch.setattr(VirtualBox, "press", press_twice)
    assert history(tour, tmp_path / "double", micropython) == single


@pytest.mark.parametrize(("erase_ms", "presses"), [(45, 2), (45, 3), (150, 2), (400, 2)])
def test_a_press_that_waits_behind_a_flash_write_is_still_a_double(new_box, erase_ms, presses):
    """An erase usually takes 45 ms, and at worst 400. It holds up interrupts too."""
    box = new_box(erase_ms=erase_ms)
    box.settings(target=9999)
    box.start("division", [None])
    for apart_ms in (100, 150, 200, 250):
        box.roll(4, 4, 4)
        box.press("OK", "1", "1", "OK", "0")
        tap(box.box, *["OK"] * presses, apart_ms=apart_ms)
        assert box.at == "result"
        box.box.wait(400)
        box.press("OK")


def test_a_double_press_that_wakes_the_display_does_nothing_else(box):
    box.box.do("skip", 301_000)
    box.box.wait(50)
    assert not any(box.box.pixels())
    tap(box.box, "ROLL", "ROLL", apart_ms=200)
    assert (box.at, box.events()) == ("home", [])


def test_a_quick_child_loses_no_digit_arrow_or_ok_between_them(box):
    box.start("division", [None])
    box.roll(4, 5, 4)
    tap(box.box, *"45", "RIGHT", "RIGHT", "BACK", *"11", "OK", "1", "OK", apart_ms=100)
    assert box.events()[-1] == "a 0 45/4 11R1 11"


def test_on_a_keyboard_the_typists_own_ok_is_no_double_but_a_double_space_is(box):
    box.start("division", [None])
    box.roll(2, 5, 6)
    typist = Typist(box.box)
    for key in "254r1":
        typist.type(key)
    tap(box.box, "OK", apart_ms=0)
    assert box.events()[-1] == "a 0 25/6 4R1 4"
    for key in "  ":
        typist.type(key)
    assert box.at == "bonus"
