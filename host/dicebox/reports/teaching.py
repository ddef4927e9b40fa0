"""The report's wording for each need, way of choosing and strength: a title, and what to teach."""

from typing import NamedTuple

from dicebox.common.languages import N_, _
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
    "carry-dropped": Lesson(
        "Drops what is left from one digit to the next",
        "Share 5 ten-rods and 2 ones among 4. Swap the ten that is left over for ones, then share all 12.",
    ),
    "missing-zero": Lesson(
        "Drops or misplaces a zero in the answer",
        "Write the answer in columns. 612 shared by 6 is 1 hundred, 0 tens and 2 ones.",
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
    "remainders": Lesson(
        "Divisions with a remainder",
        "Start from a fact that they know, such as 24 shared by 6. Add one more counter, and ask "
        "where it goes.",
    ),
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
BEHIND = Lesson(
    "Two steps or more behind",
    "Teach the next step with counters, a few minutes a day. Their sheets are at their own step.",
)
CHOOSING = {
    "guesses": Lesson(
        "Picks a move without comparing",
        "A large number over a small one gives more. Have them compare 65 shared by 2 with 25 shared by 6.",
    ),
    "habit": Lesson(
        "Misses the bonus",
        "Show how to see that nothing will be left over. 56 is even, so 56 shared by 2 earns the bonus, and "
        "beats 65 shared by 2.",
    ),
}
MORE = {
    "best": Lesson(
        "Finds the best move", "{dice} All-Play, where the best move is one that nobody else has."
    ),
    "high-step": Lesson(
        "Beyond the expected step",
        "A sheet at their own step. Then ask for the answers in another form, such as fractions or decimals.",
    ),
    "all-right": Lesson(
        "Has not been stretched yet",
        "The Quiz or Practice, which climb to three-digit and four-digit numbers.",
    ),
}
_MORE_DICE = {
    "3d6": "Four dice (under Boxes → Settings), or",
    "3d10": "Four ten-sided dice (under Boxes → Settings), or",
    "4d6": "Ten-sided dice (under Boxes → Settings), or",
    "4d10": "More of",
}
ROLL_SHEETS = {  # their titles
    "guesses": N_("Which move scores more?"),
    "habit": N_("Can a bonus beat it?"),
    "best": N_("Find the best move"),
}
NOTHING_LEFT_OVER = {  # how to see it, by divisor
    2: N_("The last digit is even."),
    3: N_("The digits add up to a multiple of 3."),
    4: N_("It can be halved twice."),
    5: N_("It ends in 0 or 5."),
    6: N_("Both 2 and 3 go into it."),
    7: N_("Use the 7 times table."),
    8: N_("Use the 8 times table."),
    9: N_("The digits add up to a multiple of 9."),
}
_QUESTIONS = {
    "division": N_("Which division scores the most?"),
    "damult": N_("Add two, then multiply by the third. What is the most you can make?"),
}


def lesson(subject: str) -> Lesson:
    """`subject` is a `Need.subject`: a mistake's name, a divisor or a skill."""
    if subject.isdigit():
        return Lesson(
            f"Dividing by {subject}",
            f"Practise the {subject} times table backwards: “How many {subject}s make this?”",
        )
    known = (MISTAKES | _SKILLS).get(subject)
    return known or Lesson(skill_title(subject), "Work through a few together, and have them think aloud.")


def focus_title(focus: str) -> str:
    return lesson(focus).title if focus else "Nothing in particular"


def more(reason: str, dice: str) -> Lesson:
    """What to give a pupil with this strength, in a class that plays with these dice."""
    title, teach = MORE[reason]
    return Lesson(title, teach.format(dice=_MORE_DICE[dice]))


def skill_title(skill: str) -> str:
    """A skill is named after the first game that shows it."""
    return next(game.title for game in GAMES if game.skill == skill)


def question(skill: str) -> str:
    """The question that the projector asks the class about a roll."""
    return _(_QUESTIONS[skill]) if skill in _QUESTIONS else _("Which move scores the most?")
