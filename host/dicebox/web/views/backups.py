"""Downloading a backup, and restoring one."""

import io
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request, url_for
from flask.typing import ResponseReturnValue

from dicebox.classroom import backup
from dicebox.classroom.backup import pairing
from dicebox.common.errors import Problem
from dicebox.common.files import scratch
from dicebox.sheets.questions import Unanswered
from dicebox.store import backup_reminder
from dicebox.web import size_limit
from dicebox.web.action_words import as_sentence
from dicebox.web.views.common import go, hub, store, upload

pages = Blueprint("backups", __name__, url_prefix="/files")

_CHUNK_BYTES = 1 << 20
_MOST_BYTES = 500_000_000  # a backup holds whole school years, so the limit on class lists cannot apply


@pages.get("/backup")
def save() -> ResponseReturnValue:
    """It is sent in chunks, as one more copy of a large database may not fit in memory."""
    with ExitStack() as stack, store() as db:
        file = stack.enter_context(backup.for_download(db))
        backup_reminder.note_backup(db)
        hub().try_to_persist()
        cleanup = stack.pop_all()

    def chunks() -> Iterator[bytes]:
        with cleanup:
            file.seek(0)
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk

    reply = Response(chunks(), mimetype="application/vnd.sqlite3")
    reply.content_length = file.seek(0, io.SEEK_END)
    reply.headers.set("Content-Disposition", "attachment", filename=f"dicebox-backup-{date.today()}.sqlite")
    reply.call_on_close(cleanup.close)  # in case no chunk is ever asked for
    return reply


@pages.app_template_global()
def last_backup() -> int | None:
    with store() as db:
        return backup_reminder.last_backup(db)


@pages.post("/restore")
def take() -> ResponseReturnValue:
    try:
        size_limit.check_room_for_backup(hub().platform, request.content_length or 0)
    except Problem as problem:  # the usual handler would read the whole upload
        return go(url_for("files.index"), as_sentence(problem), ok=False)
    request.max_content_length = _MOST_BYTES
    return go(url_for(".preview", key=hub().cache_upload(upload())))


@pages.get("/restore/<key>")
def preview(key: str) -> ResponseReturnValue:
    try:
        plan = _restore(key, _choices(), dry_run=True)
        problem = None
    except Problem as refusal:
        if not request.args:
            return go(url_for("files.index"), as_sentence(refusal), ok=False)
        plan = _restore(key, backup.Choices(), dry_run=True)
        problem = refusal
    likely = [("same-" + question.field, question.likely) for question in plan.unanswered if question.likely]
    if likely and not request.args:
        return go(f"{url_for('.preview', key=key)}?{urlencode(likely)}")
    with store() as db:
        ours = [side.school_class for side in pairing.sides(db) if side.school_class.name]
    page = {"name": hub().cached_upload(key).name, "plan": plan, "problem": problem}
    return render_template("restore.html", ours=ours, APART=pairing.APART, **page)


@pages.post("/restore/<key>")
def restore(key: str) -> ResponseReturnValue:
    """A correction is shown before it is acted on."""
    choices = _choices()
    shown_again = f"{url_for('.preview', key=key)}?{urlencode(_corrections())}"
    if choices.same != dict(_pairs("shown-")):
        return go(shown_again)
    try:
        restored = _restore(key, choices, dry_run=False)
    except Unanswered:
        return go(shown_again, "Nothing is restored yet: answer each question first.", ok=False)
    hub().uploads.pop(key, None)
    return go(
        url_for("files.index"),
        "\n".join([restored.summary(), *restored.notes, *map(as_sentence, restored.advice)]),
    )


def _pairs(prefix: str) -> list[tuple[str, str]]:
    return [
        (name.removeprefix(prefix), value)
        for name, value in request.values.items()
        if name.startswith(prefix) and value
    ]


def _corrections() -> list[tuple[str, str]]:
    return [("same-" + key, value) for key, value in _pairs("same-")] + [
        ("trust", request.values.get("trust", ""))
    ]


def _choices() -> backup.Choices:
    return backup.Choices(dict(_pairs("same-")), trust_backup=request.values.get("trust") == "backup")


def _restore(key: str, choices: backup.Choices, dry_run: bool) -> backup.Restored:
    given = hub().cached_upload(key)
    with store() as db, scratch(db.home) as folder:
        (folder / "backup").write_bytes(given.data)
        return backup.restore(db, folder / "backup", given.name, choices, dry_run)
