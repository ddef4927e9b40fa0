"""Practice: each pupil has divisions of their own, at their own step. Nobody waits, and nobody wins."""

from shared_rules import dice, lines, match
from shared_rules.games.division import Division

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.dice import RandomBytes

QUESTION = "n"
MORE = "g"
NEW, AGAIN = "new", "again"
REMAINDERS = "remainders"

FIRST_STEP, TOP_STEP = 2, 7
_EACH = 10  # new divisions, unless the rounds setting says
_RUN_TO_GO_UP = 3  # with one miss to go down, this settles where about four in five are right
_ASKED_AGAIN_AFTER = 3
REMEMBERED = 8  # divisions that are not set afresh


def fits(step: int, dividend: int, divisor: int) -> bool:
    quotient, remainder = divmod(dividend, divisor)
    if step > 5:
        return 100 <= dividend <= 999 and 2 <= divisor <= 9
    if step == 5:
        return 20 <= dividend <= 99 and 6 <= divisor <= 9
    has_dice_digits = 1 <= dividend // 10 <= 6 and 1 <= dividend % 10 <= 6 and 2 <= divisor <= 6
    return has_dice_digits and (quotient > 10) == (step > 2) and bool(remainder) == (step in (2, 4))


def draw(step: int, random_bytes: "RandomBytes") -> Division:
    """One of the step's divisions. Two in three at the top step have a 0 in the quotient."""
    wants_zero = step == TOP_STEP and dice.below(3, random_bytes)
    while True:
        dividend, divisor = _dividend(step, random_bytes), 2 + dice.below(8, random_bytes)
        if fits(step, dividend, divisor) and (
            step < 6 or ("0" in str(dividend // divisor)) == bool(wants_zero)
        ):
            return Division(dividend, divisor)


def can_show(focus: str, dividend: int, divisor: int) -> bool:
    """`focus` is what a pupil should practise: the name of a mistake, a divisor, or REMAINDERS."""
    quotient, remainder = divmod(dividend, divisor)
    if focus.isdigit():
        return divisor == int(focus)
    if focus == "missing-zero":
        return "0" in str(quotient)
    if focus == "remainder-too-big":
        return 0 < remainder <= 9 - divisor  # the box takes one digit for a remainder
    if focus == "swapped":
        return remainder not in (0, quotient) and quotient <= 9
    return remainder > 0 or focus == "quotient-off-by-one"


def draw_for(focus: str, step: int, random_bytes: "RandomBytes") -> Division:
    """A division of about the step's size on which the focus can show."""
    step = min(step, 5) if focus == "swapped" else step
    lowest, count = (2, 5) if step < 5 else (6, 4) if step == 5 else (2, 8)
    while True:
        dividend = _dividend(step, random_bytes)
        divisor = int(focus) if focus.isdigit() else lowest + dice.below(count, random_bytes)
        if dividend >= 10 and (step > 2 or dividend // divisor <= 10) and can_show(focus, dividend, divisor):
            return Division(dividend, divisor)


def _dividend(step: int, random_bytes: "RandomBytes") -> int:
    hundreds = 1 + dice.below(9, random_bytes) if step > 5 else 0
    return 100 * hundreds + dice.below(100, random_bytes)


class Place:
    """Where one pupil has got to."""

    def __init__(self, goal: int) -> None:
        self.step = FIRST_STEP
        self.is_placed = False  # the step is the pupil's own, and not just where everybody begins
        self.focus = ""  # see `can_show`. Only the choice of questions depends on it, so no record has it
        self.goal = goal
        self.done = 0  # new divisions answered
        self.turn: match.Turn | None = None  # the division in hand
        self.run = 0
        self.asked = 0
        self.recent: list[str] = []
        self.missed: list[tuple[int, str]] = []  # with the count of `asked` when each was set

    def draw(self, random_bytes: "RandomBytes") -> Division:
        if self.focus and not self.done % 2:
            return draw_for(self.focus, self.step, random_bytes)
        # Some from lower steps, so that a remainder is never a given.
        is_easier = self.step > 2 and not dice.below(4, random_bytes)
        return draw(1 + dice.below(self.step - 1, random_bytes) if is_easier else self.step, random_bytes)

    def due_again(self) -> str:
        """The word of a missed division. At the end of a set one may come a question sooner."""
        gap = _ASKED_AGAIN_AFTER - (self.done >= self.goal)
        return self.missed[0][1] if self.missed and self.asked + 1 - self.missed[0][0] >= gap else ""

    def is_finished(self) -> bool:
        return self.done >= self.goal and not self.turn and not self.due_again()

    def note_first_try(self, word: str, is_right: bool) -> None:
        self.run = self.run + 1 if is_right else 0
        if not is_right:
            self.step = max(1, self.step - 1)
            self.missed.append((self.asked, word))
        elif self.run == _RUN_TO_GO_UP:
            self.step, self.run = min(TOP_STEP, self.step + 1), 0


class Rules(match.Game):
    def __init__(self, players: list[str], options: dict[str, str]) -> None:
        super().__init__(players, options)
        self.each = self.rounds or _EACH
        self.places = [Place(self.each) for _ in players]

    def legal_moves(self, faces: "dice.Dice") -> list[Division]:
        return []

    def is_over(self) -> bool:
        return bool(self.places) and all(place.is_finished() for place in self.places)

    def unfinished(self) -> list[match.Turn]:
        return [place.turn for place in self.places if place.turn and place.turn.tries]

    def question_event(self, seat: int, random_bytes: "RandomBytes") -> list[str]:
        place = self.places[seat]
        word, kind = place.due_again(), AGAIN
        while not word or (kind == NEW and word in place.recent):
            word, kind = place.draw(random_bytes).word, NEW
        return [QUESTION, str(seat), word, str(place.step), kind]

    def more_event(self, seat: int) -> list[str]:
        return [MORE, str(seat)]

    def try_event(self, seat: int, answer: str) -> list[str]:
        """A point is a new division that ends right."""
        turn = self.places[seat].turn
        assert turn and turn.move
        words, is_wrong = [str(seat), turn.move.word, answer], turn.move.mistake(answer)
        if is_wrong and not turn.tries and self.options["divides"] != "strict":
            return [match.MISS] + words
        return [match.ANSWER] + words + [str(int(not is_wrong and turn.note != AGAIN))]

    def _apply(self, kind: str, words: list[str]) -> list[match.Turn]:
        if kind == QUESTION:
            seat, word, step, which = words
            if which not in (NEW, AGAIN) or not 1 <= lines.number(step) <= TOP_STEP:
                raise ValueError("not a question of this game")
            return self._set(self._seat(seat), _division(word), int(step), which)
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

    def _set(self, seat: int, move: Division, step: int, which: str) -> list[match.Turn]:
        """Returns a division that was tried but whose last record is lost."""
        place = self.places[seat]
        lost, turn = place.turn, match.Turn(seat, (), None)
        turn.move, turn.step, turn.note = move, step, AGAIN if which == AGAIN else ""
        place.turn, place.step, place.is_placed, place.asked = turn, step, True, place.asked + 1
        place.recent = place.recent[1 - REMEMBERED :] + [move.word]
        place.missed = [each for each in place.missed if each[1] != move.word]
        return [lost] if lost and lost.tries else []

    def _mark(self, seat: int, move: Division, answer: str, shown: "int | None") -> list[match.Turn]:
        mistake, place, done = move.mistake(answer), self.places[seat], []
        if not (place.turn and place.turn.move and place.turn.move.word == move.word):
            done = self._set(seat, move, place.step, NEW)  # its question's record is lost
        turn = place.turn
        assert turn
        is_new, self.seat = turn.note != AGAIN, seat
        if is_new and not turn.tries:
            place.note_first_try(move.word, not mistake)
        turn.tries.append((answer, mistake))
        if shown is None:
            return done
        self._award(turn, shown, int(is_new and not mistake))
        place.turn, place.done = None, place.done + is_new
        return done + [turn]


def _division(word: str) -> Division:
    dividend, divisor = map(lines.number, word.split("/"))
    if not 1 < divisor <= dividend:
        raise match.Illegal(f"{word} is never asked")
    return Division(dividend, divisor)
