"""Files and backups: results out, nights and groups in and out, and everything at once."""

from pathlib import Path

from flask import Response, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField

from bunco_host.display.mending_words import WHAT_IS_KEPT, what_was_mended
from bunco_host.files import bunco_file, spreadsheets
from bunco_host.files.recognizing import misplaced_spreadsheet
from bunco_host.hosting.scorebook import scorebook
from bunco_host.hosting.transfer import mending, whole
from bunco_host.hosting.transfer.groups import export_group
from bunco_host.hosting.transfer.night_record import NightRecord
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.hosting.transfer.versions import Verdict
from bunco_host.rules.errors import Conflict, Invalid, Unavailable
from bunco_host.rules.names import counted, listed
from bunco_host.store.uploads import Uploads
from bunco_host.values.holdings import Changes
from bunco_host.web.access import Audience, Routes
from bunco_host.web.downloads import download, spreadsheet
from bunco_host.web.forms import HostForm, go_to
from bunco_host.web.site import db
from bunco_host.web.whereabouts import her_time, online, today

routes = Routes("files", Audience.HOST, max_bytes=200 * 2**20)
routes.add_app_template_global(her_time)

_MORE_AT_STAKE = "Your nights have changed since you looked, so nothing has been restored yet."
_MOST_NAMED = 3


class UploadForm(HostForm):
    file = FileField("A night file, a group file or a backup")


@routes.get("/nights/<int:night_id>/results.<any(csv, xlsx):kind>")
def night_results(night_id: int, kind: str) -> Response:
    book = scorebook(db(), night_id)
    return spreadsheet(spreadsheets.night_sheets(book), f"{book.night.name} {book.night.date}", kind)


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
    about = f"bunco backup {today()}"
    return download(whole.backup_to_send(db()), "application/vnd.sqlite3", about, "sqlite3")


@routes.route("/files", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = UploadForm()
    if form.saving:
        with form.catching():
            if not form.file.data:
                raise Invalid("Choose a file first.", "file")
            with _uploads().receiving(form.file.data.stream) as path:
                return _open(path, confirmed=False)
    return _page(form)


@routes.post("/files/confirm")
def confirm() -> ResponseReturnValue:
    form = UploadForm()
    with form.catching(), _uploads().taking_up(request.form.get("key", "")) as path:
        return _open(path, confirmed=True)
    return _page(form)


@routes.post("/files/restore")
def restore() -> ResponseReturnValue:
    form = UploadForm()
    with form.catching():
        for backup, _, changes in whole.automatic_backups(db()):
            if backup.path.name == request.form.get("backup"):
                if changes and not _was_shown(changes):
                    raise Conflict(f"{_MORE_AT_STAKE} Look at the backup again below.")
                return _restore(backup.path)
        raise Conflict("That backup is no longer here. Choose one of those below.")
    return _page(form)


def _page(form: UploadForm) -> ResponseReturnValue:
    shelved = whole.automatic_backups(db())
    return render_template("files.html", form=form, shelved=shelved, folder=db().path.parent), form.status


@routes.app_template_global()
def if_damaged() -> str:
    """What a restore then keeps, in place of the usual backup of everything."""
    try:
        return WHAT_IS_KEPT if mending.is_damaged(db()) else ""
    except Unavailable:
        return ""


def _uploads() -> Uploads:
    return Uploads(db().path.parent, db().allowance)


def _was_shown(changes: Changes) -> bool:
    return request.form.get("losses", changes.losses) == changes.losses


def _restore(path: Path) -> ResponseReturnValue:
    if mended := mending.mend(db(), path):
        flash(what_was_mended(mended))
    else:
        whole.restore(db(), path)
        flash("The backup is restored. What was here before is under Files and backups.")
    return go_to("home.show")


def _open(path: Path, confirmed: bool) -> ResponseReturnValue:
    with db().long_job(path.stat().st_size):
        return _take_in(path, confirmed)


def _take_in(path: Path, confirmed: bool) -> ResponseReturnValue:
    with path.open("rb") as file:
        data = file.read((most_bytes := bunco_file.most_bytes_for(db())) + 1)
    if whole.is_backup(data):
        changes = whole.changes_on_restoring(db(), path)
        if confirmed and _was_shown(changes):
            return _restore(path)
        if confirmed:
            flash(_MORE_AT_STAKE, "problem")
        return render_template("files_confirm.html", changes=changes, key=_uploads().hold(path))
    if what_it_is := misplaced_spreadsheet(data):
        raise Invalid(what_it_is)
    return _take_over(bunco_file.read_file(data, most_bytes), path, confirmed)


def _take_over(record: bunco_file.Record, path: Path, answering: bool) -> ResponseReturnValue:
    outcomes, questions, news = bunco_file.take_over(
        db(), record, _sent_answers() if answering else Answers()
    )
    first, *nights = outcomes
    here = "here" if online() else bunco_file.ON_THIS_COMPUTER
    came = [night.name for night in nights if night.taken and night.verdict is not Verdict.SAME]
    said = [f"{counted(len(came), 'night')} came in: {_some_of(came)}."] if came else []
    said += news[:_MOST_NAMED]
    if more := len(news[_MOST_NAMED:]):
        said.append(f"There {'was' if more == 1 else 'were'} {counted(more, 'more change')}.")
    if questions:
        if isinstance(record, NightRecord) and first.verdict is Verdict.EARLIER:
            said.append(bunco_file.describe(first, here))
        key = _uploads().hold(path)
        return render_template(
            "files_questions.html", questions=questions, said=said, again=answering, key=key
        )
    if answering and not isinstance(record, NightRecord):
        flash(f"“{first.name}” is up to date, with your answers.")
    elif not isinstance(record, NightRecord) and said and first.verdict is not Verdict.NEW:
        # The group's own verdict says nothing of its nights.
        flash(bunco_file.describe(first._replace(verdict=Verdict.LATER), here))
    else:
        flash(bunco_file.describe(first, here))
    if not answering and (newer := sum(not night.taken for night in nights if night.id)):
        said.append(f"Kept as they are, because they are newer {here}: {counted(newer, 'night')}.")
    if said:
        flash(" ".join(said))
    if isinstance(record, NightRecord):
        return go_to("night.resume", night_id=first.id)
    return go_to("groups.show", group_id=first.id)


def _sent_answers() -> Answers:
    """One answer for the rest covers only the questions that the page showed."""
    sent = dict.fromkeys(request.form.get("asked", "").split(), request.form.get("rest"))
    sent |= {name.removeprefix("answer-"): side for name, side in request.form.items()}
    given = {key: side == "file" for key, side in sent.items() if side in ("here", "file")}
    return Answers(given, both={key for key, side in sent.items() if side == "both"})


def _some_of(names: list[str]) -> str:
    """The latest few. A message has to fit in a cookie."""
    earlier = [f"{len(names) - _MOST_NAMED:,} earlier"] if len(names) > _MOST_NAMED else []
    return listed([f"“{name}”" for name in reversed(names[-_MOST_NAMED:])] + earlier)
