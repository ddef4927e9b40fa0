"""Work that takes longer than a page should, with steps to watch and perhaps a question to answer."""

import queue
from collections.abc import Callable

from dicebox.errors import Problem

_PATIENCE_S = 300  # an unanswered question must not hold a board's port for ever


class Job:
    def __init__(self, work: "Callable[[Job], None]") -> None:
        self.steps: list[str] = []
        self.question = ""
        self.problem: Problem | None = None
        self.running = True
        self._answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._work = work

    def ask(self, question: str) -> bool:
        self._answers = queue.SimpleQueue()  # a double click must not answer the next question too
        self.question = question
        try:
            return self._answers.get(timeout=_PATIENCE_S)
        except queue.Empty:
            return False
        finally:
            self.question = ""

    def answer(self, question: str, yes: bool) -> None:
        if question == self.question:
            self._answers.put(yes)

    def run(self) -> None:
        try:
            self._work(self)
        except Problem as problem:
            self.problem = problem
        except Exception as error:
            self.problem = Problem(f"Something unexpected went wrong ({error!r})", "try once more")
            raise
        finally:
            self.running = False
