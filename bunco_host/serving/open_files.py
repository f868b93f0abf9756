"""Room among the process's open files for its connections."""

import sys
from contextlib import suppress

#: A socket, and temporary files for a large request and a large answer.
_FILES_EACH = 3
#: There, select() stops at 512.
_ON_WINDOWS = 450


def make_room(connections: int, other_files: int) -> int:
    """Raises the limit on open files as far as need be, and says how many connections then fit."""
    if sys.platform == "win32":
        return min(connections, _ON_WINDOWS)
    import resource

    wanted = _FILES_EACH * connections + other_files
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return connections
    with suppress(ValueError, OSError):
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return max(1, connections * soft // wanted)
