"""For each thing that a pupil can get wrong: its name in plain words, and one way to teach it."""

from typing import NamedTuple

from dicebox.reports.progress import Need
from shared_rules.games import GAMES


class Lesson(NamedTuple):
    title: str
    teach: str


MISTAKES = {
    "remainder-as-decimal": Lesson(
        "Writes the remainder after the decimal point",
        "Share 26 dollars among 5. The last dollar is shared too: that makes 20 cents each, not 10.",
    ),
    "remainder-left-out": Lesson(
        "Leaves out the remainder",
        "Deal real counters into equal groups, then point at the rest: “Where are these in your answer?”",
    ),
    "remainder-too-big": Lesson(
        "Leaves a remainder that is too big",
        "Look at what is left and ask: “Can you make one more group?” Stop only when the answer is no.",
    ),
    "counted-up": Lesson(
        "Counts up to the next multiple",
        "Hop along a number line, and stop before passing the number. What is still to go is the remainder.",
    ),
    "swapped": Lesson(
        "Swaps the answer and the remainder",
        "Say it as a sentence before writing it: “5 groups, and 1 left over.” The groups always come first.",
    ),
    "missing-zero": Lesson(
        "Drops a zero from the answer",
        "Estimate first: 612 shared by 6 is about 100, so 12 is too small. An empty place needs its 0.",
    ),
    "quotient-off-by-one": Lesson(
        "Is one too high or too low",
        "Write out the times table, and circle the last multiple that fits. Then multiply back to check.",
    ),
    "wrong-remainder": Lesson(
        "Gets the remainder wrong",
        "The dividing is sound. Have them write the multiplication down, and subtract it on paper.",
    ),
    "other": Lesson(
        "Other slips",
        "These have no pattern. Ask the pupil to talk through one, and listen for the step that slips.",
    ),
}
_SKILLS = {
    "division": Lesson(
        "Division in general",
        "No one mistake stands out. Work through a few together, aloud and with counters.",
    ),
    "damult": Lesson(
        "Adding, then multiplying",
        "Have them write the sum down first, and then multiply tens and ones apart.",
    ),
    "card-dice": Lesson(
        "Adding two dice", "Say the bigger die, then count on, touching each pip of the smaller."
    ),
}
_QUESTIONS = {
    "division": "Which division scores the most?",
    "damult": "Add two, then multiply by the third. What is the most you can make?",
}


def lesson(need: Need) -> Lesson:
    if need.mistake:
        return MISTAKES[need.mistake.name]
    if need.divisor:
        return Lesson(
            f"Dividing by {need.divisor}",
            f"Practise the {need.divisor} times table backwards: “How many {need.divisor}s make this?”",
        )
    general = Lesson(skill_title(need.topic), "Work through a few together, and have them think aloud.")
    return _SKILLS.get(need.topic, general)


def skill_title(skill: str) -> str:
    """A skill is named after the first game that shows it."""
    return next(game.title for game in GAMES if game.skill == skill)


def question(skill: str) -> str:
    """To ask a class about one roll."""
    return _QUESTIONS.get(skill, "Which move scores the most?")
