"""Checks the layout of a Screen that was made without a box."""

from tests.support.played_box import misfits


def misfits_on(screen):
    return misfits([(x, y, width, shapes[0][2], text) for y, x, width, text, shapes, _ in screen.labels])
