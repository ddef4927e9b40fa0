"""The rules of Practice, in which each pupil gets their own divisions and nobody wins.

A pupil is at a step, which is a level of difficulty from 0 to TOP_STEP (see `fits`). Three right first tries
in a row move them up a step, and a wrong one moves them down. A division that they got wrong is asked again
a few questions later.
"""

from shared_rules import answers, dice, lines, match
from shared_rules.class_steps import FIRST_STEP, RUN_TO_GO_UP, TOP_STEP, PupilStep, move_on
from shared_rules.games.division import Division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.dice import RandomBytes

QUESTION = "n"  # the event that gives a pupil a division
MORE = "g"  # the event for a pupil who wants another set
NEW, AGAIN = "new", "again"  # whether a question is a repeat of a missed one
REMAINDERS = "remainders"  # the focus on divisions that have a remainder

MOST_DOTS = 20  # the largest dividend of step 0, where it is drawn as dots
_DEFAULT_GOAL = 10  # new divisions for each pupil, unless the `rounds` setting is on
_ASKED_AGAIN_AFTER = 3  # questions
REMEMBERED = 8  # a new division should differ from this many recent ones
_MOST_DRAWS = 30  # tries at finding one that does. A focus at step 0 may have only two divisions


def fits(step: int, dividend: int, divisor: int) -> bool:
    """Whether a division belongs to this step.

    0     exact, and up to 20, divided by 2 to 5
    1     the table facts of 2 to 6
    2     digits 1 to 6, a remainder, and a quotient up to 10
    3, 4  digits 1 to 6, and a quotient over 10. Step 3 is exact, and step 4 has a remainder
    5     up to two digits, divided by 6 to 9
    6, 7  three digits
    8     four digits
    """
    if not 2 <= divisor <= min(9, dividend):
        return False
    quotient, remainder = divmod(dividend, divisor)
    if step > 5:
        return len(str(dividend)) == (4 if step == 8 else 3)
    if step == 5:
        return dividend <= 99 and divisor >= 6
    if step == 0:
        return not remainder and dividend <= MOST_DOTS and divisor <= 5
    if step == 1:
        return not remainder and quotient <= 10 and divisor <= 6
    has_dice_digits = 1 <= dividend // 10 <= 6 and 1 <= dividend % 10 <= 6 and divisor <= 6
    return has_dice_digits and (quotient > 10) == (step > 2) and bool(remainder) == (step in (2, 4))


def is_table_fact(dividend: int, divisor: int) -> bool:
    return dividend % divisor == 0 and dividend <= 10 * divisor


def draw(step: int, random_bytes: "RandomBytes") -> Division:
    """A random division of this step.

    At step 5, half are the table facts of 7 to 9. At step 7, two in three have a 0 in the quotient.
    """
    if step == 5 and dice.below(2, random_bytes):
        divisor = 7 + dice.below(3, random_bytes)
        return Division(divisor * (1 + dice.below(10, random_bytes)), divisor)
    wants_zero = step == 7 and dice.below(3, random_bytes)
    while True:
        dividend, divisor = _dividend(step, random_bytes), 2 + dice.below(8, random_bytes)
        if not fits(step, dividend, divisor) or (step == 5 and is_table_fact(dividend, divisor)):
            continue
        if step not in (6, 7) or ("0" in str(dividend // divisor)) == bool(wants_zero):
            return Division(dividend, divisor)


def can_show(focus: str, dividend: int, divisor: int) -> bool:
    """Whether this division gives practice in the focus.

    A focus is a divisor, REMAINDERS, or the name of a mistake, which must be possible to make here.
    """
    quotient, remainder = divmod(dividend, divisor)
    if focus.isdigit():
        return divisor == int(focus)
    if focus == "carry-dropped":
        return answers.without_carrying(dividend, divisor)[0] != quotient
    if focus == "missing-zero":
        return "0" in str(quotient)
    if focus == "remainder-too-big":
        return 0 < remainder <= 9 - divisor  # the box takes one digit for a remainder
    if focus == "swapped":
        return remainder not in (0, quotient) and quotient <= 9
    return remainder > 0 or focus == "quotient-off-by-one"


def draw_for(focus: str, step: int, random_bytes: "RandomBytes") -> Division:
    """A random division that gives practice in the focus, with numbers of about this step's size."""
    if focus == "swapped":
        step = min(step, 5)  # it needs a quotient of one digit
    elif focus == "missing-zero":
        step = max(step, 1)  # it needs a quotient of 10
    elif focus == "carry-dropped":
        step = max(step, 3)  # it needs a quotient over 10
    if step < 5:
        lowest, highest = 2, 6 if step else 5
    else:
        lowest, highest = (6, 9) if step == 5 else (2, 9)
    # Steps 0 and 1 have no remainders, unless the focus needs them.
    is_exact = step < 2 and (focus.isdigit() or focus == "quotient-off-by-one")
    while True:
        dividend = _dividend(step, random_bytes)
        divisor = int(focus) if focus.isdigit() else lowest + dice.below(highest - lowest + 1, random_bytes)
        if is_exact:
            dividend -= dividend % divisor
        is_right_size = dividend >= (divisor if step < 2 else 10) and (step > 2 or dividend // divisor <= 10)
        if is_right_size and can_show(focus, dividend, divisor):
            return Division(dividend, divisor)


def _dividend(step: int, random_bytes: "RandomBytes") -> int:
    if step == 0:
        return 1 + dice.below(MOST_DOTS, random_bytes)
    if step == 8:
        hundreds = 10 + dice.below(90, random_bytes)
    else:
        hundreds = 1 + dice.below(9, random_bytes) if step > 5 else 0
    return 100 * hundreds + dice.below(100, random_bytes)


def moves_up(turn: match.Turn) -> bool:
    """Whether this turn's answer took the pupil up a step."""
    if turn.step is None or turn.note == AGAIN or not turn.is_right_first_time():
        return False
    return move_on(turn.step, turn.run, turn.step, True)[0] > turn.step


class Place:
    """One pupil's progress in a game of Practice."""

    def __init__(self, goal: int) -> None:
        self.step = FIRST_STEP
        self.goal = goal  # how many new divisions to answer
        self.done = 0  # new divisions answered
        self.right_first_time = 0  # of those
        self.turn: match.Turn | None = None  # the division that they are working on
        self.run = 0  # right first tries in a row
        self.asked = 0  # questions so far, including repeats
        self.recent: list[str] = []
        self.missed: list[tuple[int, str]] = []  # (`asked` at the time, the division)

    def draw(self, step: int, focus: str, random_bytes: "RandomBytes") -> Division:
        """Picks a new division at random. Every second one targets the focus, if there is one."""
        if focus and not self.done % 2:
            return draw_for(focus, step, random_bytes)
        # One in four comes from a lower step, so that the pupil cannot assume that there is a remainder.
        is_easier = step > 2 and not dice.below(4, random_bytes)
        return draw(1 + dice.below(step - 1, random_bytes) if is_easier else step, random_bytes)

    def due_again(self) -> str:
        """The missed division that should be asked next, such as `53/4`, or "".

        Once the pupil has reached their goal, it may come one question sooner.
        """
        gap = _ASKED_AGAIN_AFTER - 1 if self.done >= self.goal else _ASKED_AGAIN_AFTER
        return self.missed[0][1] if self.missed and self.asked + 1 - self.missed[0][0] >= gap else ""

    def is_finished(self) -> bool:
        return self.done >= self.goal and not self.turn and not self.due_again()

    def note_first_try(self, word: str, is_right: bool) -> None:
        """Moves the pupil up or down a step, and remembers a missed division."""
        self.step, self.run = move_on(self.step, self.run, self.step, is_right)
        if is_right:
            self.right_first_time += 1
        else:
            self.missed.append((self.asked, word))


class Rules(match.Game):
    def __init__(self, players: list[str], options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.each = self.rounds or _DEFAULT_GOAL  # new divisions in one set
        self.places = [Place(self.each) for _ in players]
        self._as_of: int | None = None

    def legal_moves(self, faces: "dice.Dice") -> list[Division]:
        return []

    def is_over(self) -> bool:
        return bool(self.places) and all(place.is_finished() for place in self.places)

    def unfinished(self) -> list[match.Turn]:
        return [place.turn for place in self.places if place.turn and place.turn.tries]

    def question_event(
        self,
        seat: int,
        random_bytes: "RandomBytes",
        stored: "PupilStep | None" = None,
        as_of: "int | None" = None,
    ) -> list[str]:
        """The pupil's next question. A new one is at their `stored` step, or else at this game's."""
        place = self.places[seat]
        if word := place.due_again():
            return [QUESTION, str(seat), word, str(place.step), AGAIN]
        at = stored or PupilStep(place.step, place.run)
        for _ in range(_MOST_DRAWS):
            word = place.draw(at.step, at.focus, random_bytes).word
            if word not in place.recent:
                break
        event = [QUESTION, str(seat), word, str(at.step), NEW, str(at.run)]
        return event if as_of is None else event + [str(as_of)]

    def more_event(self, seat: int) -> list[str]:
        """A pupil who has finished asks for another set."""
        return [MORE, str(seat)]

    def try_event(self, seat: int, answer: str) -> list[str]:
        """A MISS or an ANSWER. A right answer scores one point, unless the division is a repeat."""
        turn = self.places[seat].turn
        assert turn and turn.move
        words, is_wrong = [str(seat), turn.move.word, answer], turn.move.mistake(answer)
        if is_wrong and not turn.tries and self.options["divides"] != "strict":
            return [match.MISS] + words
        return [match.ANSWER] + words + [str(int(not is_wrong and turn.note != AGAIN))]

    def _apply(self, kind: str, words: list[str]) -> list[match.Turn]:
        if kind == QUESTION:
            return self._apply_question(words)
        if kind == MORE:
            (seat,) = words
            self.places[self._seat(seat)].goal += self.each
            return []
        if kind == match.MISS:
            seat, word, answer = words
            return self._mark(self._seat(seat), _division(word), answer, None)
        if kind == match.ANSWER:
            seat, word, answer, shown = words
            return self._mark(self._seat(seat), _division(word), answer, lines.number(shown))
        raise ValueError(f"'{kind}' is not an event of this game")

    def _apply_question(self, words: list[str]) -> list[match.Turn]:
        seat, word, step, new_or_again = words[:4]
        more = [lines.number(number) for number in words[4:]]  # the run and `as_of`, if they were recorded
        is_known = new_or_again in (NEW, AGAIN) and lines.number(step) <= TOP_STEP and len(more) <= 2
        if not is_known or (more and more[0] >= RUN_TO_GO_UP):
            raise ValueError("not a question of this game")
        place, move = self.places[self._seat(seat)], _division(word)
        if more:
            place.run = more[0]
        elif int(step) != place.step:
            place.run = 0
        place.step = int(step)
        if len(more) == 2:
            self._as_of = more[1]
        return self._assign_division(int(seat), move, new_or_again)

    def _assign_division(self, seat: int, move: Division, new_or_again: str) -> list[match.Turn]:
        """Gives the pupil a division. Also returns their previous turn, if its last record was damaged."""
        place = self.places[seat]
        interrupted, turn = place.turn, match.Turn(seat, (), None)
        turn.move, turn.note = move, AGAIN if new_or_again == AGAIN else ""
        turn.step, turn.run, turn.as_of = place.step, place.run, self._as_of
        place.turn, place.asked = turn, place.asked + 1
        place.recent = place.recent[1 - REMEMBERED :] + [move.word]
        place.missed = [(asked, word) for asked, word in place.missed if word != move.word]
        return [interrupted] if interrupted and interrupted.tries else []

    def _make_current(self, seat: int, move: Division) -> list[match.Turn]:
        """Makes this pupil and division the current ones, even if the question's record was damaged."""
        self.seat = seat
        turn = self.places[seat].turn
        if turn and turn.move and turn.move.word == move.word:
            return []
        return self._assign_division(seat, move, NEW)

    def _mark(self, seat: int, move: Division, answer: str, shown: "int | None") -> list[match.Turn]:
        """Applies one try. `shown` is the points that the box showed, or None if a second try is to come."""
        mistake = move.mistake(answer)
        done = self._make_current(seat, move)
        place = self.places[seat]
        turn = place.turn
        assert turn
        is_new = turn.note != AGAIN
        if is_new and not turn.tries:
            place.note_first_try(move.word, not mistake)
        turn.tries.append((answer, mistake))
        if shown is None:
            return done
        self._award(turn, shown, int(is_new and not mistake))
        place.turn = None
        if is_new:
            place.done += 1
        return done + [turn]


def _division(word: str) -> Division:
    dividend, divisor = map(lines.number, word.split("/"))
    if not 1 < divisor <= dividend:
        raise match.Illegal(f"{word} is never asked")
    return Division(dividend, divisor)
