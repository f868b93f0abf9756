"""What a backup holds and what mending did, for the window and the screens alike."""

from bunco_host.hosting.transfer.mending import Mended
from bunco_host.rules.dates import long_date
from bunco_host.rules.names import counted, listed
from bunco_host.values.holdings import Held, Holdings

WHAT_IS_KEPT = "Newer nights are kept too, if they can still be read. So is the damaged file."
_NAMED_AT_MOST = 2


def in_brief(holds: Holdings) -> str:
    if not holds.nights:
        return "no nights" + (f", and {counted(len(holds.groups), 'group')}" if holds.groups else "")
    return _named(holds.nights, 1, "earlier night")


def what_was_mended(mended: Mended) -> str:
    kept = f" {_named(mended.kept)} came through as well." if mended.kept else ""
    lost = f" Anything newer in {_named(mended.lost)} could not be read." if mended.lost else ""
    return f"The backup is restored.{kept}{lost}"


def _named(nights: list[Held], most: int = _NAMED_AT_MOST, others: str = "other night") -> str:
    names = [f"“{held.name}”" + (f" ({long_date(held.date)})" if held.date else "") for held in nights[:most]]
    return listed(names + ([counted(len(nights) - most, others)] if nights[most:] else []))
