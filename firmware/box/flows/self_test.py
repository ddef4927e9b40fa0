"""For the person who has just wired the box: shows each part working."""

from box.ui import workshop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.app import App


def run(app: "App") -> None:
    seen: set[str] = set()
    last = key = ""
    while True:
        app.ui.show(workshop.self_test(app.board.parts(), seen, app.board.motion(), key))
        if press := app.ui.next_press(200):
            if press == last == "BACK":
                return
            app.board.beep("right")
            seen.add(press)
            last, key = press, press if press.isdigit() else key
