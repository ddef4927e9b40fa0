"""How the page words an action: by the name of its button."""

from dicebox.errors import Action, Advice, Problem, Words

BUTTONS: Words = {
    Action.INSTALL: "use “Set up a board”",
    Action.INSTALL_IMAGE: "choose that file under “No internet here?”",
    Action.DOCTOR: "use “Check-up”",
    Action.SYNC: "use “Sync now”",
    Action.ADD_CLASS: "add one under Classes",
}


def told(trouble: Problem | Advice) -> str:
    return trouble.sentence(BUTTONS)
