"""How much of a shared server one data folder may take."""

import sys
from dataclasses import dataclass

#: Past its allowance a database takes nothing new, but play that has begun may fill it to this many times.
HEADROOM = 1.5
_ANY = sys.maxsize


@dataclass(frozen=True)
class Allowance:
    database_bytes: int
    backups_bytes: int
    nights: int = _ANY
    groups: int = _ANY
    #: Each night's players and each group's members, all added up.
    people: int = _ANY
    backups: int = _ANY
    #: Damaged databases that a restore has moved out of the way.
    set_aside: int = _ANY
    upload_bytes: int = _ANY
    #: Uploads that wait for her yes.
    uploads: int = _ANY
    #: A night or group file, which takes many times its size in memory.
    file_bytes: int = _ANY
    #: Backups that are still on their way to her.
    downloads: int = _ANY
    #: For taking in one file or backup.
    job_seconds: float = _ANY
    #: Work on a file of this size waits for any other such in the process, but only for so long.
    large_bytes: int = _ANY
    turn_seconds: float = 0
