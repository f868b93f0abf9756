"""What a spreadsheet leaves open, which is asked and never guessed."""

from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
    name: str
    words: str
    #: Labels by answer.
    choices: dict[str, str]
    answer: str
    hint: str = ""


class Questions:
    """Each is asked once, however many tabs raise it."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.asked: dict[str, Question] = {}

    def ask(self, name: str, words: str, choices: dict[str, str], hint: str = "") -> str:
        """Her answer, or nothing while she has given none."""
        answer = self.answers.get(name, "")
        question = Question(name, words, choices, answer if answer in choices else "", hint)
        return self.asked.setdefault(name, question).answer

    @property
    def waiting(self) -> bool:
        return not all(question.answer for question in self.asked.values())
