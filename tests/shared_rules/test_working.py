"""The lines of working that the box shows for a division."""

from shared_rules import settings, working
from shared_rules.games.division import Division


def worked(dividend, divisor, form="remainder"):
    move = Division(dividend, divisor)
    steps = list(working.steps(move, form, settings.DEFAULTS))
    assert len(steps) == working.step_count(move, form)
    return [(step.sum, step.words) for step in steps]


def test_the_two_examples():
    assert worked(53, 4) == [
        ("4 × 10 = 40", "and 13 are left"),
        ("4 × 3 = 12", "and 1 is left"),
        ("10 + 3 = 13", "with 1 left over"),
    ]
    assert worked(612, 6) == [
        ("6 × 100 = 600", "and 12 are left"),
        ("No tens", "6 × 10 is too many"),
        ("6 × 2 = 12", "and none are left"),
        ("100 + 2 = 102", "with none left over"),
    ]


def test_a_zero_in_the_ones_and_a_last_step_with_nothing_to_add():
    assert worked(51, 5)[1:] == [
        ("No more 5s", "as only 1 is left"),
        ("10 groups", "of 5, with 1 left over"),
    ]
    assert worked(4000, 4)[1:] == [
        ("No hundreds", "4 × 100 is too many"),
        ("No tens", "4 × 10 is too many"),
        ("No more 4s", "as none are left"),
        ("1000 groups", "of 4, with none left over"),
    ]
    assert worked(11, 6)[1:] == [("1 group", "of 6, with 5 left over")]


def test_a_fraction_or_a_decimal_shares_out_what_is_left():
    assert worked(53, 4, "fraction")[3:] == [("1÷4 = 1/4", "Share it out: 13 1/4")]
    assert worked(53, 4, "decimal")[3:] == [("1÷4 = 0.25", "Share it out: 13.25")]
    assert worked(52, 4, "decimal") == worked(52, 4)


def numbers(text):
    return [int(word) for word in text.replace("none", "0").replace(",", "").split() if word.isdigit()]


def test_every_line_is_true_for_every_division_that_the_box_can_ask():
    for dividend in list(range(10, 1000)) + list(range(1000, 10000, 101)):
        for divisor in range(1, 10):
            steps, left, parts = worked(dividend, divisor), dividend, []
            assert len(steps) == len(str(dividend // divisor)) + 1
            for large, small in steps[:-1]:
                if large.startswith("No more"):
                    assert (numbers(small), left < divisor) == ([left], True)
                elif large.startswith("No"):
                    by, place = numbers(small)
                    assert (by, by * place > left) == (divisor, True)
                else:
                    by, part, product = numbers(large)
                    left -= product
                    parts.append(part)
                    assert (by, by * part, numbers(small)) == (divisor, product, [left])
            assert (sum(parts), left) == divmod(dividend, divisor)
            assert numbers(steps[-1][0]) == parts * (len(parts) > 1) + [sum(parts)]
            assert numbers(steps[-1][1]) == ([left] if len(parts) > 1 else [divisor, left])
