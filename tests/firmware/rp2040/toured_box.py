"""Takes the tours of the screens on the emulated box, with the same dice as on a virtual one."""

import inspect

from dicebox.virtual.sim import entropy
from tests.support.played_box import PlayedBox

LONGEST_WAIT_MS = 1000  # the longer ones are for a timer or a battery, and are slow to emulate
PLANNED = 0x4005800C  # a scratch register of the watchdog

# This goes into main.py, ahead of the app. PLANNED has a hex digit for each byte: one more than the byte.
SEEDED_DICE = f"""
{inspect.getsource(entropy)}
from machine import mem32
class Seeded:
    entropy = Entropy(SEED)
    def urandom(count):
        planned = mem32[{PLANNED}]
        if not planned or count > 1:
            return Seeded.entropy.read(count)
        mem32[{PLANNED}] = planned >> 4
        return bytes([(planned & 15) - 1])
wiring.os = Seeded
"""


class TouredBox:
    """Has what the tours need of a VirtualBox. It injects no faults, and takes no planted files."""

    def __init__(self, box, state, with_code):
        """`with_code(flash, code)` returns the flash with that code in main.py."""
        self._box, self._emulator, self._with_code = box, box.emulator, with_code
        self._boots = 0
        self.state, self.board, self.press = state, box.board, box.press

    @property
    def screen(self):
        return self._box.screen

    @property
    def where(self):
        return self._box.where

    def power_on(self, flash):
        self._boots += 1
        self._box.power_on(self._with_code(flash, SEEDED_DICE.replace("SEED", f"'1/{self._boots}'")))

    def reboot(self):
        self.power_on(self._emulator.flash())

    def pause_before(self, name):
        self._box.pause_before(name)

    def wait(self, duration_ms):
        self._box.wait(min(duration_ms, LONGEST_WAIT_MS))
        self._box.look()

    def exchange(self, request):
        return self._emulator.exchange(request, b"\n")

    def do(self, command, *arguments):
        if command == "plan_random":
            digits = [(byte + 1) << 4 * place for place, byte in enumerate(arguments[0])]
            self._emulator.write_word(PLANNED, sum(digits))
        elif command == "switch":
            name, is_down = arguments
            self._emulator.set_pin(self._box.switch_of(name), not is_down)
        else:
            assert command == "fault", command


def take(tour, toured, language):
    played = PlayedBox(toured.state, kind=lambda *arguments, **options: toured)
    played.settings(language=language)
    toured.wait(300)  # for the home screen to be drawn again
    for _ in tour(played):
        pass
