"""The rolls on which "largest number over smallest die" is not the best move."""

from itertools import permutations

import pytest

from dicebox.reports.odds import bonus_rolls


@pytest.mark.parametrize(
    ("dice", "ones", "rolls", "different"),
    [
        ("3d6", "yes", 21, 4),
        ("3d6", "no", 33, 7),
        ("3d10", "yes", 63, 11),
        ("3d10", "no", 81, 15),
        ("4d6", "yes", 84, 5),
        ("4d6", "no", 152, 12),
    ],
)
def test_how_many_there_are(dice, ones, rolls, different):
    found = bonus_rolls("division", {"dice": dice, "ones": ones})
    assert (sum(len(set(permutations(roll))) for roll in found), len(found)) == (rolls, different)


def test_which_they_are():
    usual = [(2, 3, 4), (2, 5, 6), (4, 5, 5), (4, 5, 6)]
    assert bonus_rolls("division", {}) == usual
    assert bonus_rolls("all-play", {"ones": "no"}) == [(1, 2, 2), (1, 2, 3), (1, 5, 5), *usual]
    assert bonus_rolls("damult", {}) == []
