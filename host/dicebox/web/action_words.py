"""Turns a Problem or Advice into a sentence for the page, naming buttons in place of commands."""

from dicebox.common.errors import Action, Advice, Problem, Words

BUTTONS: Words = {
    Action.INSTALL: "use “Set up a board”",
    Action.UPDATE: "press “Update this box” under Boxes, which keeps its games",
    Action.INSTALL_IMAGE: "choose that file under “No internet, or a Pico W?”",
    Action.CHOOSE_BOARD: "choose its picture on the “Set up a board” page, and press Install",
    Action.DOCTOR: "use “Check-up”",
    Action.SYNC: "use “Sync now”",
    Action.FOLLOW_RULES: "press “Follow my rules” under Boxes",
    Action.FIND_PORT: "use “Sync now”",
    Action.NEW_YEAR: "say whether they are a new year’s children",
    Action.SETTLE: "say whose under “Whose games are these?”",
    Action.CHOOSE_ENCODING: "choose another under “Encoding”",
    Action.MATCH_ROWS: "say below who each row is",
    Action.CHOOSE_MARK_COLUMN: "choose it under “Column”",
    Action.GIVE_MAXIMUM: "type the number under “Out of”",
    Action.ADD_CLASS: "add one under Classes",
}


def as_sentence(trouble: Problem | Advice) -> str:
    return trouble.sentence(BUTTONS)
