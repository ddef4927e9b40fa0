"""The steps as the teacher sees them: what each holds, and which one a division belongs to."""

from functools import cache
from typing import NamedTuple

from dicebox.common.languages import N_
from shared_rules.games import practice
from shared_rules.games.division import Division


class Step(NamedTuple):
    title: str  # for the teacher
    skill: str  # for parents and children
    example: Division
    common_core: tuple[str, ...]  # the US standards, whose first digit is the grade
    years: str  # in England
    ready_to_progress: tuple[str, ...]  # England's criteria

    @property
    def grades(self) -> str:
        return " and ".join(code[0] for code in self.common_core)

    def __str__(self) -> str:
        return f"{self.title}, such as {self.example.dividend}÷{self.example.divisor}"


_FACTS, _LONG = "3.OA.C.7", "4.NBT.B.6"
STEPS = {
    0: Step(
        "sharing up to 20",
        N_("sharing up to 20 things into equal groups"),
        Division(10, 2),
        ("3.OA.A.2",),
        "2 and 3",
        ("2MD-2", "3MD-1"),
    ),
    1: Step(
        "times-table facts",
        N_("dividing with the times tables up to 6"),
        Division(24, 6),
        (_FACTS,),
        "3 and 4",
        ("3NF-2", "4NF-1"),
    ),
    2: Step(
        "small remainders",
        N_("small divisions that leave some over"),
        Division(25, 6),
        (_LONG,),
        "4",
        ("4NF-2",),
    ),
    3: Step(
        "answers over ten",
        N_("divisions with an answer over ten"),
        Division(52, 4),
        (_FACTS, _LONG),
        "3 and 4",
        (),
    ),
    4: Step(
        "over ten with a remainder",
        N_("divisions with an answer over ten that leave some over"),
        Division(53, 4),
        (_LONG,),
        "4 and 5",
        ("4NF-2", "5MD-4"),
    ),
    5: Step(
        "dividing by 6 to 9",
        N_("dividing by 6, 7, 8 and 9"),
        Division(94, 7),
        (_FACTS, _LONG),
        "4",
        ("4NF-1", "4NF-2"),
    ),
    6: Step(
        "three-digit numbers",
        N_("dividing three-digit numbers"),
        Division(535, 4),
        (_LONG,),
        "5",
        ("5MD-4",),
    ),
    7: Step(
        "a zero in the answer",
        N_("divisions with a zero in the answer"),
        Division(612, 6),
        (_LONG,),
        "5",
        ("5MD-4",),
    ),
    8: Step(
        "four-digit numbers",
        N_("dividing four-digit numbers"),
        Division(4218, 6),
        (_LONG,),
        "5",
        ("5MD-4",),
    ),
}


@cache
def step_of(dividend: int, divisor: int) -> int:
    """The lowest step that the division fits, or else the one that it is most like."""
    quotient, remainder = divmod(dividend, divisor)
    if dividend > 999:
        return 8
    if dividend > 99:
        return 7 if "0" in str(quotient) else 6
    for step in range(6):
        if practice.fits(step, dividend, divisor):
            return step
    if quotient <= 10:
        return 2
    return 4 if remainder else 3
