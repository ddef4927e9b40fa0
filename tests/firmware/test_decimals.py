"""A division's solutions, checked with Fraction. MicroPython lacks that, so this runs only on CPython."""

from fractions import Fraction

from hypothesis import example, given
from hypothesis import strategies as st

from shared_rules import settings, working
from shared_rules.games.division import Division


@given(st.integers(0, 10**6), st.integers(1, 30) | st.integers(1, 10**5))
@example(13, 12)  # a 0 straight after the point
@example(21, 20)  # the same, and exact
@example(1101, 1001)  # 1.099...
@example(1102, 1001)  # 1.100..., whose zeros must stay
@example(10001, 10000)  # only zeros in three places
@example(30000, 3)  # a 0 in the thousands
def test_every_solution_has_the_divisions_value(dividend, divisor):
    move, exact = Division(dividend, divisor), Fraction(dividend, divisor)
    (decimal,), (fraction,) = move.solutions("decimal"), move.solutions("fraction")
    digits = decimal.rstrip("…")
    if decimal == digits:
        assert Fraction(digits) == exact
    else:
        assert len(digits.partition(".")[2]) == 3
        assert 0 < exact - Fraction(digits) < Fraction(1, 1000)
    assert sum(map(Fraction, fraction.split("+"))) == exact
    assert [move.mistake(word.rstrip("…")) for word in move.solutions("choose")] in ([None], [None] * 3)
    if move.remainder:
        assert list(working.steps(move, "decimal", settings.DEFAULTS))[-1].words.endswith(" " + decimal)
