"""An install that runs in the background. The page shows its steps, and any question that it asks."""

import time
from collections.abc import Callable

from dicebox.common.errors import Problem
from dicebox.common.long_tasks import InstallStep, listening

_ANSWER_TIMEOUT_S = 300  # an unanswered question must not hold a board's port for ever


class InstallJob:
    def __init__(self, work: "Callable[[InstallJob], None]") -> None:
        self.steps: list[str] = []
        self.question = ""
        self.problem: Problem | None = None
        self.running = True
        self._answer: bool | None = None
        self._work = work

    def ask(self, question: str) -> bool:
        self._answer = None  # a double click must not answer the next question too
        self.question = question
        deadline = time.monotonic() + _ANSWER_TIMEOUT_S
        while self._answer is None and time.monotonic() < deadline:
            time.sleep(0.05)  # the browser platform has no other way to wait
        self.question = ""
        return bool(self._answer)

    def answer(self, question: str, yes: bool) -> None:
        if question == self.question and self._answer is None:
            self._answer = yes

    def run(self) -> None:
        try:
            with listening(InstallStep, self.steps.append):
                self._work(self)
        except Problem as problem:
            self.problem = problem
        except Exception as error:
            self.problem = Problem(f"Something unexpected went wrong ({error!r})", "try once more")
            raise
        finally:
            self.running = False
