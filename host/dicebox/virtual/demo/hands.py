"""Operates a box for the demo and the tests. It reads each screen's id, and presses the buttons."""

from collections.abc import Sequence
from typing import Protocol

from dicebox.virtual.box import Where
from shared_rules import answers, dice, match, setting_table

ENTRIES = ("whole", "remainder", "fraction", "decimal")  # the screens on which an answer is entered
_MOST_STEPS = 120


class Pressable(Protocol):
    @property
    def screen(self) -> str: ...

    @property
    def where(self) -> Where: ...

    def press(self, name: str) -> None: ...

    def wait(self, duration_ms: int) -> None: ...


class Lost(Exception):
    """The screen does not offer what was looked for."""


class Hands:
    """Button presses for whole actions, such as starting a game or entering an answer."""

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

    def open_settings(self, beside: str = "") -> None:
        """Opens the settings menu. If `beside` names a setting, it also opens that setting's group."""
        self.press("OK")
        self.choose("set_up", "LEFT")
        while self.at == "lock":
            self.press(self.box.where.subject)
        if beside:
            group = setting_table.BY_NAME[beside].group
            self.choose(next(setting.name for setting in setting_table.SETTINGS if setting.group == group))

    def set(self, name: str, value: str) -> None:
        """From the home screen, and back to it."""
        self.open_settings(name)
        self.choose(name)
        self.choose(value)
        self.press("BACK", "BACK", "BACK")

    def dice(self) -> tuple[int, ...]:
        return dice.from_word(self.box.where.subject)

    def pick(self, move: str, moves: Sequence[match.Move] = ()) -> None:
        """`move` is as the records write it, such as 56/2."""
        faces = dice.from_word(move)
        if self.keypad and "/" in move:
            self.press(*map(str, faces[:-1]))
        elif self.at == "place":
            for face in faces[:-1]:
                self.choose(str(face))
        else:
            # The moves run round from small to large, so a pupil can tell which way is nearer.
            words = sorted(move.word for move in moves)
            ahead = (words.index(move) - words.index(self.box.where.picked)) % len(words) if words else 0
            self.choose(move, "LEFT" if 2 * ahead > len(words) else "RIGHT")

    def enter(self, answer: str) -> None:
        """`answer` is as the records write it: 28, 4R1, 4+1/6 or 4.17, or - to pass in the Quiz."""
        if self.at == "form":
            self.choose(answers.form_of(answer))
        if answer == match.NOTHING:
            self.press("OK", "ROLL")
            return
        for length, sign in enumerate(answer, 1):
            if sign.isdigit():
                self._dial(answer[:length])
        while self.at in ENTRIES:
            self.press("OK")

    def _dial(self, wanted: str) -> None:
        """Enters the last digit of `wanted`. The screen must already show the rest."""
        digit, before = wanted[-1], wanted[:-1]
        if self.keypad:
            if before and not before[-1].isdigit():
                self.press("OK")
            self.press(digit)
        else:
            for _ in range(2):
                if self.box.where.picked != before + "_":
                    self.press("OK")
            self.press("RIGHT" if digit <= "5" else "LEFT")
            self.go_to(wanted, "RIGHT" if "0" < digit <= "5" else "LEFT")
        if self.box.where.picked != wanted:
            raise Lost(f"{wanted} cannot be entered on:\n{self.screen}")
