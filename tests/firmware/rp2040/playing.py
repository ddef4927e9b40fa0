"""Simulated pupils at the emulated box, and the most heap that their game takes."""

from random import Random
from unittest import mock

from dicebox.virtual.demo.habits import Habits
from dicebox.virtual.demo.hands import Hands
from dicebox.virtual.demo.players import Group
from tests.support.played_box import MENU_GAMES

SPARE_PIN = 25  # neither board's description has it
SHORT_FOUR_DICE_GAME = ("dice=4d6", "ending=at-once", "target=50")

# An edge on the spare pin takes a sample, in the middle of whatever the firmware is doing.
WATCH_HEAP = f"""
import gc, machine
gc.collect()
at_start = least = gc.mem_free()
def sample(pin):
    global least
    gc.collect()
    least = min(least, gc.mem_free())
machine.Pin({SPARE_PIN}, machine.Pin.IN, machine.Pin.PULL_UP).irq(sample, machine.Pin.IRQ_FALLING)
import main
"""


def group_at(box):
    """The pupils type their answers if the board has a button for each digit."""
    return Group(
        Hands(box, keypad="0" in box.board.parts["buttons"]),
        {},
        Random(1),
        others=Habits(slips=0.2, finds_best=0.5),
    )


def play(box, game, players, each_step=lambda: None):
    group = group_at(box)
    group.hands.start(game, players)
    while box.where.id != "end":
        each_step()
        group.step()


def go_everywhere(box):
    """Opens every game, which leaves the least heap, as MicroPython never frees a module's names."""
    hands = Hands(box)
    hands.press("ROLL", "BACK")
    hands.set("sound", "on")
    for game in MENU_GAMES:
        hands.start(game, [None, None])
        hands.press("BACK", "RIGHT", "OK")


def peak_heap(box, game, players, settings, each_step):
    """The bytes that are free before the firmware starts, and the most of them that it holds."""
    emulator = box.emulator
    box.ask("settings", *settings)
    emulator.exchange(b"\x03", b">>> ")
    emulator.exchange(b"\x01\x04", b"soft reboot\r\nraw REPL; CTRL-B to exit\r\n>")
    emulator.exchange(WATCH_HEAP.encode() + b"\x04", b"OK")
    box.settle()
    go_everywhere(box)

    def sample():
        emulator.set_pin(SPARE_PIN, False)
        emulator.set_pin(SPARE_PIN, True)

    with mock.patch.object(box, "during_press", sample):
        play(box, game, [None] * players, each_step)
    assert box.ask("status")["crash"] == "0"
    emulator.exchange(b"\x03", b"\x04>")
    heard = emulator.exchange(b"print(at_start, at_start - least)\x04", b"\x04\x04>")
    return map(int, heard.strip(b"OK\x04>\r\n").split())
