"""Drives dicebox-pupils.html as a child does, who knows the box only by what a screen reader says."""

import re

from playwright.sync_api import expect

from tests.host.platforms.browser.driver import PAGE, START_MS, Tab
from tests.support.project import ROOT

PUPILS_PAGE = PAGE.with_name("dicebox-pupils.html")
_DELIBERATE_MS = 400  # any sooner, and the box takes a second OK for half of a double press
_STORED = """async () => {
    const { files, ...rest } = await withStorage("dicebox-pupils", (store) => store.get("box"));
    const texts = Object.entries(files).map(([name, bytes]) => [name, String.fromCharCode(...bytes)]);
    return { ...rest, files: Object.fromEntries(texts) };
}"""
_PLANT = """async ([name, key, value]) => {
    for (const [path, text] of Object.entries(value.files ?? value)) {
        (value.files ?? value)[path] = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    }
    await withStorage(name, (store) => store.put(value, key));
}"""


def plant(context, folder, name, key, value):
    """Stores a box from another local page. Each character of a file's text stands for one byte."""
    (folder / "blank.html").write_text("")
    with context.new_page() as tab:
        tab.goto((folder / "blank.html").as_uri())
        tab.add_script_tag(path=ROOT / "host/dicebox/platforms/browser/js/storage.js")
        tab.evaluate(_PLANT, [name, key, value])


class Pupil(Tab):
    def open_tab(self, address=None, waits=False):
        self.tab, self.warnings = self.context.new_page(), []
        self.tab.on("dialog", lambda dialog: (self.warnings.append(dialog.type), dialog.accept()))
        self.tab.goto(address or PUPILS_PAGE.as_uri())
        self.screen = self.tab.locator("#words")
        self.message = self.tab.locator("#message")
        if not waits:
            self.wait_for_box()

    def wait_for_box(self):
        expect(self.screen).to_contain_text("[OK]", timeout=START_MS)

    def reload(self):
        self.tab.reload()
        self.wait_for_box()

    @property
    def words(self):
        return self.screen.text_content()

    def do(self, action, until=None):
        """Waits until the screen has changed, or matches the pattern `until`."""
        before = self.words
        self.tab.wait_for_timeout(_DELIBERATE_MS)
        action()
        if until:
            expect(self.screen).to_have_text(re.compile(until, re.S))
        else:
            expect(self.screen).not_to_have_text(before)

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=True)

    def key(self, name, until=None):
        self.do(lambda: self.tab.keyboard.press(name), until)

    def choose(self, words):
        while f"[{words}]" not in self.words:
            self.key("ArrowRight")
        self.key("Enter")

    def start(self, game, number):
        self.key("Enter", "Games")
        self.choose(game)
        if "Same player" in self.words:
            self.key("Enter")  # no
        self.choose("1 player")
        self.key(str(number), f"Pupil {number}")
        self.key("Enter")

    def open_card(self, path):
        with self.tab.expect_file_chooser() as chooser:
            self.press("Class card")
        chooser.value.set_files(path)

    def hand_in(self):
        with self.tab.expect_download() as download:
            self.button("Hand in").dblclick()
        expect(self.tab.get_by_role("dialog")).to_contain_text(download.value.suggested_filename)
        self.button("Close").click()
        return download.value.path().read_bytes()

    def stored(self):
        return self.tab.evaluate(_STORED)
