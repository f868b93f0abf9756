"""One of the many databases on a shared server, whose folder others may take away at any moment."""

from pathlib import Path

from bunco_host.disk import sweep
from bunco_host.rules.errors import NotFound
from bunco_host.store import shelf
from bunco_host.store.allowance import Allowance
from bunco_host.store.connections import make_do_with_a_full_disk
from bunco_host.store.damage import Missing, is_gone
from bunco_host.store.database import Database
from bunco_host.store.schema import upgrade
from bunco_host.store.uploads import Uploads


class SharedDatabase(Database):
    """It opens on first use. Whatever has gone was meant to go, so nothing is ever put back."""

    def __init__(self, path: Path, allowance: Allowance) -> None:
        super().__init__(path, allowance=allowance)

    def _put_back_if_adrift(self) -> None:
        if self._anchor.adrift:
            self._anchor.abandon()

    def _get_ready(self) -> None:
        folder = self.path.parent
        make_do_with_a_full_disk(self.path)
        if is_gone(self.path):
            if not folder.exists():
                raise NotFound("Everything at this link has been deleted.")
            raise Missing(self.path)
        upgrade(self.path, create=False)
        for place in (folder, folder / shelf.FOLDER):
            sweep(place)
        Uploads(folder).sweep()
