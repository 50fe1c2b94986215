"""How far behind a line is. Buffers on the way hide that, so the terminal is asked."""

from collections import deque
from typing import NamedTuple

SLOWEST = 30  # bytes a second, at 300 baud; any line is taken to carry that much
_QUICK_SECONDS = 0.45  # from a question to its answer
_LATE_SECONDS = 5  # after even the slowest line would have answered


class _Question(NamedTuple):
    after: int  # bytes, of all that have been sent
    asked: float
    due: float


class Backlog:
    """The bytes that have been sent, and that are not known to have reached the screen."""

    __slots__ = ("_at", "_questions", "_sent", "_size", "is_answered", "is_quick", "unasked")

    def __init__(self, is_quick: bool) -> None:
        self._sent, self._size, self._at = 0, 0.0, 0.0
        self._questions: deque[_Question] = deque()
        self.unasked = 0  # bytes since the last question
        self.is_answered = False  # its questions are, so far
        self.is_quick = is_quick  # by the last answer

    def size(self, now: float) -> float:
        return max(0, self._size - (now - self._at) * SLOWEST)

    def add(self, count: int, now: float) -> None:
        self._size, self._at = self.size(now) + count, now
        self._sent += count
        self.unasked += count

    def clear(self) -> None:
        self._size = 0

    def asked(self, now: float) -> None:
        """A question has just been added."""
        due = now + self.size(now) / SLOWEST + _LATE_SECONDS
        self._questions.append(_Question(self._sent, now, due))
        self.unasked = 0

    def answered(self, now: float) -> None:
        if self.awaits_an_answer(now):
            question = self._questions.popleft()
            self._size, self._at = min(self.size(now), self._sent - question.after), now
            self.is_answered, self.is_quick = True, now - question.asked < _QUICK_SECONDS

    def awaits_an_answer(self, now: float) -> bool:
        while self._questions and now > self._questions[0].due:
            self._questions.popleft()
            self.is_answered = False
        return bool(self._questions)
