"""Night files and group files: a record, wrapped with its format, version and checksum."""

import json
from dataclasses import replace

from bunco_host.hosting.transfer.fact_versions import changes_json, read_changes
from bunco_host.hosting.transfer.formats import NEWEST
from bunco_host.hosting.transfer.groups import TOO_LARGE_FOR_A_FILE, GroupRecord, read_group, take_over_group
from bunco_host.hosting.transfer.night_record import NightRecord, read_night
from bunco_host.hosting.transfer.nights import Handover, Imported, take_over_night
from bunco_host.hosting.transfer.questions import Answers
from bunco_host.hosting.transfer.versions import KEPT_BACK, Verdict
from bunco_host.rules.errors import Invalid
from bunco_host.store.database import Database
from bunco_host.values.digests import fingerprint

VERSION = NEWEST
MAX_BYTES = 20 * 2**20
NIGHT, GROUP = "bunco-host-night", "bunco-host-group"
ON_THIS_COMPUTER = "on this computer"

Record = NightRecord | GroupRecord

_NOT_OURS = "That is not a night file or a group file from Bunco Host."
_NOT_YET = "Keep the file, and try again once this site has been upgraded."
_OUTCOMES = {
    Verdict.NEW: "has been added",
    Verdict.SAME: "was already here",
    Verdict.LATER: "has been brought up to date",
    Verdict.EARLIER: "is newer {here} than in the file, so it was kept",
    Verdict.DIFFERENT: "has changed both {here} and in the file, so yours was kept",
}


def write_file(record: Record) -> bytes:
    """Plain ASCII, which survives any mail program or console."""
    content, kind = record.to_json(), NIGHT if isinstance(record, NightRecord) else GROUP
    wrapped = {
        "format": kind,
        "version": record.version,
        "checksum": fingerprint(content),
        "content": content,
    }
    if isinstance(record, GroupRecord) and record.changes:
        # Beside the content, where the first release passes over it.
        changes = changes_json(record.changes)
        wrapped |= {"changes": changes, "changes_checksum": fingerprint([wrapped["checksum"], changes])}
    data = json.dumps(wrapped, separators=(",", ":")).encode() + b"\n"
    if len(data) > MAX_BYTES:
        raise Invalid(TOO_LARGE_FOR_A_FILE)
    return data


def most_bytes_for(db: Database) -> int:
    return min(db.allowance.file_bytes, MAX_BYTES) if db.allowance else MAX_BYTES


def read_file(data: bytes, most_bytes: int = MAX_BYTES) -> Record:
    if len(data) > most_bytes:
        too_large = f"That file is too large. A night or group file has at most {most_bytes // 2**20} MB."
        raise Invalid(too_large, online=f"{too_large} Bring in a backup instead, or one night at a time.")
    try:
        # json works out UTF-8 and UTF-16, with or without a byte-order mark, from the bytes.
        wrapped = json.loads(data)
        intact = isinstance(wrapped, dict) and _is_intact(wrapped)
    except (ValueError, RecursionError):
        ours = b"bunco-host-" in data[:400].replace(b"\0", b"")
        raise Invalid("That file is cut short or damaged. Ask for it again." if ours else _NOT_OURS) from None
    if not isinstance(wrapped, dict) or wrapped.get("format") not in (NIGHT, GROUP):
        raise Invalid(_NOT_OURS)
    version = wrapped.get("version")
    if isinstance(version, int) and version > VERSION:
        newer = "That file was saved by a newer Bunco Host than this one."
        raise Invalid(f"{newer} Install the newer release.", online=f"{newer} {_NOT_YET}")
    if version not in range(1, VERSION + 1) or not intact:
        raise Invalid("That file has been edited or damaged since it was saved. Ask for it again.")
    try:
        if wrapped["format"] == NIGHT:
            return read_night(wrapped.get("content"))
        return replace(read_group(wrapped.get("content")), changes=read_changes(wrapped.get("changes", {})))
    except Invalid as error:
        raise Invalid(f"That file does not add up. {error.message}") from error


def _is_intact(wrapped: dict[str, object]) -> bool:
    checksum = fingerprint(wrapped.get("content"))
    changes = fingerprint([checksum, wrapped["changes"]]) if "changes" in wrapped else None
    return (wrapped.get("checksum"), wrapped.get("changes_checksum")) == (checksum, changes)


def take_over(db: Database, record: Record, answers: Answers) -> Handover:
    if isinstance(record, NightRecord):
        return take_over_night(db, record, answers)
    return take_over_group(db, record, answers)


def import_record(db: Database, record: Record, overwrite: bool = False) -> list[Imported]:
    """What became of the night, or of the group and then each of its nights."""
    return take_over(db, record, Answers.of_a_program(overwrite)).outcomes


def describe(outcome: Imported, here: str = ON_THIS_COMPUTER) -> str:
    if not outcome.id:
        return f"“{outcome.name}” was deleted {here}, and has not been brought back."
    overwritten = outcome.taken and outcome.verdict in KEPT_BACK
    what = "has been replaced" if overwritten else _OUTCOMES[outcome.verdict].format(here=here)
    return f"“{outcome.name}” {what}."
