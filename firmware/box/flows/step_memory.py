"""Reads and moves on the Practice steps of the class that is playing. A sync may replace them at any time."""

from box import class_files, flash
from shared_rules import class_steps
from shared_rules.class_lists import UNLISTED, class_of
from shared_rules.settings import LIST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.class_steps import ClassSteps, PupilStep
    from shared_rules.match import Turn
    from shared_rules.records import Start


class StepMemory:
    """Guests and "Another class" have no stored steps."""

    def __init__(self, start: "Start") -> None:
        self._token, self._number = start.options.get(LIST, ""), start.options["class"]
        self._on_flash = b""
        self._steps = class_steps.ClassSteps()

    def step_of(self, player: str) -> "PupilStep | None":
        return self._load().of(player) if self._is_known(player) else None

    def as_of(self) -> "int | None":
        return self._load().as_of

    def note_first_try(self, player: str, turn: "Turn", is_right: bool) -> None:
        place = self.step_of(player)
        if not place or place.chosen_at > (turn.as_of or 0):
            return  # a chosen step applies from the next question, whatever becomes of this one
        place.step, place.run = class_steps.move_on(place.step, place.run, turn.step or 0, is_right)
        self._save(player, place)

    def note_quiz(self, player: str, step: int) -> None:
        """Sets the step at which Practice begins, unless one that the teacher chose is still to come."""
        place = self.step_of(player)
        if place and not place.is_chosen:
            place.step = step
            place.run = 0
            self._save(player, place)

    def _save(self, player: str, place: "PupilStep") -> None:
        place.is_earned = True
        place.is_chosen = False
        self._steps.put(player, place)
        try:
            data = self._steps.encode()
            flash.write(self._file_name(), data)
            self._on_flash = data
        except OSError:
            pass  # the game goes on with the steps in memory

    def _is_known(self, player: str) -> bool:
        return self._token != UNLISTED and player.isdigit()

    def _load(self) -> "ClassSteps":
        data = flash.read(self._file_name())
        if data != self._on_flash:
            self._on_flash, self._steps = data, class_steps.decode(data)
        return self._steps

    def _file_name(self) -> str:
        """A game that began with no list follows the teacher's first class, once a sync has brought it."""
        token = self._token
        if not token:
            held = class_files.load()[0]
            token = held[0].token if len(held) == 1 and held[0].number == self._number else ""
        return flash.STEPS + (class_of(token) or self._number)
