"""The terms online. Each kind of request has threads of its own, so none holds those that saves need."""

from bunco_host.online import limits
from bunco_host.online.front import CLUBS_PATH, Front
from bunco_host.serving.channel import LARGE
from bunco_host.serving.routes import RouteFinder
from bunco_host.serving.terms import Lane, Place, QuickLanes, Terms

SAVES, QUICK = _QUICK_LANES = QuickLanes.of(*limits.QUICK_REQUESTS)
SLOW = Lane("slow", *limits.SLOW_REQUESTS)
PDF = Lane("pdf", *limits.PDF_REQUESTS)

#: By endpoint, or by blueprint. The rest are quick.
LANES = {
    **dict.fromkeys(["files", "season", "demo.create", "demo.play_out", "prints.pages"], SLOW),
    **dict.fromkeys(["blank_kit.pages", "schedule.pages", "earlier", "kitty", "recap", "members.show"], SLOW),
    **dict.fromkeys(["prints.pdf", "blank_kit.pdf", "schedule.pdf", "api.print_document"], PDF),
}
#: A database, its log and its index, for each of a few connections.
_FILES_A_CLUB = 12


def quick_lane(method: str) -> Lane:
    return _QUICK_LANES.lane_for(method)


def online_terms(front: Front) -> Terms:
    in_a_club, in_the_lobby = RouteFinder(front.app), RouteFinder(front.lobby)

    def place_for(method: str, path: str) -> Place:
        if not (club := CLUBS_PATH.fullmatch(path)):
            # Each route here takes its turn as a club does, so a rush to start cannot fail /health.
            return Place(QUICK, in_the_lobby.endpoint(method, path), LARGE)
        endpoint = in_a_club.endpoint(method, club[2])
        lane = LANES.get(endpoint) or LANES.get(endpoint.partition(".")[0], quick_lane(method))
        return Place(lane, club[1], min(in_a_club.most_bytes(endpoint), limits.ALLOWANCE.upload_bytes))

    return Terms(
        place_for,
        connections=limits.CONNECTIONS,
        other_files=Terms.other_files + _FILES_A_CLUB * limits.OPEN_CLUBS,
        header_seconds=limits.HEADER_SECONDS,
        idle_seconds=limits.STALLED_SECONDS,
        bytes_per_second=limits.LEAST_BYTES_A_SECOND,
        in_memory_bytes=LARGE,
        spool_bytes=limits.SPOOL_BYTES,
    )
