"""MicroPython runs this file at power-on. It creates the app and runs it until the power goes.

The installer puts lines above this one. They set BOARD to the board's description, as JSON.
"""

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    BOARD = ""

# By default MicroPython collects garbage only when the heap is full. Long-lived objects would then be
# scattered all over it, leaving no free block large enough for a reply to the laptop.
gc.collect()  # after a drag, garbage can leave so little free that every allocation would collect
gc.threshold(gc.mem_free() // 3)

from box import loader, wiring  # noqa: E402
from box.app import App  # noqa: E402

app = App(lambda: wiring.connect(BOARD))  # noqa: F821
loader.unload("box.wiring")
loader.unload("shared_rules.setting_table")
del wiring, BOARD
# Back to the default, as a threshold also makes an idle box pause to collect. From here on, the event
# loop collects after each screen.
gc.threshold(-1)
app.run()
