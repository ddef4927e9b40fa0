"""Damult Dice and Card Dice."""

from tests.support.played_box import WIDE_NAMES


def against_the_box(box):
    box.settings(target=50)
    box.press("OK")
    box.choose("damult")
    box.go_to("box")
    yield "me against the box"
    box.press("OK", "LEFT", "OK", "RIGHT")
    yield "level"
    box.press("OK")
    box.roll(2, 5, 6)
    yield "Damult move"
    box.play("2+5x6", "32")
    yield "Damult hint"
    box.press("OK")
    box.enter("42")
    yield "Damult result"
    box.press("OK")
    yield "the box is next"
    box.roll(6, 6, 5)
    yield "the box picks"
    box.press("OK", "OK")
    yield "winner"


def card_dice(box):
    box.start("card-dice", [None, None])
    yield "deal"
    box.press("OK")
    yield "whose turn"
    box.roll(3, 4)
    yield "add"
    box.choose("6")
    yield "count again"
    box.press("OK")
    box.choose("7")
    yield "right sum"
    box.press("OK")
    yield "the cards that match"
    box.press("LEFT")
    yield "none match"
    box.press("OK")
    box.roll(6, 6)
    box.choose("12")
    box.press("OK")
    yield "draw on twelve"
    box.press("OK")
    yield "again on doubles"
    box.press("RIGHT")
    yield "the 36 rolls"
    box.press("OK")
    yield "histogram"
    box.press("OK", "OK")
    yield "a winner"
    box.press("LEFT")
    yield "who won"
    box.press("OK")
    yield "sure"


def the_box_deals(box):
    box.settings(divides="off")
    box.start("card-deal", WIDE_NAMES[:2])
    yield "your cards"
    box.press("RIGHT")
    yield "cards left"
    box.press("OK", "OK", "OK")
    box.roll(1, 1)
    box.press("OK")
    yield "a hand"
    box.press("LEFT", "OK")
    for draw in range(13):
        while box.at != "turn":
            box.press("OK")
        box.roll(6, 6)
        box.press("OK")
        if not draw:
            yield "draw"
        box.press("OK")
    yield "twenty cards"
    box.press("OK")
    box.roll(3, 4)
    box.press("OK")
    yield "choose a rank"
