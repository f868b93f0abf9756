"""What the server does between requests: closing idle clubs, and removing those that were never used."""

import datetime as dt
import logging
import threading

from bunco_host.online import limits
from bunco_host.online.service import Service
from bunco_host.store.at_rest import holds_anything_real

_MINUTE, _MINUTES_A_DAY = 60, 24 * 60

log = logging.getLogger(__name__)


class Housekeeper(threading.Thread):
    def __init__(self, service: Service) -> None:
        super().__init__(name="housekeeper", daemon=True)
        self._service, self.stopping = service, threading.Event()

    def run(self) -> None:
        minutes = 0
        while not self.stopping.wait(_MINUTE):
            try:
                self._service.open_clubs.close_idle()
                if minutes % _MINUTES_A_DAY == 0:
                    self.remove_unused(dt.datetime.now(dt.UTC))
            except Exception:
                log.exception("Housekeeping failed, and will be tried again.")
            minutes += 1

    def remove_unused(self, now: dt.datetime) -> None:
        self._service.clubs.finish_deleting()
        for club_id in self._service.clubs.ids():
            try:
                self._remove_if_unused(club_id, now - dt.timedelta(days=limits.EMPTY_DAYS))
            except Exception:
                log.exception("Club %s could not be looked at, and is kept.", club_id)
            # The parties being played come first.
            if self.stopping.wait(0.002):
                return

    def _remove_if_unused(self, club_id: str, before: dt.datetime) -> None:
        clubs = self._service.clubs
        changed = clubs.changed_at(club_id)
        if changed > before or holds_anything_real(clubs.folder / club_id):
            return
        if self._service.open_clubs.delete_if(club_id, lambda: clubs.changed_at(club_id) == changed):
            log.info(
                "Club %s was removed, having had no night or group for %d days.", club_id, limits.EMPTY_DAYS
            )
