"""Headed Chromium under Xvfb, whose own file dialogs and permission prompt are worked with xdotool."""

import os
import subprocess
import time
from contextlib import contextmanager

from tests.host.platforms.browser.driver import Tab
from tests.support import chromium

_WIDTH, _HEIGHT = 1280, 900
_DIALOG_TITLES = "this site can"
_TRIES = 40
_WATCH_PICKER = """{
    const pick = window.showDirectoryPicker;
    window.showDirectoryPicker = (options) => {
        window.isPicking = true;
        return pick(options).finally(() => (window.isPicking = false));
    };
}"""


@contextmanager
def real_dialog_driver(playwright_chromium, folder):
    """`folder` is the home folder, where the dialogs open."""
    folder.mkdir(exist_ok=True)
    xvfb = f"Xvfb -displayfd 1 -screen 0 {_WIDTH}x{_HEIGHT}x24 -nolisten tcp"
    with subprocess.Popen(xvfb.split(), stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {"DISPLAY": ":" + screen.stdout.readline().strip(), "HOME": str(folder)}
            # With no session bus, Chromium shows its own dialogs, and not those of the desktop around us.
            env |= {"PATH": os.environ["PATH"], "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
            with playwright_chromium.launch_persistent_context(
                folder.with_name("profile"),
                executable_path=chromium.find(),
                headless=False,
                no_viewport=True,
                env=env,
                args=[*chromium.QUIET, f"--window-size={_WIDTH},{_HEIGHT}", "--window-position=0,0"],
            ) as context:
                yield RealDialogDriver(context, folder, env)
        finally:
            screen.terminate()


class RealDialogDriver(Tab):
    """A click or a key that comes too soon is ignored, so each step is repeated until it takes effect."""

    def __init__(self, context, folder, env):
        super().__init__(context)
        self.folder, self.env = folder, env
        context.add_init_script(_WATCH_PICKER)

    def accept_dialog(self, path=None):
        """Presses Open, after typing `path` if there is one."""
        dialog = self._until(self._dialog)
        size = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", dialog).split())
        corner = str(int(size["WIDTH"]) - 50), str(int(size["HEIGHT"]) - 25)

        def accept():
            if path:
                self.xdotool("windowfocus", dialog, "key", "ctrl+l", "sleep", "0.3", "key", "ctrl+a")
                self.xdotool("type", str(path))
                time.sleep(0.5)
            self.xdotool("mousemove", "--window", dialog, *corner, "click", "1", "sleep", "0.7")
            return not self._dialog()

        self._until(accept)

    def cancel_dialog(self):
        dialog = self._until(self._dialog)

        def cancel():
            self.xdotool("windowfocus", dialog, "key", "Escape", "sleep", "0.7")
            return not self._dialog()

        self._until(cancel)

    def answer_prompt(self, *keys):
        """The browser's question after the picker. Until it is answered, the page has no outcome."""

        def answer():
            self.press_keys(*keys)
            return self.tab.evaluate("!window.isPicking")

        self._until(answer)

    def allow(self, folder):
        """The question begins on "Don't Allow", and Tab moves to "Allow"."""
        self.accept_dialog(folder)
        self.answer_prompt("Tab", "space")

    def press_keys(self, *keys):
        window = self.xdotool("search", "--onlyvisible", "--name", "Dice Box").strip()
        self.xdotool("windowfocus", window, "sleep", "1.5", "key", "--delay", "200", *keys, "sleep", "1")

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=self.env, capture_output=True, text=True).stdout

    def _dialog(self):
        return self.xdotool("search", "--onlyvisible", "--name", _DIALOG_TITLES).strip()

    def _until(self, step):
        for _ in range(_TRIES):
            if result := step():
                return result
            self.tab.wait_for_timeout(500)
        raise AssertionError("The browser's dialog did not respond")
