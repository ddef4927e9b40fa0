"""Random presses, shakes and chords, in every game, setting and language, on real MicroPython."""

from random import Random

import pytest

from dicebox import boards
from dicebox.common import languages
from dicebox.virtual.box import BUTTONS
from dicebox.virtual.sim.clock import TICKS_PERIOD
from shared_rules import games, records, settings
from tests.support.campaigns import TORTURE
from tests.support.logs import replayed
from tests.support.played_box import MENU_GAMES, misfits

BOARDS = ["pico", "macropad", "pico", "pico"] if TORTURE else ["pico", "macropad"]
PLACES = [*MENU_GAMES, "quick", "settings", "self-test"]
MOVES_A_VISIT = {"pico": 500, "macropad": 500} if TORTURE else {"pico": 150, "macropad": 40}
ROUNDS = 63 if TORTURE else 3  # of every place
CLASSES = [
    ("aaaaaa000001", "1", "4A", range(1, 29), "1l7s5z39" * 7),
    ("bbbbbb000001", "2", "W" * 16, range(1, 100)),
]
LANGUAGES = list(languages.available())
MOST_HEAP_GROWTH = 2048


def fidget(box, random):
    kind, button = random.random(), random.choices(BUTTONS, weights=(3, 2, 3, 7, 1))[0]
    if kind < 0.03 and "knob" in box.box.board.parts:
        box.box.do("turn", random.randint(-25, 25), random.choice([6, 12, 30]))  # while the next moves go on
    elif kind < 0.86:
        box.press(button)
    elif kind < 0.93:
        box.press(random.choice("0123456789*#ABCD"))
    elif kind < 0.95:
        box.box.do("move", random.choice(["shake", "shake", "lift", "knock"]), False)
        box.box.wait(random.randrange(900))
    else:
        held = {button, *random.sample(BUTTONS, random.randrange(3))}
        for down, longest_ms in ((True, 1200), (False, 60)):
            for name in sorted(held):
                box.box.do("switch", name, down)
            box.box.wait(random.randrange(1, longest_ms))


def go_home(box):
    """By BACK, and saying yes when asked."""
    box.box.wait(2500)
    for _ in range(60):
        if box.at == "home":
            return
        box.choose("leave") if box.at == "leave" else box.press("BACK")
    pytest.fail(f"No way out of:\n{box.screen}")


def visit(box, place, random):
    options = {name: random.choice(choices) for name, choices in settings.CHOICES.items()}
    deck = random.choice(["4" * 13, "2" * 13, "4443000000000"])
    rounds = random.choice(["off", "off", 1, 3, 20])
    box.settings(**options, target=random.choice(["usual", 50, 150, 9999]), deck=deck, rounds=rounds)
    box.hold(*CLASSES[: random.randrange(len(CLASSES) + 1)])
    if place == "settings":
        box.open_settings()
    elif place == "self-test":
        box.press("OK", "LEFT", "OK")
    elif place != "quick":
        listing = games.listing(place)
        fewest, most = (2, 2) if place == "card-deal" and deck != "4" * 13 else listing.players
        level = random.choice(["", "", "easy", "hard"]) if listing.box_plays else ""
        players = [1, 2, 3, 4, None, None, None, None][: 1 if level else random.randint(fewest, most)]
        box.start(place, players, level, random.random() < 0.5)


def assert_the_log_replays(box):
    sessions = {}
    for line in box.log().splitlines(keepends=True):
        sessions.setdefault(records.decode(line)[0], []).append(line)
    for lines in list(sessions.values())[1:]:  # the oldest may have lost its start to make room
        played = replayed(lines)
        assert (played.unreadable, any(turn.differs for turn in played.turns)) == (0, False)


@pytest.mark.parametrize(("number", "board"), list(enumerate(BOARDS)))
def test_children(new_box, number, board):
    random, seen, heaps = Random(number), set(), []
    wraps_in_ms = random.randrange(MOVES_A_VISIT[board] * 1000)
    box = new_box(board=boards.load(board), seed=number, first_tick_ms=TICKS_PERIOD - wraps_in_ms)
    for done in range(ROUNDS):
        for turn, place in enumerate(PLACES, done):
            box.settings(language=LANGUAGES[turn % len(LANGUAGES)])
            visit(box, place, random)
            for _ in range(MOVES_A_VISIT[board]):
                fidget(box, random)
                if box.screen not in seen:
                    seen.add(box.screen)
                    assert misfits(box.measure()["labels"]) == [], box.screen
            go_home(box)
            assert box.crash() == ""
        hello = box.ask("hello")
        box.ask("stored", hello["id"], hello["end"])
        # Measure in the same state each time, as the language, the dice and the classes all take heap.
        box.settings(**settings.DEFAULTS | {"language": LANGUAGES[-1]})
        box.hold()
        box.press("ROLL", "BACK")
        heaps.append(box.measure(collect=True)["heap"])
    assert int(hello["up"]) == pytest.approx(box.box.reply["now_us"] / 1e6, abs=3)
    assert int(hello["up"]) * 1000 > wraps_in_ms
    # The heap at the home screen varies with the last roll, so compare the lows of the later two thirds.
    third = ROUNDS // 3
    growth = min(heaps[-third:]) - min(heaps[third : 2 * third])
    assert growth < MOST_HEAP_GROWTH, heaps
    assert_the_log_replays(box)
    moves = ROUNDS * len(PLACES) * MOVES_A_VISIT[board]
    print(
        f"box {number}, a {board}: {moves} moves, {len(seen)} different screens, heap growth {growth} bytes"
    )
