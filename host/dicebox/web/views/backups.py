"""Everything in one file, and such a file merged back in."""

from datetime import date
from pathlib import Path

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from dicebox import backup
from dicebox.files import scratch
from dicebox.web.views.common import back, download, store, upload

pages = Blueprint("backups", __name__, url_prefix="/files")

_MOST_BYTES = 500_000_000  # a backup holds whole school years, so the limit on class lists cannot apply


@pages.get("/backup")
def save() -> ResponseReturnValue:
    with store() as db, scratch(db.home) as folder:
        path = Path(folder, f"dicebox-backup-{date.today()}.sqlite")
        backup.write(db, path)
        return download(path.name, path.read_bytes())


@pages.post("/restore")
def restore() -> ResponseReturnValue:
    request.max_content_length = _MOST_BYTES
    given = upload()
    with store() as db, scratch(db.home) as folder:
        path = Path(folder, "backup.sqlite")
        path.write_bytes(given.data)
        restored = backup.restore(db, path, given.name)
    return back("\n".join([restored.summary, *restored.notes]))
