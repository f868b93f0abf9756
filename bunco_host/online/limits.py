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

CONNECTIONS = 2000
HEADER_SECONDS = 30
#: A connection is dropped when it has been silent for this long, or has fallen this far behind the pace.
STALLED_SECONDS, LEAST_BYTES_A_SECOND = 120, 2000
#: Uploads and unread downloads wait in temporary files.
SPOOL_BYTES = 500 * MB

#: How many answers of "nothing new" are remembered, at about 2 KB each.
QUIET_POLLS = 5000

#: For each kind of request: threads, one club's share of them, and how many more of its requests may wait.
QUICK_REQUESTS = 12, 2, 500
SLOW_REQUESTS = 3, 1, 20
#: These threads mostly wait for a worker.
PDF_REQUESTS = 24, 2, 10

#: At most one has a big PDF, so that the other keeps the small ones moving.
PDF_WORKERS = 2
#: In characters of HTML. It is about the kit for 140 players, or five seconds' work.
BIG_PDF = 200_000
#: How many may be waiting or being made.
PDFS, BIG_PDFS = 40, 6
PDFS_A_CLUB, BIG_PDFS_A_CLUB = 3, 2
#: To wait for a worker, and then again to be made.
PDF_SECONDS = 180
KEPT_PDF_BYTES = 20 * MB
