"""What one club, or one address, may take of a server that strangers share."""

MB = 2**20

#: For one address in one club. The largest night has 250 phones on one Wi-Fi, which ask 125 times a second.
REQUESTS, REQUEST_SECONDS = 4000, 10
CLUBS_PER_HOUR = 10
WRONG_INVITES_PER_HOUR = 10

DATABASE_BYTES = 50 * MB
BACKUPS_BYTES = 250 * MB
#: With less than this free, no club is started: what is left is for the parties being played.
SPARE_DISK_BYTES = 256 * MB

OPEN_CLUBS = 200
#: A club that nobody has asked for in this long is closed.
IDLE_SECONDS = 600
#: A club with no real night or group is removed this long after its last change.
EMPTY_DAYS = 30
