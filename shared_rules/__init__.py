"""The rules of the games and the data formats, which the box and the laptop must agree on.

This package does no I/O, uses only integers, and runs on both CPython and MicroPython. A name is
public only if docs/commands.md shows it. The public functions raise ValueError for any bad argument.

Throughout, a "word" is a string with no spaces, as the log writes it: the move `56/2`, or the answer `4R1`.
"""

from shared_rules.answers import MISTAKES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.match import Move

__all__ = ("MISTAKES", "VERSION", "best_move", "legal_moves", "mistake")

VERSION = "2.1.1"

# Each function imports `library` only when it is called, to keep it out of the box's heap.


def legal_moves(
    dice: "list[int] | tuple[int, ...]", *, game: str = "division", allow_ones: bool = True
) -> "list[Move]":
    """The moves for a roll such as (2, 5, 6), best first. With `allow_ones=False`, none divides by 1."""
    from shared_rules import library

    return library.legal_moves(dice, game, allow_ones)


def best_move(
    dice: "list[int] | tuple[int, ...]", *, game: str = "division", allow_ones: bool = True
) -> "Move | None":
    """The first of `legal_moves`, or None if the roll has no move."""
    moves = legal_moves(dice, game=game, allow_ones=allow_ones)
    return moves[0] if moves else None


def mistake(dividend: int, divisor: int, answer: "int | str") -> "str | None":
    """One of MISTAKES, or None if the answer is right. It takes 28, "27 R 2", "4 1/6" or "4.17"."""
    from shared_rules import library

    return library.mistake(dividend, divisor, answer)
