"""Time limits that only a hang can reach, so that a busy computer fails no test.

Run as a module, it is the `dicebox` command with these limits.
"""

from dicebox import cli
from dicebox.common import paths
from dicebox.platforms.desktop import Desktop
from dicebox.sync.ports import Timeouts

HUNG_S = 200
# The usual tries come first, as a request is lost if the box is restarting.
REPLIES = (*Timeouts.replies, *[10] * (HUNG_S // 10))


def desktop():
    platform = Desktop(paths.home())
    platform.ports.timeouts = Timeouts(replies=REPLIES)
    return platform


if __name__ == "__main__":
    cli.main(desktop=desktop())
