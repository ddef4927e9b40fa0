"""Drives dicebox.html in Chromium, offline, with a folder and ptys standing in for disk and USB."""

import os
import re
import select
from base64 import b64decode, b64encode
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import expect

from tests.support import data_folders
from tests.support.project import ROOT

PAGE = ROOT / "dist" / "dicebox.html"
START_MS = 120_000
_HAS_LOADED_ANOTHER = """old =>
    !old.isConnected && document.querySelector("iframe").contentDocument.readyState === "complete\""""


class Refusal(Exception):
    """Its argument is the name of the browser's error."""


class Tab:
    """The page, offline. Script errors and requests to the network are collected in `strays`."""

    def __init__(self, context):
        self.context, self.strays = context, []
        context.set_offline(True)
        context.on("weberror", lambda failure: self.strays.append(failure.error))
        context.on("console", lambda note: note.type == "error" and self.strays.append(note.text))
        context.on(
            "request",
            lambda asked: asked.url.startswith(("file:", "data:", "blob:")) or self.strays.append(asked.url),
        )

    def open_tab(self, path=PAGE):
        self.tab = self.context.new_page()
        self.tab.goto(path.as_uri())
        self.page, self.state = self.tab.frame_locator("iframe"), self.tab.locator("#state")
        self.message = self.tab.locator("#message")
        expect(self.state).to_be_visible(timeout=START_MS)

    def reload(self):
        self.tab.reload()
        expect(self.state).to_be_visible(timeout=START_MS)

    def expect_saving_in(self, folder):
        expect(self.state).to_have_text(f"Saving in the folder “{folder.name}”", timeout=START_MS)

    def asks_before_closing(self):
        return not self.tab.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    def press(self, button):
        self.tab.get_by_role("button", name=button, exact=True).click()

    def follow(self, *names):
        for name in names:
            label = re.compile(rf"^\W*{name}")
            control = self.page.get_by_role("link", name=label).or_(
                self.page.get_by_role("button", name=label)
            )
            self.refresh(control.first.click)

    def refresh(self, action):
        """Waits for the page that the action leads to."""
        before = self.tab.locator("iframe").element_handle()
        action()
        self.tab.wait_for_function(_HAS_LOADED_ANOTHER, arg=before)

    def drop(self, *files):
        mouse = self.context.new_cdp_session(self.tab)
        dragged = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": dragged})

    def download(self, button):
        with self.tab.expect_download() as download:
            self.page.get_by_text(button, exact=True).click()
        return download.value


class Driver(Tab):
    """With stand-ins for the dialogs, for a folder and for ports. They are in stand_ins.js."""

    def __init__(self, context, folder):
        super().__init__(context)
        self.folder = folder
        self.plugged, self.allowed = [], []  # ptys
        self.opened = set()
        self.other_devices = []  # ptys that are not dice boxes
        self.next_file = None  # what is chosen to be brought in. `folder` is what is chosen to save in
        self.fault = None
        self.steps, self.last_step = [], None  # what has left the tab. After the last step, nothing does
        self._open = {}
        folder.mkdir(exist_ok=True)
        context.expose_function("host", self.answer)
        context.add_init_script(path=Path(__file__).with_name("stand_ins.js"))

    def open_tab(self, with_folder=False):
        super().open_tab()
        if with_folder:
            self.choose_folder(*([] if data_folders.saves_in(self.folder) else ["Start here"]))
            self.expect_saving_in(self.folder)

    def choose_folder(self, *answers):
        self.press("Choose a folder")
        if self.tab.locator("#before-choosing").is_visible():
            self.press("Continue")
        for answer in answers:
            self.press(answer)

    def saved(self):
        """A copy of the newest save."""
        return data_folders.newest(self.folder)

    def editing(self):
        """Another tab, which saves what is done to its database."""
        return data_folders.editing(self.folder)

    def close_tab(self):
        self.tab.close()
        for name in list(self._open):
            self.close_port(name)

    def answer(self, question, *details):
        try:
            return {"value": getattr(self, question)(*details)}
        except Refusal as refusal:
            return {"error": refusal.args[0]}
        except FileNotFoundError:
            return {"error": "NotFoundError"}
        except OSError:
            return {"error": "NetworkError"}

    def is_killed(self):
        return self.last_step is not None and len(self.steps) >= self.last_step

    def _refuse_if_killed(self):
        if self.is_killed():
            raise Refusal("AbortError")

    def _step(self, name):
        self._refuse_if_killed()
        self.steps.append(name)

    def pick_folder(self):
        return str(self.folder)

    def pick_file(self):
        return str(self.next_file)

    def permission(self):
        return "denied" if self.fault == "NotAllowedError" else "granted"

    def list_files(self, folder):
        if self.fault == "NotAllowedError":
            raise Refusal(self.fault)
        return [(name, *stamp) for name, stamp in data_folders.stamps(Path(folder)).items()]

    def read_file(self, path):
        return b64encode(Path(path).read_bytes()).decode(), Path(path).stat().st_mtime * 1000

    def create_file(self, path):
        self._refuse_if_killed()
        Path(path).touch()

    def begin_file(self, path):
        Path(path + ".crswap").touch()

    def write_file(self, path, content):
        if self.fault:
            raise Refusal(self.fault)
        Path(path + ".crswap").write_bytes(b64decode(content))
        self._step("file")
        os.replace(path + ".crswap", path)

    def abort_file(self, path):
        self.remove_file(path + ".crswap")

    def remove_file(self, path):
        self._refuse_if_killed()
        os.remove(path)

    def pick_port(self):
        """With none to offer, it fails at once, as when a school's policy blocks serial ports."""
        new = [port for port in self.plugged if port not in self.allowed]
        if not new:
            raise Refusal("NotFoundError")
        self.allowed.append(new[0])

    def allowed_ports(self):
        return [(port, port not in self.other_devices) for port in self.allowed if port in self.plugged]

    def open_port(self, name):
        self.opened.add(name)
        self._open[name] = os.open(name, os.O_RDWR | os.O_NOCTTY)

    def write_port(self, name, content):
        data = b64decode(content)
        self._step(data.split()[3].decode() if data.startswith(b"#dice") else "bytes")
        os.write(self._open[name], data)

    def read_port(self, name):
        if name in self._open and select.select([self._open[name]], [], [], 0.002)[0]:
            return b64encode(os.read(self._open[name], 4096)).decode()
        return ""

    def close_port(self, name):
        with suppress(KeyError):
            os.close(self._open.pop(name))


def add_class(driver, tmp_path, name="4A"):
    (tmp_path / "list.csv").write_text("Name\nAna Ås\nBo\n", encoding="utf-8")
    driver.follow("Classes", "Add a class")
    driver.page.get_by_label("Class name").fill(name)
    driver.page.get_by_label("Or drop in a file").set_input_files(tmp_path / "list.csv")
    driver.follow("Next", "Yes, save the class")
