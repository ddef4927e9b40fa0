"""All-Play in teams: the teacher's taps, scored by the shared rules."""

import pytest

from dicebox.classroom import team_game
from dicebox.classroom.team_game import TeamGame
from shared_rules import settings


def played(teams, taps, **options):
    return TeamGame(teams, settings.DEFAULTS | options, taps.split())


def test_the_rule_books_example():
    boards = "right:56/2 right:65/2 right:65/2 right:56/2 right:26/5 wrong:25/6"
    game = played(6, f"dice:256 boards {boards} reveal")
    assert game.rules.totals == [38, 0, 0, 0, 5, 0]
    assert [game.cancelled_by(turn) for turn in game.results() if turn.note == "same"] == [[2], [1], [0]]
    assert game.rules.best_not_taken().word == "62/5"


def test_a_wrong_answer_cancels_nobody_and_the_teams_take_turns_to_roll():
    first = "dice:256 boards wrong:56/2 right:56/2 pass reveal"
    game = played(3, f"{first} dice:256 boards right:65/2 right:65/2 wrong:65/2 reveal")
    assert (game.roller, game.rules.totals) == (1, [0, 38 + 32, 0])
    assert game.cancelled_by(game.results()[0]) == [1]


def test_a_board_can_be_entered_again_or_out_of_order():
    game = played(3, "dice:256 boards team:2 right:26/5 right:56/2 right:56/2 team:1 right:65/2 reveal")
    assert game.rules.totals == [38, 32, 5]


@pytest.mark.parametrize(
    ("before", "tap"),
    [
        ("", "dice:111"),
        ("", "dice:789"),
        ("", "reveal"),
        ("dice:256", "dice:345"),
        ("dice:256", "pass"),
        ("dice:256 boards", "right:57/2"),
        ("dice:256 boards", "team:2"),
        ("dice:256 boards", "team:x"),
        ("dice:256 boards pass", "reveal"),
        ("dice:256 boards pass pass", "right:56/2"),
        ("dice:256 boards pass pass reveal " * 2, "dice:256"),
    ],
)
def test_a_tap_that_is_not_due_is_ignored(before, tap):
    assert played(2, f"{before} {tap}", ones="no", rounds="2").taps == before.split()


@pytest.mark.parametrize(("teams", "rolls"), [(2, 12), (5, 15), (7, 14), (8, 16)])
def test_a_game_of_rounds_ends_when_all_have_rolled_equally_often(teams, rolls):
    options = settings.DEFAULTS | {"rounds": "12", "dice": "3d10", "ones": "no"}
    game = TeamGame(teams, options)
    while not game.rules.winners:
        game.roll()
        for tap in ("boards", *["pass"] * (teams - 1), f"right:{game.rules.moves[0].word}", "reveal"):
            game.take(tap)
    game.roll()
    assert (game.rolls, team_game.length(teams, options), game.rules.winners) == (rolls, rolls, [teams - 1])
