"""Names that only the rest of the list can settle, such as “Grace No”."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from bunco_host.files.guest_lists.people import Mention, is_whole_name, unsure
from bunco_host.files.guest_lists.replies import Reply
from bunco_host.files.guest_lists.sections import is_reply


class Company:
    """Everyone on a list. Most names need no second look, so the others are read only when one does."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._unread = mentions

    def settled(self, mention: Mention, *, has_surname: bool = False) -> Mention:
        """`has_surname` if her last word came from a column of last names."""
        if mention.before_no:
            return self._surname_or_reply(mention, has_surname)
        if mention.may_lack_a_capital and self._lacks_capitals and not is_reply(mention.name.split()[1]):
            return replace(mention, doubt=None)
        if mention.untagged and self._namesakes[mention.untagged] > 1:
            return mention.beside_a_namesake()
        return mention

    def _surname_or_reply(self, mention: Mention, has_surname: bool) -> Mention:
        first, last = mention.before_no, mention.name[-2:]
        # Among whole names, hers would be the only one with no last name.
        fits = 2 * self._whole_names > len(self._others)
        is_cased_alike = last == "No" or mention.name.islower() or mention.name.isupper()
        if (
            has_surname
            and is_cased_alike
            and (self._whole_names or not self._others)
            and not self._has_replies
        ):
            return mention
        declining = replace(mention, name=first, reply=Reply.NO)
        may_be_a_name = last == "No" and not self._has_replies
        if " " in first:
            # She has a last name without it, unless she is Soo Jin No.
            return _doubted(replace(mention, name=first), seated=False) if may_be_a_name else declining
        # Even where it fits, “Carol No” is too often a reply to seat her without a word.
        return _doubted(mention, seated=fits and may_be_a_name) if fits or may_be_a_name else declining

    @cached_property
    def _everyone(self) -> list[Mention]:
        return [mention for mention in self._unread if mention.doubt is None or mention.doubt.seated]

    @cached_property
    def _others(self) -> list[Mention]:
        return [mention for mention in self._everyone if not mention.before_no]

    @cached_property
    def _whole_names(self) -> int:
        return sum(is_whole_name(mention.name) for mention in self._others)

    @cached_property
    def _has_replies(self) -> bool:
        return any(mention.reply.understood for mention in self._others)

    @cached_property
    def _namesakes(self) -> Counter[str]:
        return Counter(mention.untagged or mention.name for mention in self._everyone)

    @cached_property
    def _lacks_capitals(self) -> bool:
        """Once, a small letter may begin a remark. On most lines, it is how she types."""
        small = sum(mention.may_lack_a_capital for mention in self._everyone)
        return small > max(2, len(self._everyone) // 2)


def _doubted(mention: Mention, *, seated: bool) -> Mention:
    if mention.doubt and (seated or not mention.doubt.seated):
        return mention
    return replace(mention, doubt=unsure("“No” may be her last name or her reply", seated=seated))
