"""Where each pupil of a class is in Practice. A box keeps one small file of these for each class.

A sync replaces the file with the laptop's, and the pupils' answers on the box then move them on.
docs/developers/formats.md describes the file.
"""

from shared_rules import lines

FIRST_STEP, TOP_STEP = 2, 8
RUN_TO_GO_UP = 3  # as one miss moves a pupil down, they end up getting about four in five right

# What a pupil's Practice can focus on: nothing, remainders, one kind of mistake, or one divisor.
FOCUSES = (
    "",
    "remainders",
    "remainder-as-decimal",
    "remainder-left-out",
    "remainder-too-big",
    "counted-up",
    "swapped",
    "missing-zero",
    "quotient-off-by-one",
    "wrong-remainder",
    "carry-dropped",
) + tuple("23456789")
FOCUS_LETTERS = "-rdlbcszqwk23456789"  # one for each of FOCUSES
_EARNED, _GIVEN, _CHOSEN = "+", ".", "!"
_NOT_KNOWN = "-"


def move_on(step: int, run: int, asked: int, is_right: bool) -> tuple[int, int]:
    """A pupil's step, and their run of right answers, after a first try at a question of step `asked`.

    The two steps differ if there has been news of the pupil since the question was set. A miss at a harder
    step, or a right answer at an easier one, then says nothing new.
    """
    if not is_right:
        return (step, run) if asked > step else (max(0, step - 1), 0)
    if asked < step:
        return step, run
    return (step, run + 1) if run + 1 < RUN_TO_GO_UP else (min(TOP_STEP, step + 1), 0)


class PupilStep:
    """One pupil's place in Practice.

    run        right first tries in a row, towards the next step
    focus      one of FOCUSES
    chosen_at  when the teacher last chose a step for them, in Unix seconds, or 0
    is_earned  whether they have answered on this box since it was given their step
    is_chosen  whether the teacher chose this step, and they have not yet practised at it
    """

    def __init__(
        self,
        step: int = FIRST_STEP,
        run: int = 0,
        focus: str = "",
        chosen_at: int = 0,
        is_earned: bool = False,
        *,
        is_chosen: bool = False,
    ) -> None:
        self.step = step
        self.run = run
        self.focus = focus
        self.chosen_at = chosen_at
        self.is_earned = is_earned
        self.is_chosen = is_chosen

    def word(self) -> str:
        letter = FOCUS_LETTERS[FOCUSES.index(self.focus)]
        source = _EARNED if self.is_earned else _GIVEN
        if self.is_chosen:
            source = _CHOSEN
        return f"{self.step}{self.run}{letter}{source}{self.chosen_at or ''}"


class ClassSteps:
    """`as_of` is the latest `chosen_at` that the laptop knew of, or None if no laptop has sent these steps.

    Each question's record repeats it, so the laptop can tell whether the box had heard of a chosen step.
    """

    def __init__(self, as_of: "int | None" = None, words: "dict[str, str] | None" = None) -> None:
        self.as_of = as_of
        self._words = words or {}  # by pupil number. They are decoded only for those who play

    def pupils(self) -> list[str]:
        return sorted(self._words)

    def of(self, pupil: str) -> PupilStep:
        """A pupil who is not in the file, or whose word makes no sense, is at the first step."""
        word = self._words.get(pupil, "")
        try:
            step, run, letter, source = list(word[:4])
            focus, chosen_at = FOCUSES[max(0, FOCUS_LETTERS.find(letter))], lines.number(word[4:] or "0")
            return PupilStep(
                min(int(step), TOP_STEP),
                int(run) % RUN_TO_GO_UP,
                focus,
                chosen_at,
                is_earned=source == _EARNED,
                is_chosen=source == _CHOSEN,
            )
        except ValueError:
            return PupilStep()

    def put(self, pupil: str, place: PupilStep) -> None:
        self._words[pupil] = place.word()

    def is_same_as(self, other: "ClassSteps") -> bool:
        """Whether they differ only in which steps were earned on the box."""
        return self._text().replace(_EARNED, _GIVEN) == other._text().replace(_EARNED, _GIVEN)

    def encode(self) -> bytes:
        return lines.seal([self._text()])

    def _text(self) -> str:
        return " ".join([_NOT_KNOWN if self.as_of is None else str(self.as_of)] + lines.to_pairs(self._words))


def decode(data: bytes) -> ClassSteps:
    """A missing or damaged file has no pupils."""
    words = lines.unseal(data) or [_NOT_KNOWN]
    return ClassSteps(int(words[0]) if words[0].isdigit() else None, lines.from_pairs(words[1:]))
