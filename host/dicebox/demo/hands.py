"""Works a box by its buttons, finding the way by its screens' ids."""

import re
from typing import Protocol

from dicebox.virtual.box import Where
from shared_rules import dice, match

ENTRIES = ("whole", "remainder", "fraction", "decimal")  # the screens on which an answer is entered
_MOST_STEPS = 120


class Pressable(Protocol):
    @property
    def screen(self) -> str: ...

    @property
    def where(self) -> Where: ...

    def press(self, name: str) -> None: ...


class Lost(Exception):
    """The screen does not offer what was looked for."""


class Hands:
    def __init__(self, box: Pressable, keypad: bool = False) -> None:
        self.box = box
        self.keypad = keypad
        self.presses = 0

    @property
    def screen(self) -> str:
        return self.box.screen

    @property
    def at(self) -> str:
        """The screen's id."""
        return self.box.where.id

    def press(self, *names: str) -> None:
        for name in names:
            self.box.press(name)
            self.presses += 1

    def go_to(self, key: str, button: str = "RIGHT") -> None:
        for _ in range(_MOST_STEPS):
            if self.box.where.picked == key:
                return
            self.press(button)
        raise Lost(f"{key} is not offered on:\n{self.screen}")

    def choose(self, key: str, button: str = "RIGHT") -> None:
        self.go_to(key, button)
        self.press("OK")

    def start(
        self, game: str, players: list[int | None], level: str = "", compared: bool = False, token: str = ""
    ) -> None:
        """From the home screen. None is a guest; a level, easy or hard, plays against the box.

        If the box asks which class, `token` says; with none, it is the one that is offered first.
        """
        self.press("OK")
        self.choose(game)
        if self.at == "class":
            self.choose(token or self.box.where.picked)
        if self.at == "same-players":
            self.choose("no")
        if self.at == "how-many":
            self.choose(match.BOX if level else str(len(players)))
        for number in players:
            self.choose(str(number or match.GUEST), "LEFT" if (number or 0) > 50 else "RIGHT")
        if level:
            self.choose(level)
        if self.at == "who-marks":
            self.choose("compared" if compared else "keyed")

    def open_settings(self) -> None:
        self.press("OK")
        self.choose("set_up", "LEFT")
        while self.at == "lock":
            self.press(self.box.where.subject)

    def set(self, name: str, value: str) -> None:
        """From the home screen, and back to it."""
        self.open_settings()
        self.choose(name)
        self.choose(value)
        self.press("BACK", "BACK")

    def dice(self) -> tuple[int, ...]:
        return dice.from_word(self.box.where.subject)

    def pick(self, move: str) -> None:
        """`move` is as the records write it, such as 56/2."""
        faces = dice.from_word(move)
        if self.keypad and "/" in move:
            self.press(*map(str, faces[:-1]))
        elif self.at == "place":
            for face in faces[:-1]:
                self.choose(str(face))
        else:
            # The moves run from small to large, so a pupil after a large one steps backwards.
            self.choose(move, "LEFT" if faces[0] == max(self.dice()) else "RIGHT")

    def enter(self, answer: str) -> None:
        """`answer` is as the records write it: 28, 4R1, 4+1/6 or 4.17."""
        if self.at == "form":
            self.choose("decimal" if "." in answer else "fraction" if "/" in answer else "remainder")
        fields = re.split(r"[R+/.]", answer)
        places = max(2, len(fields[0])) if self.at == "whole" else len(self.dice()) - 1
        widths = [places, *map(len, fields[1:])]
        for at, (digits, width) in enumerate(zip(fields, widths, strict=True), 1):
            if self.keypad:
                runs_on = len(digits) == width and at < len(fields)
                self.press(*digits, *[] if runs_on else ["OK"])
            else:
                for digit in digits.zfill(width):
                    self.choose(digit, "RIGHT" if digit <= "5" else "LEFT")
        while self.at in ENTRIES:
            self.press("OK")
