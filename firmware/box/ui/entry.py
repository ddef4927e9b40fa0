"""Entering a number digit by digit with LEFT, RIGHT and OK, or by typing it on the keypad."""

from box.ui import dialogs
from box.ui.fonts import LARGE, SMALL
from box.ui.screen import LEFT, MIDDLE, TOP, Screen
from box.ui.ui import STEPS
from shared_rules import notation
from shared_rules.games import division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.ui import Ui
    from shared_rules.match import Move

    # The mark before it, the name of each digit, and whether it may be left blank, which ends the entry.
    Field = tuple[str, tuple[str, ...], bool]

_BLANK = "_"
_SLOT = 14
_PLACES = ("thousands", "hundreds", "tens", "ones")
_FORMS = (("remainder", "With a remainder"), ("fraction", "With a fraction"), ("decimal", "As a decimal"))


def whole(digits: int) -> "Field":
    return ("", _PLACES[-digits:], False)


class _Dials:
    """A dial for each digit of each field. `at` is the one that is lit."""

    def __init__(self, fields: "list[Field]") -> None:
        self.fields = fields
        self.slots = [
            (field, place) for field in range(len(fields)) for place in range(len(fields[field][1]))
        ]
        self.values = [_BLANK if fields[field][2] else "0" for field, _ in self.slots]
        self.at = 0
        self.typed = ""  # into the lit field, since the last press that was no digit

    def is_last(self) -> bool:
        return self.at == len(self.slots) - 1 or self.values[self.at] == _BLANK

    def turn(self, step: int) -> None:
        wheel = "0123456789" + _BLANK * self._field()[2]
        self.values[self.at] = wheel[(wheel.index(self.values[self.at]) + step) % len(wheel)]

    def type(self, digit: str) -> None:
        """A whole number fills from the right, as on a calculator, and decimal places from the left."""
        if len(self.typed) == len(self._field()[1]) and not self.is_last():
            self.at, self.typed = self.at + 1, ""  # this field is full, so the digit begins the next
        _, names, optional = self._field()
        start, size = self.at - self.slots[self.at][1], len(names)
        typed = self.typed = (self.typed + digit)[-size:]
        spare = size - len(typed)
        self.values[start : start + size] = list(typed + _BLANK * spare if optional else "0" * spare + typed)
        self.at = start + (min(len(typed), size - 1) if optional else size - 1)

    def entered(self) -> list[str]:
        digits = [""] * len(self.fields)
        for (field, _), value in zip(self.slots[: self.at + 1], self.values):
            digits[field] += value.strip(_BLANK)
        return digits

    def _field(self) -> "Field":
        return self.fields[self.slots[self.at][0]]


def digits(
    ui: "Ui", id: str, title: str, problem: str, fields: "list[Field]", subject: str = ""
) -> "list[str] | None":
    """Each field's digits, less any blanks. BACK on the first digit gives None."""
    dials = _Dials(fields)
    while dials.at >= 0:
        screen = _draw(id, title, problem, dials)
        screen.subject, screen.picked = subject, dials.values[dials.at]
        press = ui.ask(screen)
        if press.isdigit():
            dials.type(press)
            continue
        dials.typed = ""
        if press in STEPS:
            dials.turn(STEPS[press])
        elif press == "BACK":
            dials.at -= 1
        elif press == "OK" and dials.is_last():
            return dials.entered()
        elif press == "OK":
            dials.at += 1
    return None


def _draw(id: str, title: str, problem: str, dials: _Dials) -> Screen:
    fields, values, at = dials.fields, dials.values, dials.at
    name = [name for _, names, _ in fields for name in names][at]
    screen = Screen(id, title, name, (("<>", "change"), ("OK", "done" if dials.is_last() else "next")))
    screen.text(problem, MIDDLE, TOP + 1, LARGE)
    marks = [(mark, SMALL if len(mark) > 1 else LARGE) for mark, _, _ in fields]
    x = MIDDLE - (len(values) * _SLOT + sum(font.width(mark) + 8 for mark, font in marks if mark)) // 2
    slot = 0
    for (mark, font), (_, names, optional) in zip(marks, fields):
        if mark:
            x += screen.text(mark, x + 4, 49 - 7 * font.scale - (font is SMALL), font, LEFT) + 8
        for place in range(len(names)):
            value = values[slot]
            leading_zero = (
                not optional and place < len(names) - 1 and not int("".join(values[slot - place : slot + 1]))
            )
            if slot == at:
                screen.chip(value, x + _SLOT // 2, 35, LARGE)
            elif slot > at and value == "0":
                screen.text(_BLANK, x + _SLOT // 2, 35, LARGE)
            elif not leading_zero:
                screen.text(value, x + _SLOT // 2, 35, LARGE)
            x, slot = x + _SLOT, slot + 1
    return screen


def answer(ui: "Ui", title: str, move: "Move", options: dict[str, str]) -> "str | None":
    """The answer as the records write it."""
    problem = notation.move(move.word, options) + " ="
    if not isinstance(move, division.Division):
        entered = digits(ui, "whole", title, problem, [whole(max(2, len(move.solution())))], move.word)
        return str(int(entered[0])) if entered else None
    if options["form"] != "choose":
        return _division_answer(ui, title, problem, move, options["form"], options)
    while form := dialogs.menu(ui, "form", f"{title}:  {problem} ?", _FORMS, subject=move.word):
        if word := _division_answer(ui, title, problem, move, form, options):
            return word
    return None


def _division_answer(
    ui: "Ui", title: str, problem: str, move: division.Division, form: str, options: dict[str, str]
) -> "str | None":
    fields = [whole(len(str(move.dividend)))]
    if form == "remainder":
        fields.append((options["remainder"], ("left over",), False))
    elif form == "decimal":
        fields.append((notation.answer(".", options), ("tenths", "hundredths", "thousandths"), True))
    else:
        fields += [("and", ("fraction top",), True), ("/", ("fraction bottom",), False)]
    while entered := digits(ui, form, title, problem, fields, move.word):
        word, rest = str(int(entered[0])), entered[1]
        if form == "decimal" and rest:
            return word + "." + rest
        if rest in ("", "0"):
            return word
        if form == "remainder":
            return word + "R" + rest
        if rest < entered[2]:
            return f"{word}+{rest}/{entered[2]}"
        text = "Make the top smaller than the bottom."
        ui.tell(dialogs.message("top-too-big", title, "Top too big", text, dialogs.TRY_AGAIN))
    return None
