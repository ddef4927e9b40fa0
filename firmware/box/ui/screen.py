"""The Screen class: a list of text labels and rectangles that make up one picture on the display.

A Screen can be drawn as pixels, or written out as plain text for tests and screen readers.
"""

import framebuf

from box.ui.fonts import HUGE, LARGE, SMALL
from shared_rules import i18n

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.fonts import Font, Shapes

    Footer = tuple[tuple[str, str], ...]  # pairs of a button's name and what it does
    Label = tuple[int, int, int, str, Shapes, bool]  # y, x, width, text, shapes, and whether it is dark

WIDTH = 128
HEIGHT = 64
MIDDLE_X = WIDTH // 2
BODY_TOP = 12  # just under the heading
LINE_HEIGHT = 10
_FOOTER_Y = 56

# Text alignments. Each is the number of half-widths by which a label is shifted left of its x.
LEFT, CENTRE, RIGHT = 0, 1, 2

# A palette for `blit` that swaps lit and dark pixels.
_INVERT = framebuf.FrameBuffer(bytearray(b"\x01\x00"), 2, 1, framebuf.MONO_VLSB)

# For each face, the cells of a 3×3 grid that have a pip. Cells are numbered row by row.
_PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


class Screen:
    """The heading shows `title` on the left and `note` on the right. `footer` says what the buttons do.

    Three attributes let a program follow the box without parsing text that is meant for people. Each is
    one ASCII word: `id` names the kind of screen, `subject` is the dice or the move as the log writes
    them, and `picked` is the highlighted choice.
    """

    # A background, as `blit` takes it. It takes less heap than a hundred rectangles would.
    drawing: "tuple[bytearray, int, int, int] | None" = None

    def __init__(self, id: str, title: str = "", note: str = "", footer: "Footer" = ()) -> None:
        self.id = id
        self.subject = self.picked = ""
        self.rects: list[tuple[int, int, int, int, int]] = []
        self.labels: list[Label] = []
        self._captions: list[tuple[int, int, str]] = []
        if title:
            self.text(title, 0, 0, SMALL, LEFT)
            self.text(note, WIDTH, 0, SMALL, RIGHT)
            self.rects.append((0, 9, WIDTH, 1, 1))
        self.add_footer(footer)

    def add_footer(self, footer: "Footer") -> None:
        """Adds one or two pairs such as ("OK", "next") along the bottom edge.

        Their texts are in English. They are translated here, so that a footer can be a constant.
        """
        if footer:
            button, action = footer[0]
            width = self.badge(button, 2, _FOOTER_Y, SMALL, LEFT)
            self.text(i18n.gettext(action), width + 7, _FOOTER_Y, SMALL, LEFT)
        if len(footer) > 1:
            button, action = footer[1]
            width = self.text(i18n.gettext(action), WIDTH - 2, _FOOTER_Y, SMALL, RIGHT)
            self.badge(button, WIDTH - width - 7, _FOOTER_Y, SMALL, RIGHT)

    def rect(self, x: int, y: int, width: int, height: int, colour: int = 1) -> None:
        self.rects.append((x, y, width, height, colour))

    def rounded_rect(self, x: int, y: int, width: int, height: int, filled: bool = True) -> None:
        self.rects += ((x + 1, y, width - 2, height, 1), (x, y + 1, width, height - 2, 1))
        if not filled:
            self.rects.append((x + 1, y + 1, width - 2, height - 2, 0))

    def text(
        self, text: str, x: int, y: int, font: "Font" = SMALL, align: int = CENTRE, dark: bool = False
    ) -> int:
        """Adds a label and returns its width. `dark` text is for a lit background.

        Large text that is wider than the screen becomes small.
        """
        if not text:
            return 0
        shapes, width = font.typeset(text)
        if width > WIDTH and font is LARGE:
            return self.text(text, x, y + 4, SMALL, align, dark)
        self.labels.append((y, x - width * align // 2, width, text, shapes, dark))
        return width

    def badge(self, text: str, x: int, y: int, font: "Font" = SMALL, align: int = CENTRE) -> int:
        """Adds dark text on a lit rectangle, as for a button's name or a choice. Returns the text's width."""
        width = self.text(text, x, y, font, align, True)
        self.rounded_rect(x - width * align // 2 - 2, y - font.scale, width + 4, 9 * font.scale)
        return width

    def paragraph(self, text: str, y: int, width: int = WIDTH - 6) -> None:
        """Adds centred text, wrapped to `width`. A newline starts a new line."""
        for sentence in text.split("\n"):
            for line in SMALL.wrap(sentence, width):
                self.text(line, MIDDLE_X, y)
                y += LINE_HEIGHT

    def lines_at_right(self, text: str, y: int, spacing: int) -> None:
        for line in text.split("\n"):
            self.text(line, WIDTH, y, SMALL, RIGHT)
            y += spacing

    def caption(self, text: str, x: int, y: int) -> None:
        """Adds text that appears only in `as_text`, to describe a drawing whose middle is at `y`."""
        self._captions.append((y, x, text))

    def die(self, face: int, x: int, y: int, size: int, numeral: bool = False) -> None:
        """Adds a die. It shows pips, or a digit if `numeral` is true."""
        self.rounded_rect(x, y, size, size)
        if numeral:
            font = HUGE if size >= 27 else LARGE
            top, left = y + (size - 7 * font.scale) // 2, x + (size - 5 * font.scale) // 2
            self.labels.append((top, left, 0, str(face), font.typeset(str(face))[0], True))
            return
        pip = size // 5
        spacing = pip + size // 12 + 1
        margin = (size - pip) // 2 - spacing
        for cell in _PIPS[face]:
            left, top = x + margin + cell % 3 * spacing, y + margin + cell // 3 * spacing
            if pip > 4:
                self.rects += ((left + 1, top, pip - 2, pip, 0), (left, top + 1, pip, pip - 2, 0))
            else:
                self.rects.append((left, top, pip, pip, 0))
        self.caption(str(face), x, y + size // 2)

    def copy(self) -> "Screen":
        copy = Screen(self.id)
        copy.labels, copy.rects, copy._captions = self.labels[:], self.rects[:], self._captions
        copy.subject, copy.picked, copy.drawing = self.subject, self.picked, self.drawing
        return copy

    def with_warning(self, warning: str) -> "Screen":
        """Returns a copy in which the warning replaces whatever was in the top right corner."""
        left, copy = WIDTH - SMALL.width(warning) - 6, self.copy()
        copy.labels = [label for label in self.labels if label[0] > 8 or label[1] + label[2] <= left]
        copy.badge(warning, WIDTH - 2, 1, align=RIGHT)
        return copy

    def draw(self, frame: framebuf.FrameBuffer) -> None:
        """Draws onto a blank frame. The loops call no Python function, as a call takes 0.1 ms on a Pico."""
        if self.drawing:
            frame.blit(self.drawing, 0, 0, 0, None)  # type: ignore[arg-type]
        for x, y, width, height, colour in self.rects:
            frame.fill_rect(x, y, width, height, colour)
        for y, x, _, _, shapes, dark in self.labels:
            for shape in shapes:
                frame.blit(shape, x, y, dark, _INVERT if dark else None)  # type: ignore[arg-type]
                x += shape[1]

    def as_text(self) -> str:
        """Returns one line for each row of the screen. Highlighted text is in [brackets]."""
        words = list(self._captions)
        for y, x, width, text, shapes, dark in self.labels:
            words.append((y + 7 * shapes[0][2] // 16, x, "[" + text + "]" if dark and width else text))
        rows: list[list[tuple[int, str]]] = []
        row_y = -HEIGHT
        for y, x, text in sorted(words):
            if y > row_y + 5:
                row_y = y
                rows.append([])
            rows[-1].append((x, text))
        return "\n".join([" ".join([text for _, text in sorted(row)]) for row in rows]).replace("⑩", "10")
