"""What one club, or one address, may take of a server that strangers share."""

from bunco_host.store.folder import Allowance

MB = 2**20

#: For one address in one club. The largest night has 250 phones on one Wi-Fi, which ask 125 times a second.
REQUESTS, REQUEST_SECONDS = 4000, 10
CLUBS_PER_HOUR = 10
WRONG_INVITES_PER_HOUR = 10

#: A night of 12 takes about 20 KB, and the largest, 1,000 players for 10 sets, about 4 MB. Play may go on to
#: half as much again as the first four, and a backup of even that much can be uploaded.
ALLOWANCE = Allowance(
    database_bytes=20 * MB,
    nights=1000,
    groups=100,
    people=40_000,
    backups=60,
    backups_bytes=150 * MB,
    set_aside=2,
    upload_bytes=50 * MB,
    uploads=2,
    file_bytes=4 * MB,
    downloads=2,
    job_seconds=90,
    large_bytes=MB // 2,
    turn_seconds=3,
)
#: With less than this free, no club is started: what is left is for the parties being played.
SPARE_DISK_BYTES = 256 * MB

OPEN_CLUBS = 200
#: A club that nobody has asked for in this long is closed.
IDLE_SECONDS = 600
#: A club with no real night or group is removed this long after its last change.
EMPTY_DAYS = 30
