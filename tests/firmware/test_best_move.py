"""After a move that was not best, the box gives a reason that is true, and that fits the screen."""

import re
import sys
from itertools import combinations_with_replacement
from unittest import mock

import pytest

from dicebox.virtual.sim import framebuf
from shared_rules import match, settings
from shared_rules.games import all_play, damult, division
from tests.firmware.fitting import misfits_on

with mock.patch.dict(sys.modules, framebuf=framebuf):
    from box.ui import best_move, results

# What each sentence claims, given the best move, the player's move, and the numbers in the sentence.
CLAIMS = {
    r"It leaves nothing over\.": lambda best, mine: not best.remainder and mine.remainder,
    r"It divides by a smaller die\.": lambda best, mine: best.divisor < mine.divisor,
    r"It divides a bigger number\.": lambda best, mine: best.dividend > mine.dividend,
    r"Multiply by the biggest die\.": lambda best, mine: best.multiplier >= max(best.addends),
    r"(\d+) is even,": lambda best, _, n: (n, best.divisor, n % 2) == (best.dividend, 2, 0),
    r"Add the digits: (\d)\+(\d)(?:\+(\d))? = (\d+)\.": lambda best, _, *n: (
        int("".join(map(str, n[:-1]))) == best.dividend and sum(n[:-1]) == n[-1]
    ),
    r"([39]) goes into (\d+),": lambda best, _, d, n: d == best.divisor and n % d == 0,
    r"(\d+) halves twice:": lambda best, _, n: (n, best.divisor) == (best.dividend, 4),
    r"(\d+), then (\d+),": lambda best, _, half, quarter: best.dividend == 2 * half == 4 * quarter,
    r"(\d+) ends in ([05]),": lambda best, _, n, last: (n, n % 10, best.divisor) == (best.dividend, last, 5),
    r"2 and 3 both go into (\d+),": lambda best, _, n: (n, n % 6, best.divisor) == (best.dividend, 0, 6),
    r"Use the ([78]) times table:": lambda best, _, d: d == best.divisor,
    r"(\d) × (\d+) = (\d+),": lambda best, _, d, q, n: d * q == n == best.dividend,
    r"so ÷(\d) leaves nothing\.": lambda best, _, d: d == best.divisor and best.dividend % d == 0,
    r"(\d+)÷(\d) gets (\d+) \+ 10 = (\d+)": lambda best, _, n, d, q, points: (
        n == d * q and q + 10 == points == best.points
    ),
}


def is_true(line, best, mine):
    for pattern, claim in CLAIMS.items():
        if found := re.fullmatch(pattern, line):
            return claim(best, mine, *[int(number) for number in found.groups() if number])
    return False


@pytest.mark.parametrize(
    ("rules", "dice", "ones"),
    [(division.Rules, dice, ones) for dice in ("3d10", "4d10") for ones in ("yes", "no")]
    + [(damult.Rules, "3d6", "yes")],
)
def test_every_reason_is_true_and_fits(rules, dice, ones):
    """The rolls of ten-sided dice include those of six-sided ones."""
    game = rules(["99"], settings.DEFAULTS | {"dice": dice, "ones": ones, "remainder": "reste"})
    drawn = set()
    for faces in combinations_with_replacement(game.dice_set.faces, game.dice_set.count):
        game.moves = game.legal_moves(faces)
        for move in game.moves:
            turn = match.Turn(0, faces, game.moves[0])
            turn.move, turn.points = move, move.points
            reason, why = best_move.short_reason(turn), best_move.screen(game, turn)
            if move.points == turn.best_points:
                assert (reason, why) == ("", None)
                continue
            lines = [reason, *(why.as_text().splitlines()[1:-1] if why else ())]
            assert [line for line in lines if not is_true(line, turn.best, move)] == [], move.word
            assert why or reason != "It leaves nothing over."
            # Digits are all as wide, but for a narrow 1.
            shape = re.sub("[02-9]", "8", f"{move.word} {move.points} {turn.best} {move.solution()} {lines}")
            if shape not in drawn:
                drawn.add(shape)
                result = results.points(game, turn, "Right!", ("", ""), reason)
                turn.points = 0
                for screen in (result, best_move.screen(game, turn)):
                    assert misfits_on(screen) == [], move.word


@pytest.mark.parametrize(
    ("moves", "free"),
    [(["56/2", None], "65/2"), (["62/5", "65/2"], "56/2"), (["56/2", "65/2"], "62/5")],
)
def test_a_wrong_answer_still_takes_its_move(moves, free):
    game = all_play.Rules(["1", "2"], settings.DEFAULTS)
    game.apply(game.roll_event((2, 5, 6)))
    for seat, word in enumerate(moves):
        game.apply(game.entry_event(seat, word and game.find(word), "1" if word else match.NOTHING))
    assert game.best_not_taken().word == free


@pytest.mark.parametrize(
    ("dice", "move", "title", "stars"),
    [((2, 5, 6), "56/2", "★ Nobody took 65÷2", ["65÷2"]), ((4, 4, 4), "44/4", "Every move was taken", [])],
)
def test_all_play_stars_only_the_best_move_that_nobody_took(box, dice, move, title, stars):
    box.start("all-play", [1, 2], compared=True)
    box.roll(*dice)
    box.press("OK", "OK")
    box.pick(move)
    box.press("LEFT", "OK", "RIGHT", "OK", "OK", "OK", "OK")
    assert box.screen.splitlines()[0] == title
    assert re.findall(r"(\S+) \d+ ★", box.screen) == stars


def test_the_winner_with_fewer_right_answers_is_shown_what_won(box):
    box.settings(rounds=2, divides="strict")
    box.start("division", [1, 2])
    for dice, answer in (((6, 6, 1), "66"), ((4, 4, 4), "11"), ((4, 4, 4), "12"), ((4, 4, 4), "11")):
        box.roll(*dice)
        box.play("{}{}/{}".format(*dice), answer)
        while box.at not in ("turn", "winner"):
            box.press("BACK")
    assert "Pupil 1 wins!\nwith the most points: 76\nPupil 1 ✓1 right\nPupil 2 ✓2 right" in box.screen


def test_the_winner_at_cards_is_shown_what_won(box):
    box.start("card-dice", [1, 2])
    box.press("OK")
    box.roll(3, 4)
    box.press("7", "OK", "OK", "OK", "OK", "LEFT", "RIGHT", "OK", "RIGHT", "OK")
    assert "Pupil 2 wins!\nwith no cards left" in box.screen
