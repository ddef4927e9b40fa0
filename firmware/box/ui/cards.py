"""Card Dice's screens. Their players can hardly read, so pictures and signs carry the meaning."""

from box.ui.fonts import LARGE, SMALL
from box.ui.screen import MIDDLE, TOP, WIDTH, Screen
from shared_rules.dice import to_word
from shared_rules.games.card_dice import RANKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from box.ui.screen import Keys
    from shared_rules.dice import Dice

SUMS = range(2, 13)


def name(rank: str) -> str:
    return "10" if rank == "T" else rank


def whose_roll(player: str, note: str) -> Screen:
    screen = Screen("whose-roll", "Card Dice", note, (("OK", "♛ winner"), (">", "chart")))
    screen.text(player, MIDDLE, TOP + 2, LARGE)
    screen.chip("ROLL", MIDDLE, 34, LARGE)
    return screen


def addition(id: str, title: str, note: str, dice: "Dice", total: str, mark: str, keys: "Keys") -> Screen:
    screen = Screen(id, title, note, keys)
    screen.subject = to_word(dice)
    screen.die(dice[0], 0, 19, 26)
    screen.text("+", 33, 25, LARGE)
    screen.die(dice[1], 40, 19, 26)
    screen.text("=", 73, 25, LARGE)
    screen.chip(total, 94, 25, LARGE)
    screen.text(mark, 119, 25, LARGE)
    return screen


def hand(title: str, note: str, cards: str, picked: str, action: str, keys: "Keys") -> Screen:
    """A stack for each rank, so that any hand fits. The picked ranks are lit."""
    screen = Screen("cards", title, note, keys)
    ranks = [rank for rank in RANKS + "?" if rank in cards]
    step = min(18, WIDTH // max(1, len(ranks)))
    font, width = (LARGE, step - 2) if step >= 16 else (SMALL, max(9, step - 1))
    x = (WIDTH - step * len(ranks)) // 2 + 1
    for rank in ranks:
        count, lit = cards.count(rank), rank in picked
        y = 24 - 4 * (count - 1)
        for _ in range(count):
            screen.block(x, y - 1, width, 2, 0)
            screen.tile(x, y, width, 44 - y, lit)
            y += 4
        screen.text("⑩" if rank == "T" else rank, x + width // 2, 34 - 7 * font.scale // 2, font, dark=lit)
        if count > 1:
            screen.caption(f"×{count}", x + width - 1, 34)
        x += step
    screen.text(action, MIDDLE, 46)
    return screen
