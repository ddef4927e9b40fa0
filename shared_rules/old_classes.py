"""Converts the class lists and Practice steps that releases before 2.0 stored, on a box or in a class card.

A class's line was `TOKEN NUMBER LABEL PUPILS [PLANS [STAMPS [ACCENTED]]]`. For each pupil, PLANS had a step
from 1 to 7 and a focus. STAMPS had the exact step, a character for the child, and two for the laptop's news.
A box's step file had, for each pupil, the step reached and the stamp of the last plan that was applied.
"""

from shared_rules import class_lists, lines
from shared_rules.class_steps import FOCUS_LETTERS, FOCUSES, ClassSteps, PupilStep

# Steps 0 to 8, three times: from the pupil's answers, chosen by the teacher, and from a class card.
_STEP_LETTERS = "012345678" + "ABCDEFGHI" + "abcdefghi"
_FROM_ANSWERS, _CHOSEN, _ON_A_CARD = range(3)


def convert_list(line: bytes) -> "class_lists.ClassList | None":
    """None if the line is damaged."""
    found = class_lists.decode(line)
    if not found:
        return None
    accented = _word(line, 6).replace("_", " ")
    if 0 < len(accented) <= class_lists.MAX_LABEL:
        found[0].label = accented
    return found[0]


def convert_steps(line: bytes, step_file: bytes = b"", card_made: "int | None" = None) -> ClassSteps:
    """The steps at which the pupils would have gone on. `line` is empty for a box that had no list."""
    steps, reached = ClassSteps(card_made), lines.from_pairs(lines.unseal(step_file) or [])
    for pupil, word in reached.items():
        if word[:1].isdigit():
            steps.put(pupil, PupilStep(int(word[0]), is_earned=True))
    listed, plans, stamps = convert_list(line), _word(line, 4), _word(line, 5)
    for index, number in enumerate(listed.pupils if listed else b""):
        plan, stamp, pupil = plans[2 * index :][:2], stamps[4 * index :][:4], str(number)
        if len(plan) < 2 or not plan[0].isdigit():
            continue
        source, step = divmod(max(0, _STEP_LETTERS.find((stamp or plan)[0])), 9)
        place, applied = steps.of(pupil), reached.get(pupil, "")[1:]
        was_applied = applied.startswith(plan[0] + stamp[1:])
        is_ahead_of_card = source == _ON_A_CARD and place.is_earned and place.step >= step
        if not (was_applied or is_ahead_of_card):
            place = PupilStep(step)
        place.focus = FOCUSES[max(0, FOCUS_LETTERS.find(plan[1]))]
        if source == _CHOSEN:
            place.chosen_at = card_made or 0
        steps.put(pupil, place)
    return steps


def _word(line: bytes, index: int) -> str:
    words = lines.unseal(line) or []
    return words[index] if index < len(words) else ""
