"""A tour of every screen, by buttons."""

from shared_rules import lines
from shared_rules.setting_table import BY_NAME

WIDE_NAMES = [88, 89, 90, 92, 93, 94, 98, 99]


def start_up(box):
    yield "home"
    box.roll(2, 5, 6)
    yield "quick roll"
    box.press("OK")
    yield "moves"
    with box.glimpse("ROLL", 30):
        yield "tumbling"
    box.settings(dice="4d10")
    box.roll(9, 8, 7, 1)
    yield "four ten-sided dice"
    box.press("OK")
    yield "many moves"
    box.roll(0, 0, 0, 5)
    yield "no move"
    box.press("BACK")
    box.box.do("fault", "random", "")
    box.press("ROLL")
    yield "after a crash"
    box.box.do("fault", "battery", "3.0")
    box.box.wait(60_000)
    box.press("OK")
    yield "battery low"


def full_box(box):
    box.roll(2, 5, 6)
    yield "not saving"
    box.press("BACK")
    yield "home when full"
    box.start("division", WIDE_NAMES[:3])
    yield "a game"


def division(box):
    box.settings(target=50)
    box.press("OK")
    yield "menu"
    with box.glimpse("OK", 5):
        yield "loading"
    yield "how many"
    box.press("OK", "RIGHT")
    yield "which pupil"
    box.press("OK", "OK")
    yield "first turn"
    box.roll(2, 5, 6)
    yield "pick a move"
    box.pick("56/2")
    box.press("RIGHT", "RIGHT", "OK", "LEFT", "LEFT")
    yield "enter the answer"
    box.press("OK", "OK")
    yield "right"
    box.press("OK")
    yield "the bonus beats the habit"
    box.press("OK")
    box.roll(2, 5, 6)
    box.play("26/5", "5")
    yield "hint"
    box.press("OK")
    box.enter("6")
    box.press("OK")
    yield "wrong twice"
    box.press("OK", "OK", "BACK")
    yield "leave"
    box.box.reboot()
    yield "after a power cut"
    box.press("OK")
    box.group().play_to_the_end()
    yield "final scores"


def classes(box):
    owls = ("aaaaaa000001", "1", "4A", range(1, 29))
    box.hold(owls, ("bbbbbb000001", "2", "WWWWWWWWWWWWWWWW", WIDE_NAMES))
    box.press("OK", "OK")
    yield "which class"
    box.press("OK", "OK")
    yield "a blank seat"
    box.press("1", "2", "OK", "1", "2")
    yield "taken"
    box.press("4", "5")
    yield "not on the list"
    box.press("7", "OK", "ROLL")
    box.box.reboot()
    yield "carry on"
    box.press("BACK", "RIGHT", "OK", "OK", "OK", "OK")
    yield "same players"
    box.box.reboot()
    box.start("all-play", WIDE_NAMES, token="bbbbbb000001")
    box.press("ROLL")
    box.box.reboot()
    yield "carry on with eight"
    box.press("BACK", "RIGHT", "OK", "OK", "RIGHT", "OK", "OK")
    yield "the same eight"


def hints(box):
    box.settings(dice="4d6", divides="strict", target=9999)
    box.start("division", [1])
    for name, move, answer in (
        ("remainder too big", "126/5", "24R6"),
        ("counted up", "126/5", "26R4"),
        ("missing zero", "612/6", "12"),
        ("off by one", "126/5", "24R1"),
        ("wrong remainder", "126/5", "25R2"),
        ("any other", "126/5", "999R9"),
    ):
        box.roll(*map(int, move.replace("/", "")))
        box.play(move, answer)
        yield name
        while box.at != "turn":
            box.press("OK")
    box.press("BACK", "RIGHT", "OK")
    box.settings(dice="3d6", form="choose")
    box.start("division", [1])
    for name, answer in (("swapped", "1R5"), ("remainder as decimal", "5.1")):
        box.roll(2, 5, 6)
        box.play("26/5", answer)
        yield name
        box.press("OK", "OK", "OK")


def forms_and_four_dice(box):
    box.settings(dice="4d10", form="choose", sign="colon", remainder="reste", decimal="comma")
    box.start("division", [88])
    box.roll(9, 0, 8, 7)
    box.choose("9")
    box.go_to("8")
    yield "place the dice"
    box.press("OK")
    box.choose("7")
    yield "dividing by zero"
    box.press("OK", "BACK", "BACK")
    box.choose("0")
    yield "leading zero"
    box.press("OK")
    box.pick("908/7")
    yield "choose a form"
    box.press("OK", "1", "2", "9", "OK", "5")
    yield "remainder in French"
    box.press(*["BACK"] * 4, "LEFT", "OK", "1", "2", "9", "OK", "7", "1")
    yield "decimal"
    box.press(*["BACK"] * 6, "RIGHT", "OK", "1", "2", "9", "OK", "7", "OK", "5")
    yield "fraction"
    box.press("OK")
    yield "top too big"
    box.press("OK", "1", "2", "9", "OK", "5", "OK", "7", "OK")
    yield "right but not best"
    box.press("OK")
    while box.at != "turn":
        box.press("OK")
    box.roll(9, 9, 9, 1)
    box.play("999/1", "999")
    yield "the most points"


def all_play(box):
    box.settings(timer=30, form="choose")
    box.press("OK")
    box.choose("all-play")
    box.choose("4")
    box.press("OK", "OK", "OK", "OK")
    yield "who marks"
    box.press("RIGHT", "OK")
    box.roll(2, 5, 6)
    yield "everyone writes"
    box.box.wait(31_000)
    yield "time is up"
    box.press("OK")
    yield "hand over"
    for move in ("65/2", "65/2", "25/6"):
        box.press("OK")
        box.pick(move)
        if move == "25/6":
            yield "compare"
        box.press("OK")
    box.choose("pass")
    for name in ("results", "roller", "same", "alone", "passed", "the moves"):
        yield name
        box.press("OK")


def eight_players_to_9999(box):
    box.settings(dice="4d10", target=9999)
    box.start("all-play", WIDE_NAMES, compared=True)
    for turn in range(80):
        box.roll(9, 9, 9, 1)
        box.press("OK", "OK", "9", "9", "9", "OK", *["RIGHT", "OK"] * 7, *["OK"] * 10)
        if turn == 74:
            yield "scoreboard"
            box.box.reboot()
            yield "carry on"
            box.press("OK")
    yield "a shared win"
    box.press("OK")
    yield "final scores"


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
    box.press("OK", "OK", "RIGHT")
    yield "who won"


def the_box_deals(box):
    box.settings(divides="off")
    box.start("card-deal", WIDE_NAMES[:2])
    yield "cards left"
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


def teachers(box):
    box.press("OK")
    box.choose("self_test")
    box.press("ROLL", "LEFT", "7")
    yield "self-test"
    box.press("BACK", "BACK")
    box.choose("set_up", "LEFT")
    box.press("LEFT", "LEFT")
    yield "unlock"
    box.press("RIGHT", "LEFT", "ROLL")
    for page, name in enumerate(("class", "divides", "deck", "shake"), 1):
        box.go_to(name)
        yield f"settings {page}"
    for name in ("class", "dice", "deck", "display"):
        box.choose(name)
        yield BY_NAME[name].label.lower()
        box.press("BACK")
    box.choose("target")
    yield "goal"
    box.choose("other")
    box.press("4", "9")
    yield "any goal"
    box.press("OK")
    yield "goal too low"
    box.press("OK", "BACK")
    box.settings(deck="4443000000000")
    box.press("RIGHT")
    box.choose("deck")
    box.press("OK", "LEFT")
    yield "take cards out"
    box.press("OK")
    yield "deck too small"
    box.plant({"data/settings": lines.seal(["2", "from=a-later-version"])})
    box.open_settings()
    box.press("OK", "OK")
    yield "not saved"


TOURS = {
    "Home and quick roll": start_up,
    "A full box": full_box,
    "Division": division,
    "Hints": hints,
    "Four dice, and forms of answer": forms_and_four_dice,
    "All-Play": all_play,
    "Eight players to 9999": eight_players_to_9999,
    "Damult Dice, against the box": against_the_box,
    "A box that knows its classes": classes,
    "Card Dice with real cards": card_dice,
    "Card Dice, dealt by the box": the_box_deals,
    "For teachers": teachers,
}
