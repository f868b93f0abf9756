"""What a host is asked when a file and her own copy disagree, and what she answers."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from bunco_host.values.digests import fingerprint


class Question(NamedTuple):
    #: Differs once either copy has changed again, so that an old page's answer settles nothing.
    key: str
    about: str
    #: What each copy says, in so far as they differ.
    here: Sequence[str]
    there: Sequence[str]
    why: str = ""
    keep: str = "Keep what is here"
    take: str = "Replace it with the file’s"
    #: A third answer, where the two may be different things after all.
    both: str = ""

    @property
    def sides(self) -> str:
        if len(self.here) + len(self.there) > 2:
            return f"{self.about}. Here: {'; '.join(self.here)}. In the file: {'; '.join(self.there)}."
        return f"{self.about}: {'; '.join(self.here)} here, {'; '.join(self.there)} in the file."

    @property
    def sentence(self) -> str:
        return f"{self.sides} {self.why}".strip()


class Answers(NamedTuple):
    #: By a question's key, whether the file's copy is right.
    given: Mapping[str, bool] = {}
    #: For any other question. None leaves it open.
    otherwise: bool | None = None
    #: The keys of questions to which the answer is both.
    both: Collection[str] = ()
    #: A program keeps both wherever it can, and deletes no night.
    by_program: bool = False

    @classmethod
    def of_a_program(cls, overwrite: bool) -> "Answers":
        return cls(otherwise=overwrite or None, by_program=True)

    def keeps_both(self, key: str) -> bool:
        return self.by_program or key in self.both

    def to(self, key: str) -> bool | None:
        return self.given.get(key, self.otherwise)


def key_for(*at_stake: object) -> str:
    return fingerprint(at_stake)[:24]
