"""What happens round any game: seating, resuming, the crown, playing again."""

from box import session
from box.borrow import Borrowed
from box.ui import dialogs, scores
from shared_rules import games, match, records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from box.app import App


def start(app: "App", name: str) -> bool:
    """False if the players backed out before it began."""
    listing = games.listing(name)
    dialogs.show_loading(app.ui, listing.heading)
    with Borrowed(listing.flow) as flow:
        if seating := _seat_players(app, listing, flow):
            _play(app, flow, session.begin(app, name, *seating))
    return bool(seating)


def _seat_players(
    app: "App", listing: games.Listing, flow: "Any"
) -> "tuple[list[str], dict[str, str]] | None":
    options = app.settings.values
    most = flow.most_players(options) if hasattr(flow, "most_players") else listing.players[1]
    with Borrowed("players") as players:
        while seating := players.choose(app.ui, listing, options["class"], most):
            more = flow.set_up(app.ui) if hasattr(flow, "set_up") else {}
            if more is not None:
                seats, extras = seating
                extras.update(more)
                return seats, extras
    return None


def offer_unfinished(app: "App") -> None:
    found = session.unfinished(app.journal)
    for listing in games.GAMES:
        if found and listing.flow and listing.name == found[1].game:
            number, begun = found
            names = [match.label(begun.players, seat) for seat in range(len(begun.players))]
            who = ", ".join(names[:2]) + (f"\nand {len(names) - 2} more" if len(names) > 2 else "")
            keys = (("OK", "play on"), ("BACK", "leave"))
            try:
                offer = dialogs.message("carry-on", listing.menu, "Carry on?", who, keys)
                dialogs.ask_in_game(app.ui, offer, "OK", "ROLL")
            except dialogs.Leave:
                app.journal.append(number, records.encode(number, [records.END]))
                return
            dialogs.show_loading(app.ui, listing.menu)
            with Borrowed(listing.flow) as flow:
                _play(app, flow, session.resume(app, number, begun))


def _play(app: "App", flow: "Any", current: session.Session) -> None:
    ui = app.ui
    try:
        while True:
            app.session = current
            final_scores = flow.play(ui, current)
            current.end()
            scores.crown(ui, current.game)
            if hasattr(flow, "after"):
                flow.after(ui, current)
            if ui.ask(final_scores, "OK", "BACK") == "BACK":
                return
            current = session.begin(app, current.start.game, current.start.players, current.start.options)
    except dialogs.Leave:
        current.end()
    finally:
        app.session = None
