"""The games that divide."""

from tests.support.played_box import WIDE_NAMES


def to_next_turn(box):
    """From a result or a last hint. BACK skips any working."""
    while box.at != "turn":
        box.press("BACK")


def division(box):
    box.settings(target=100)
    box.press("OK")
    yield "menu"
    with box.glimpse("OK", 1):
        while box.at == "games":
            box.box.wait(1)
        yield "loading"
    yield "how many"
    box.press("OK", "RIGHT")
    yield "which pupil"
    box.press("OK", "OK")
    yield "first turn"
    box.roll(2, 5, 6)
    yield "pick a move"
    box.pick("56/2")
    yield "a blank answer"
    box.press("RIGHT", "RIGHT", "OK", "LEFT", "LEFT")
    yield "enter the answer"
    box.press("OK")
    yield "anything left over"
    box.press("OK")
    yield "right"
    box.press("OK")
    box.roll(2, 5, 6)
    box.play("65/2", "32R1")
    yield "a better move"
    box.press("OK")
    yield "the bonus beats the habit"
    box.press("OK")
    box.roll(2, 5, 6)
    box.press("5", "7")
    yield "not on the dice"
    box.press("OK", *"2655", "OK", "OK")
    yield "the divisor typed too"
    box.press("OK")
    box.enter("5")
    yield "hint"
    box.press("OK")
    yield "second try"
    box.enter("6")
    box.press("BACK")
    yield "wrong twice"
    box.press("OK", "OK", "BACK")
    yield "leave"
    box.box.reboot()
    yield "after a power cut"
    box.press("OK")
    while box.at != "winner":
        box.group().step()
    yield "winner"
    box.press("OK")
    yield "final scores"


def working(box):
    box.settings(divides="strict", target=9999, form="choose")
    box.start("division", [1])
    box.roll(5, 3, 4)
    box.play("53/4", "12+1/4")
    for name in ("tens", "ones", "added up", "shared out", "key it in"):
        box.press("OK")
        yield name
    box.enter("13")
    yield "not yet"
    box.press("OK")
    box.enter("13+1/4")
    yield "keyed in"
    to_next_turn(box)
    box.press("BACK", "RIGHT", "OK")
    box.settings(dice="4d10", form="decimal")
    box.start("division", [1])
    for move, names in (
        ("612/6", ("hundreds", "no tens")),
        ("995/4", ("", "", "", "a long sum", "a decimal")),
    ):
        box.roll(*map(int, move.replace("/", "")))
        box.play(move, "12")
        for name in names:
            box.press("OK")
            yield from [name] * bool(name)
        to_next_turn(box)


def house_rules(box):
    box.settings(ones="no", rounds=2, roller="players")
    box.start("division", WIDE_NAMES[:2])
    yield "a game of rounds"
    box.press("ROLL", "RIGHT", "OK", "LEFT")
    yield "real dice"
    box.press("OK", "3", "6", "3")
    yield "no dividing by 1"
    box.press("OK")
    while box.at != "turn" or sum(event.startswith("a ") for event in box.events()) < 2:
        box.group().step()
    yield "last round"


def hints(box):
    box.settings(dice="4d6", divides="strict", target=9999)
    box.start("division", [1])
    for name, move, answer in (
        ("remainder too big", "126/5", "24R6"),
        ("counted up", "126/5", "26R4"),
        ("carry dropped", "135/4", "31R1"),
        ("missing zero", "612/6", "12"),
        ("off by one", "126/5", "24R1"),
        ("wrong remainder", "126/5", "25R2"),
        ("any other", "126/5", "69R9"),
    ):
        box.roll(*map(int, move.replace("/", "")))
        box.play(move, answer)
        yield name
        to_next_turn(box)
    box.press("BACK", "RIGHT", "OK")
    box.settings(dice="3d6", form="choose")
    box.start("division", [1])
    for name, answer in (("swapped", "1R5"), ("remainder as decimal", "5.1")):
        box.roll(2, 5, 6)
        box.play("26/5", answer)
        yield name
        to_next_turn(box)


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
    box.press(*["BACK"] * 6, "LEFT", "OK", "1", "2", "9", "OK", "7", "1")
    yield "decimal"
    box.press("4", "2")
    yield "too many digits"
    box.press("OK", "BACK", "RIGHT", "OK", "1", "2", "9", "OK", "7", "OK", "5")
    yield "fraction"
    box.press("OK")
    yield "top too big"
    box.press("OK", "BACK", "BACK", "BACK", "5", "OK", "7", "OK")
    yield "right but not best"
    box.press("OK")
    while box.at != "turn":
        box.press("OK")
    box.roll(9, 9, 9, 1)
    box.play("999/1", "999")
    yield "the most points"


def better_moves(box):
    box.settings(dice="3d10", ones="no", divides="strict", target=9999)
    box.start("division", [1])
    for name, move, answer in (
        ("a smaller die", "42/6", "7"),
        ("a bigger number", "57/2", "28R1"),
        ("the bonus for 3", "31/2", "15R1"),
        ("the bonus for 4", "65/4", "16R1"),
        ("the bonus for 5", "55/4", "13R3"),
        ("the bonus for 6", "87/6", "14R3"),
        ("the bonus for 7", "87/4", "21R3"),
        ("after a wrong answer", "35/6", "7"),
    ):
        box.roll(*map(int, move.replace("/", "")))
        box.play(move, answer)
        while not name.startswith("a ") and box.at not in ("bonus", "best"):
            assert box.at != "turn", name
            box.press("BACK")
        yield name
        to_next_turn(box)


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
        box.press("LEFT", "OK")
    box.choose("pass")
    for name in ("results", "roller", "why not best", "same", "alone", "passed", "the moves"):
        yield name
        box.press("OK")
    while box.at != "turn":
        box.press("OK")
    box.press("BACK", "RIGHT", "OK")
    box.settings(dice="4d10", remainder="reste")
    box.start("all-play", [1, 2], compared=True)
    box.roll(9, 9, 8, 6)
    box.press("OK", "OK", "9", "9", "8")
    yield "every way to write it"
    box.press("RIGHT", "OK", "RIGHT", "OK", "OK")
    yield "working on offer"
    while box.at != "moves":
        box.press("OK")
    yield "pages of moves"


def eight_players_to_9999(box):
    box.settings(dice="4d10", target=9999)
    box.start("all-play", WIDE_NAMES, compared=True)
    for turn in range(80):
        box.roll(9, 9, 9, 1)
        box.press("OK", "OK", "9", "9", "9", "LEFT", "OK", *["RIGHT", "OK"] * 7, *["OK"] * 10)
        if turn == 74:
            yield "scoreboard"
            box.box.reboot()
            yield "carry on"
            box.press(*["OK"] * 11)
    yield "a shared win"
    box.press("OK")
    yield "final scores"


def ties(box):
    box.settings(rounds=1)
    box.start("division", WIDE_NAMES[:3])
    for move, answer in (("56/2", "28"), ("65/2", "32R1"), ("56/2", "28")):
        box.roll(2, 5, 6)
        box.play(move, answer)
        while box.at not in ("turn", "winner"):
            box.press("OK")
    yield "two of three"
    box.press("OK", "BACK")
    box.start("all-play", WIDE_NAMES)
    while box.at != "winner":
        if box.at == "turn":
            box.roll(2, 5, 6)
        elif box.at == "hand-over":
            box.choose("pass")
        else:
            box.press("OK")
    yield "all eight"
