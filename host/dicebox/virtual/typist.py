"""Turns an answer typed on a keyboard, such as `7r1`, into presses on a box that has no `r` key."""

from dicebox.virtual.box import VirtualBox

SIGNS = ("r", ".", ",", "/", " ")
# For each form: the signs that end each of its parts but the last, and an example.
_FORMS = {
    "remainder": ({"R": "r"}, "with a remainder, such as 7r1"),
    "decimal": ({".": ".,"}, "as a decimal, such as 4.17"),
    "fraction": ({"+": " ", "/": "/"}, "with a fraction, such as 4 1/6"),
}


class Typist:
    def __init__(self, box: VirtualBox) -> None:
        self._box = box
        self._is_refusing = False  # the rest of an answer in the wrong form

    def takes(self, switch: str) -> bool:
        """False for the remaining digits of an answer that was typed in the wrong form."""
        self._is_refusing &= switch.isdigit()
        return not self._is_refusing

    def type(self, sign: str) -> str:
        """Handles one of SIGNS, and returns any message. Outside an answer, `r` and space are ROLL."""
        box, self._is_refusing = self._box, False
        if box.where.id not in _FORMS:
            if sign in "r ":
                box.press("ROLL")
            return ""
        parts, example = _FORMS[box.where.id]
        part = next((mark for mark, signs in parts.items() if sign in signs), None)
        if part and part not in box.where.picked and box.where.picked[-1].isdigit():
            box.press("OK")
        elif not part and sign != " ":
            while box.where.id in _FORMS and box.where.picked != "_":
                box.press("BACK")
            self._is_refusing = True
            return f"The box asks for this answer {example}. Press Enter, then type it again."
        return ""
