"""Handing a night over by file."""

import copy
import json

from bunco_host.files.bunco_file import import_record, read_file, write_file
from bunco_host.hosting.transfer.nights import export_night
from bunco_host.values.digests import fingerprint
from tests.support.fuzz import with_member


def file_of(night):
    return write_file(night.do(export_night))


def take(db, data, **options):
    return import_record(db, read_file(data), **options)


def there(night, db, night_id):
    """The same night on another computer."""
    twin = copy.copy(night)
    twin.db, twin.id = db, night_id
    return twin


def resealed(wrapped, path, member):
    """Changed by something that knows about the checksum."""
    content = with_member(wrapped["content"], path, member)
    return json.dumps(wrapped | {"content": content, "checksum": fingerprint(content)}).encode()
