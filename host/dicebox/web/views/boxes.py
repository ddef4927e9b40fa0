"""The Boxes pages: each box's sync status, the check-up, and dice fairness."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import handed_in, house_settings, sessions, turn_dates, waiting
from dicebox.common.errors import Action, Problem
from dicebox.install.doctor import examine
from dicebox.reports import fairness as fair_dice
from dicebox.store import boxes as stored_boxes
from dicebox.store import copies, lists, rules
from dicebox.store.connection import Store
from dicebox.sync import box_classes, box_rules, out_of_date
from dicebox.sync.link import connect
from dicebox.sync.watcher import PortStatus
from dicebox.web.views.common import go, hub, store
from shared_rules.box_names import box_name

pages = Blueprint("boxes", __name__, url_prefix="/boxes")

_MOST_GAMES = 40  # of a box's latest, whose players are named


@pages.get("")
def index() -> str:
    hub().watch()
    plugged = hub().watcher.plugged.values()
    by_box = {status.box: status for status in plugged}
    with store() as db:
        # A box that is plugged in gets any change within seconds.
        old = out_of_date.stale_boxes(db, exclude=[status.box for status in plugged if not status.problem])
        boxes = [
            _card(db, box, by_box.get(box.id)) | {"is_old": box.id in old} for box in stored_boxes.known(db)
        ]
        waits = len(waiting.games(db))
        has_hand_ins = handed_in.is_in_use(db)
    boxes.sort(key=lambda box: (not box["plugged"], box["name"]))
    strangers = [status for status in plugged if not status.box]
    return render_template(
        "boxes.html",
        boxes=boxes,
        strangers=strangers,
        waiting=waits,
        out_of_date=out_of_date.advice(old),
        has_hand_ins=has_hand_ins,
        virtual_ports=hub().platform.ports.virtual(),
    )


def _card(db: Store, box: stored_boxes.KnownBox, plugged: PortStatus | None) -> dict[str, Any]:
    since = plugged.since if plugged else None
    if since is None:
        since = stored_boxes.latest_arrival(db, box.id)
    games = sessions.read(db, stored_boxes.games_since(db, box.id, since, _MOST_GAMES))
    played = turn_dates.who_played(db, (game for game in games if game.listing.scores))
    names = [player.name for player, _ in played if player.kind != "box"]
    notes = plugged.notes if plugged else {}
    return vars(box) | {
        "name": box_name(box.id),
        "room": _roughly(box.room),
        "plugged": plugged,
        # The card itself says that a box has its own rules, and has the button.
        "notes": [note for note in notes if note.action is not Action.FOLLOW_RULES],
        "needs_update": stored_boxes.needs_update(box.firmware),
        "others": [class_list for class_list in box.classes if not lists.is_ours(db, class_list)],
        "standing": box_rules.standing(db, box).name if box_rules.applies_to(db, box) else "",
        "differences": house_settings.in_words(
            house_settings.changes(house_settings.her_rules(db), rules.rules_in(box.settings))
        ),
        "players": list(dict.fromkeys(names)),
    }


def _roughly(count: int) -> int:
    """Rounds to two significant figures, so that an estimate looks like one."""
    return round(count, 2 - len(str(count)))


@pages.post("/sync")
def sync() -> ResponseReturnValue:
    hub().watcher.sync_soon()
    return go(url_for(".index"))


@pages.get("/<box>/dice")
def fairness(box: str) -> str:
    with store() as db:
        return render_template("fairness.html", name=box_name(box), checks=fair_dice.check(db, box))


@pages.route("/check-up", methods=["GET", "POST"])
def doctor() -> ResponseReturnValue:
    if request.method != "POST":  # it collects crash notes from the boxes, so it is an action
        return go(url_for(".index"))
    with hub().watcher.lock_ports():
        findings = examine(hub().platform.ports, hub().platform.home, offer_file=hub().platform.offer_file)
    return render_template("doctor.html", findings=findings)


@pages.post("/<box>/forget")
def forget_class(box: str) -> ResponseReturnValue:
    ports = [port for port, status in hub().watcher.plugged.items() if status.box == box]
    if not ports:
        raise Problem(f"{box_name(box)} is not plugged in", "plug it in, and try again")
    with hub().watcher.lock_ports(), store() as db, connect(hub().platform.ports, ports[0]) as link:
        if link.hello.get("id") != copies.id_of(box):
            raise Problem("Another box is now on that cable, so nothing was changed", "try again")
        box_classes.drop(db, link, box, request.form["token"])
    return go(url_for(".index"), f"{box_name(box)} no longer offers that class.")
