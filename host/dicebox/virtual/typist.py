"""Turns what is typed on a keyboard, such as `56/2` or `7r1`, into presses on a box that has only digits.

What is typed reaches the box whole, or is refused whole. Dropping a sign would turn `4.1` into 41.
"""

import re
from collections.abc import Callable

from dicebox.virtual.box import VirtualBox
from shared_rules.i18n import N_

_WHOLE_NUMBER = N_("The box wants a whole number.")
# For each form of answer: the signs that end each of its parts but the last, and an example.
_FORMS = {
    "remainder": ({"R": "r"}, N_("The box wants this answer with a remainder, such as 7r1.")),
    "decimal": ({".": ".,"}, N_("The box wants this answer as a decimal, such as 7.25.")),
    "fraction": ({"+": " +", "/": "/"}, N_("The box wants this answer with a fraction, such as 7 1/4.")),
    "whole": ({}, _WHOLE_NUMBER),
    "number": ({}, _WHOLE_NUMBER),
}
_ANY_FORM = N_("The box wants an answer such as 7r1, 7 1/4 or 7.25.")
# An answer as far as the sign that gives its form away. In a fraction, the box shows a space as +.
_ANSWER_BEGUN = re.compile(r"(\d+)(?:\+?( +))?([r.,+]|(?<= )\d)")
_FORM_OF_SIGN = {"r": "remainder", ".": "decimal", ",": "decimal"}  # or else a fraction
_MOVE_SCREENS = ("move", "place")
_LISTS = ("add", "pupil", "board", "how-many", "setting")  # their choices are numbers that can be typed
_DIVIDE_SIGNS = "/:÷"
_TAP_MS = 45
_PAUSE_US = 700_000  # long enough to have stopped typing, and looked at the message


class Typist:
    def __init__(self, box: VirtualBox, gettext: Callable[[str], str] = str) -> None:
        self._box = box
        self._gettext = gettext
        self._typed = ""  # on this screen, since the last button
        self._reason = ""  # why the rest of what is typed is being refused, or ""
        self._pauses: list[int] = []  # places in `_typed` at which the child paused, since the refusal
        self._typed_at_us = 0
        self._move = ""  # the move whose dividend has just been typed. Its sign and divisor may follow
        self._may_choose = False  # the box has let the pupil choose the form of this answer

    def takes(self, switch: str) -> bool:
        """Call it before a button goes down. False if the press is used up here.

        During a refusal, OK only ends it, and BACK erases the last character that was typed.
        """
        self._note_screen()
        refused = self._typed if self._reason else ""
        self._retype(refused[:-1] if switch == "BACK" else "")
        return not (refused and switch in ("OK", "BACK"))

    def type(self, key: str) -> str:
        """Takes any character, and returns a message or "". Between entries, r and space roll."""
        self._note_screen()
        now_us = self._box.reply["now_us"]
        key = key.lower()
        if self._reason and now_us - self._typed_at_us >= _PAUSE_US:
            self._pauses.append(len(self._typed))
        before = self._typed
        self._typed += key
        if self._reason:
            self._try_as_new_answer(key)
        elif self._move:
            self._after_dividend(key, before)
        else:
            self._enter(key, before)
        self._typed_at_us = self._box.reply["now_us"]
        if not self._reason:
            return ""
        is_too_late = self._box.where.id in ("result", "compare")  # the dividend alone settled the move
        advice = N_("Press Enter.") if is_too_late else N_("Press Enter, then type it again.")
        typed = self._gettext(N_("You typed %(text)s.")) % {"text": self._typed[-30:].strip()}
        return f"{typed} {self._reason} {self._gettext(advice)}"

    def _note_screen(self) -> None:
        if self._box.where.id not in _FORMS:
            self._may_choose = self._box.where.id == "form"

    def _reset(self) -> None:
        self._typed = self._reason = self._move = ""
        self._pauses = []

    def _retype(self, text: str) -> None:
        self._reset()
        for key in text:
            self.type(key)

    def _tap(self, name: str) -> None:
        """Unlike `VirtualBox.press`, this is as quick as the child, so a double press stays one."""
        for down in (True, False):
            self._box.do("switch", name, down)
            self._box.wait(_TAP_MS)

    def _enter(self, key: str, before: str) -> None:
        screen = self._box.where.id
        has_digits = any(map(_is_digit, before))
        if screen == "illegal":
            self._reset()  # the box is saying why itself
        elif screen == "form":
            self._begin_answer(key, before)
        elif _is_digit(key):
            self._enter_digit(key, before)
        elif screen in _FORMS:
            self._enter_sign(key)
        elif screen in _MOVE_SCREENS + _LISTS and (has_digits or key not in "r s"):
            if key != " ":
                is_move = screen in _MOVE_SCREENS
                self._refuse(N_("Type a move like 56/2.") if is_move else _WHOLE_NUMBER)
        else:
            self._reset()
            if key in "r ":
                self._tap("ROLL")

    def _begin_answer(self, key: str, before: str) -> None:
        """Digits suit any form, so they go into the one that is highlighted, until a sign says otherwise."""
        if _is_digit(key):
            self._box.press("OK")
            self._enter_digit(key, before)
        elif key not in " =":
            self._refuse(_ANY_FORM)

    def _enter_digit(self, digit: str, before: str) -> None:
        where = self._box.where
        if where.id in _FORMS and before.endswith(" ") and _is_digit(where.picked[-1]):
            return self._refuse_or_change_form()
        if where.id in _LISTS and before.endswith(" "):
            return self._refuse(_WHOLE_NUMBER)
        self._tap(digit)
        now = self._box.where
        if now.id != where.id and now.id != "place":
            self._reset()
            if where.id in _MOVE_SCREENS and "/" in now.subject:
                self._move = now.subject
        elif where.id not in (*_FORMS, *_MOVE_SCREENS, *_LISTS):
            self._reset()

    def _enter_sign(self, sign: str) -> None:
        where = self._box.where
        parts = _FORMS[where.id][0]
        mark = next((mark for mark in parts if mark not in where.picked), "")
        if sign in parts.get(mark, "") and _is_digit(where.picked[-1]):
            self._tap("OK")
            if mark not in self._box.where.picked:  # after a digit chosen with the arrows, OK offers another
                self._box.press("OK")
        elif sign != " " and (sign != "=" or where.picked != "_"):
            self._refuse_or_change_form()

    def _refuse_or_change_form(self) -> None:
        """What is typed does not fit this form. If the pupil may choose, it may be the start of another."""
        box, tried = self._box, self._box.where.id
        self._refuse(_ANY_FORM if self._may_choose else _FORMS[tried][1])
        begun = _ANSWER_BEGUN.fullmatch(self._typed)
        if self._may_choose and begun and (form := _FORM_OF_SIGN.get(begun[3], "fraction")) != tried:
            self._tap("BACK")
            while box.where.id == "form" and box.where.picked != form:
                self._tap("RIGHT")
            box.press("OK")
            self._retype("".join(begun.groups("")))

    def _after_dividend(self, key: str, before: str) -> None:
        """The box needs no divisor, as only one die is left. One that is typed must be that die."""
        dividend, divisor = self._move.split("/")
        if before.strip():
            if key == divisor:
                self._reset()
            elif key != " ":
                self._typed = dividend + self._typed
                reason = N_("After %(dividend)s, the die that is left is %(divisor)s.")
                self._refuse(reason, dividend=dividend, divisor=divisor)
        elif key not in _DIVIDE_SIGNS and (key != " " or self._box.where.id == "result"):
            self._reset()
            self._typed = key
            self._enter(key, "")

    def _refuse(self, reason: str, **values: str) -> None:
        """Takes back what the box has had of this entry."""
        box = self._box
        self._reason = self._gettext(reason) % values
        if self._move:
            while box.where.id in (*_FORMS, "form"):
                self._tap("BACK")
        elif box.where.id in _FORMS:
            self._typed = box.where.picked.rstrip("_").lower() + self._typed[len(self._typed[:-1].rstrip()) :]
            while box.where.id in _FORMS and box.where.picked != "_":
                self._tap("BACK")
        else:
            for _ in filter(_is_digit, self._typed[:-1]):
                self._tap("BACK")

    def _try_as_new_answer(self, key: str) -> None:
        """A child who stops once, and then types the answer in the right form, need not press Enter first."""
        if self._box.where.id not in _FORMS or len(self._pauses) != 1:
            return
        first_signs = next(iter(_FORMS[self._box.where.id][0].values()), "")
        number = self._typed[self._pauses[0] : -1]
        if key in first_signs and number and all(map(_is_digit, number)):
            self._retype(number + key)


def _is_digit(key: str) -> bool:
    return "0" <= key <= "9"
