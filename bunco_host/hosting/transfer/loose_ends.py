"""What a file can leave for the host to put right, though nothing in it clashed."""

import datetime as dt
from collections import Counter
from collections.abc import Collection

from bunco_host.rules.dates import long_date
from bunco_host.store.work import Work


def loose_ends(work: Work, group_key: str | None, kept_both: Collection[dt.date] = ()) -> list[str]:
    """As sentences. `kept_both` are the dates for which she has said that there really are two nights."""
    if (group := work.groups.with_key(group_key)) is None:
        return []
    nights, booked = work.nights.of_group(group.id), work.schedules.of_group(group.id)
    said = [
        f"The group has more than one night on {long_date(date)}. If they are the same, delete the extra one."
        for date, count in sorted(Counter(night.date for night in nights).items())
        if count > 1 and date not in kept_both
    ]
    for night in nights:
        was_booked = night.planning and work.histories.of_fact(group.id, f"date/{night.date}").heads
        if was_booked and night.date not in booked:
            said.append(
                f"“{night.name}” is planned for {long_date(night.date)}, which is no longer on the schedule. "
                "If the date was moved, change the night’s too."
            )
    return said


def new_loose_ends(
    work: Work, group_key: str | None, before: list[str], kept_both: Collection[dt.date] = ()
) -> list[str]:
    """Only those that were not so before the file came in are worth saying."""
    return [sentence for sentence in loose_ends(work, group_key, kept_both) if sentence not in before]
