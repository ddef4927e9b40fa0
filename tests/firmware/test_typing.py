"""What a child types, on a keypad or a keyboard, is marked as typed or is refused. It is never changed."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dicebox.virtual.demo.hands import ENTRIES
from dicebox.virtual.typist import Typist
from tests.support.campaigns import TORTURE
from tests.support.played_box import misfits
from tests.support.tours.dividing import to_next_turn

BUTTONS = {"#": "OK", "*": "BACK", ">": "RIGHT"}


def type_in(box, text):
    """`#` is Enter, `*` Backspace, `>` an arrow and `~` a pause. Returns the page's last message."""
    typist, message = Typist(box.box), ""
    for key in text:
        if key == "~":
            box.box.wait(1500)
        elif key not in BUTTONS:
            message = typist.type(key) or message
        elif typist.takes(BUTTONS[key]):
            box.press(BUTTONS[key])
    return message


def rolled(box, faces=(2, 5, 6), game="division", **options):
    box.settings(**{"divides": "strict", "target": 9999} | options)
    box.start(game, [None])
    box.roll(*faces)


@pytest.mark.parametrize(
    ("form", "typed", "marked"),
    [
        ("remainder", "254r1#", "25/6 4R1 4"),
        ("remainder", "254#1#", "25/6 4R1 4"),
        ("remainder", "25/6 = 4 R 1#", "25/6 4R1 4"),
        ("remainder", "254r21#", "25/6 4R21 0"),
        ("remainder", "2541##", "25/6 41 0"),
        ("remainder", "2504r01#", "25/6 4R1 4"),
        ("remainder", "56/228##", "56/2 28 38"),
        ("remainder", "56228###28##", "56/2 28 38"),
        ("remainder", "2564#1##4#1#", "25/6 4R1 4"),
        ("remainder", "56/3#56:228##", "56/2 28 38"),
        ("remainder", "57/2#56/228##", "56/2 28 38"),
        ("remainder", "5/6#65/232r1#", "65/2 32R1 32"),
        ("remainder", "25123***4r1#", "25/6 4R1 4"),
        ("remainder", "254.17#4r1#", "25/6 4R1 4"),
        ("remainder", "254.17~4r1#", "25/6 4R1 4"),
        ("remainder", "254.1**r1#", "25/6 4R1 4"),
        ("remainder", "254#111#4#1#", "25/6 4R1 4"),
        ("remainder", "25>r1#", "25/6 1R1 0"),
        ("decimal", "254,17#", "25/6 4.17 4"),
        ("decimal", "254.20#", "25/6 4.20 0"),
        ("fraction", "254 1/6#", "25/6 4+1/6 4"),
        ("fraction", "254 2/12#", "25/6 4+2/12 4"),
        ("choose", "25/6#4r1#", "25/6 4R1 4"),
        ("choose", "254.17#", "25/6 4.17 4"),
        ("choose", "25/6 = 4,17#", "25/6 4.17 4"),
        ("choose", "254 1/6#", "25/6 4+1/6 4"),
        ("choose", "254r1#", "25/6 4R1 4"),
        ("choose", "25>4 r 1#", "25/6 4R1 4"),
        ("choose", "25#4.17#", "25/6 4.17 4"),
        ("choose", "254.1**r1#", "25/6 4R1 4"),
        ("choose", "254x#4.17#", "25/6 4.17 4"),
        ("choose", "2564r1##4r1#", "25/6 4R1 4"),
    ],
)
def test_a_move_and_its_answer_are_marked_as_typed(box, form, typed, marked):
    rolled(box, form=form)
    type_in(box, typed)
    assert box.events()[2:] == ["a 0 " + marked]


@pytest.mark.parametrize("typed", [".5", "x", "25/6", "4r1.5", "4.1r2"])
def test_a_pupil_who_may_choose_the_form_is_told_of_all_three(box, typed):
    rolled(box, form="choose")
    box.press("2", "5")
    assert "7r1, 7 1/4 or 7.25" in type_in(box, typed)
    assert len(box.events()) == 2


def numbers_in(answer):
    """Its numbers and signs, less any part that is 0, which says no more than a whole number does."""
    whole, sign, rest = re.fullmatch(r"(\d+)(\D?)(.*)", answer).groups()
    if sign == "." and rest:
        return [int(whole), sign, rest]
    parts = [int(part) for part in rest.split("/") if part]
    return [int(whole), sign, *parts] if parts and parts[0] else [int(whole)]


@pytest.mark.parametrize("form", ["remainder", "decimal", "fraction", "choose"])
def test_any_typed_answer_is_marked_as_typed_or_visibly_not_marked(box, form):
    rolled(box, form=form, remainder="reste")
    number, sign = st.text("01246", max_size=3), st.sampled_from(["r", " r ", ".", " ", "/", "-", "x", ""])

    @settings(max_examples=1000 if TORTURE else 10, derandomize=True, deadline=None, database=None)
    @given(st.tuples(number, sign, number, sign, number).map("".join))
    @example("4 1")
    @example("25/6")
    @example(".5")
    @example("4r1r2")
    @example("4 0/0")
    @example("4.16667")
    @example("99999r9")
    @example("9999r99")
    @example("9999.999")
    @example("9999 12/13")
    def check(typed):
        box.press("2", "5")
        message = type_in(box, typed)
        assert misfits(box.measure()["labels"]) == []
        if message:
            assert box.box.where.picked == "_" or box.at == "form"
        for _ in range(2):
            if box.at in ENTRIES:
                box.press("OK")
        if box.at in ("hint", "result"):
            written = re.sub(r"(?<=\d) +(?=\d)", "+", typed).replace(" ", "").upper()
            assert numbers_in(box.events()[-1].split()[3]) == numbers_in(written)
            assert misfits(box.measure()["labels"]) == []
            to_next_turn(box)
            box.roll(2, 5, 6)
        else:
            assert box.at in (*ENTRIES, "form", "illegal", "mend-fraction")
            while box.at != "move":
                box.press("BACK")

    check()


@pytest.mark.parametrize(
    ("dice", "options", "typed", "reason"),
    [
        ((2, 5, 6), {}, "572", "numbers on the dice"),
        ((2, 5, 6), {}, "556", "once each"),
        ((1, 5, 6), {"ones": "no"}, "561", "do not divide by 1"),
        ((0, 5, 6), {"dice": "3d10"}, "056", "cannot start with 0"),
        ((0, 0, 5, 6), {"dice": "4d10"}, "560", "cannot divide by 0"),
        ((2, 5, 6), {"game": "damult"}, "256", "Choose your move"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_whole(box, dice, options, typed, reason):
    rolled(box, dice, **options | {"divides": "off"})
    before = box.screen
    box.press(*typed)
    assert reason in " ".join(box.screen.split())
    box.press("OK")
    assert (box.screen, len(box.events())) == (before, 2)


@pytest.mark.parametrize(
    ("typed", "marked"),
    [("7#", "7"), ("11#", "11"), ("6*7#", "7"), ("17#", None), ("77#", None), ("1#", None), ("1.2#", None)],
)
def test_a_sum_is_marked_as_typed_or_refused(box, typed, marked):
    box.settings(divides="strict")
    box.start("card-dice", [None])
    box.press("OK")
    box.roll(3, 4)
    type_in(box, typed)
    assert [event.split()[3] for event in box.events() if event[0] == "a"] == ([marked] if marked else [])


@pytest.mark.parametrize("typed", ["123#", "100#", "0#", "1-2#", "1 2#"])
def test_a_number_that_is_no_pupils_seats_nobody(box, typed):
    box.press("OK", "OK", "OK")
    before = box.screen
    type_in(box, typed)
    assert box.screen == before


def test_a_face_that_no_die_has_is_refused(box):
    box.settings(roller="players")
    box.start("division", [None])
    box.press("ROLL", *"2756")
    assert (box.at, box.events()) == ("illegal", [])
    box.press("OK", *"56")
    assert box.dice() == (2, 5, 6)
