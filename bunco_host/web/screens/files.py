"""Files and backups: results out, nights and groups in and out, and everything at once.

An upload that needs a yes waits in the data folder, so that it need not be chosen twice.
"""

import datetime as dt
import tempfile
from pathlib import Path

from flask import Response, abort, flash, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField

from bunco_host.files import bunco_file, spreadsheets
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.season import season
from bunco_host.hosting.transfer import whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.hosting.transfer.versions import Verdict
from bunco_host.rules.errors import Invalid, Unavailable
from bunco_host.rules.names import counted
from bunco_host.store.backups import SQLITE_HEADER, backups
from bunco_host.web.access import Audience, Routes
from bunco_host.web.downloads import download
from bunco_host.web.forms import HostForm, go_to, new_key
from bunco_host.web.site import db

routes = Routes("files", Audience.HOST, max_bytes=200 * 2**20)


class UploadForm(HostForm):
    file = FileField("A night file, a group file or a backup")


@routes.get("/nights/<int:night_id>/results.<any(csv, xlsx):kind>")
def night_results(night_id: int, kind: str) -> Response:
    book = scorebook(db(), night_id)
    return _spreadsheet(spreadsheets.night_sheets(book), f"{book.night.name} {book.night.date}", kind)


@routes.get("/groups/<int:group_id>/season.<any(csv, xlsx):kind>")
def season_results(group_id: int, kind: str) -> Response:
    found = season(db(), group_id, request.args.get("year", type=int))
    return _spreadsheet(
        spreadsheets.season_sheets(found), f"{found.group.name} {found.year or 'all time'}", kind
    )


@routes.get("/nights/<int:night_id>/export")
def night_file(night_id: int) -> Response:
    record = export_night(db(), night_id)
    return download(
        bunco_file.write_file(record), "application/json", f"{record.name} {record.date}", "bunco.json"
    )


@routes.get("/groups/<int:group_id>/export")
def group_file(group_id: int) -> Response:
    record = export_group(db(), group_id)
    return download(bunco_file.write_file(record), "application/json", f"{record.name} group", "bunco.json")


@routes.get("/files/backup")
def backup() -> Response:
    with tempfile.TemporaryDirectory() as scratch:
        whole.back_up(db(), copy := Path(scratch, "backup"))
        return download(
            copy.read_bytes(), "application/vnd.sqlite3", f"bunco backup {dt.date.today()}", "sqlite3"
        )


@routes.route("/files", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = UploadForm()
    if form.saving:
        with form.catching():
            return _open(_receive(form), confirmed=False)
    return _page(form)


@routes.post("/files/confirm")
def confirm() -> ResponseReturnValue:
    form, key = UploadForm(), session.pop("upload", None)
    if key is None or key != request.form.get("key") or not _upload_path(key).exists():
        return go_to(".show")
    with form.catching():
        return _open(_upload_path(key), confirmed=True)
    return _page(form)


@routes.post("/files/restore")
def restore() -> ResponseReturnValue:
    form = UploadForm()
    chosen = next((b for b in backups(db()) if b.path.name == request.form.get("backup")), None) or abort(404)
    with form.catching():
        return _open(chosen.path, confirmed=True)
    return _page(form)


def _spreadsheet(sheets: spreadsheets.Sheets, about: str, kind: str) -> Response:
    return download(spreadsheets.write_sheets(sheets, kind), spreadsheets.KINDS[kind], about, kind)


def _page(form: UploadForm) -> ResponseReturnValue:
    return render_template(
        "files.html", form=form, backups=backups(db()), folder=db().path.parent
    ), form.status


def _upload_path(key: str) -> Path:
    return db().path.with_name(f"upload-{key}")


def _drop_uploads() -> None:
    for upload in db().path.parent.glob("upload-*"):
        upload.unlink(missing_ok=True)


def _receive(form: UploadForm) -> Path:
    if not form.file.data:
        raise Invalid("Choose a file first.", "file")
    session["upload"] = key = new_key()
    try:
        _drop_uploads()
        form.file.data.save(_upload_path(key))
    except OSError as error:
        raise Unavailable(f"The file could not be taken in: {error.strerror}.", "file") from error
    return _upload_path(key)


def _open(path: Path, confirmed: bool) -> ResponseReturnValue:
    with path.open("rb") as file:
        data = file.read(bunco_file.MAX_BYTES + 1)
    if data.startswith(SQLITE_HEADER):
        if not confirmed:
            return render_template("files_confirm.html", kept=None, others=0)
        whole.restore(db(), path)
        _drop_uploads()
        flash("The backup is restored. What was here before is under Files and backups.")
        return go_to("home.show")
    record = bunco_file.read_file(data)
    first, *nights = outcomes = bunco_file.import_record(db(), record, overwrite=confirmed)
    came = sum(night.taken and night.verdict is not Verdict.SAME for night in nights)
    if asked := bunco_file.in_question(record, outcomes):
        return render_template("files_confirm.html", kept=list(map(bunco_file.describe, asked)), others=came)
    _drop_uploads()
    flash(bunco_file.describe(first) + (f" {counted(came, 'night')} came in with it." if came else ""))
    if newer := sum(not night.taken for night in nights):
        flash(f"Kept as they are, because they are newer on this computer: {counted(newer, 'night')}.")
    if isinstance(record, NightRecord):
        return go_to("night.resume", night_id=first.id)
    return go_to("groups.show", group_id=first.id)
