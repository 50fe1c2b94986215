"""How far behind a line is. Buffers on the way hide that, so the terminal is asked."""

from collections import deque
from typing import NamedTuple

SLOWEST = 30  # bytes a second, at 300 baud; any line is taken to carry that much
FASTEST, BURST_SECONDS = 65536, 4  # no line gets more, so that no caller can keep a core busy
_QUICK, _QUICK_SECONDS = 900, 0.45  # bytes a second that a quick line carries, and its delay
_TELLING_BYTES = 200  # the time that fewer take says nothing of a line's speed
_LATE_SECONDS = 5  # after even the slowest line would have answered


class _Question(NamedTuple):
    after: int  # bytes, of all that have been sent
    quick: float | None  # when a quick line has answered
    due: float


class Backlog:
    """The bytes that have been sent, and that are not known to have reached the screen."""

    __slots__ = (
        *("_at", "_free_at", "_questions", "_sent", "_size"),
        *("is_answered", "is_slow", "unasked"),
    )

    def __init__(self) -> None:
        self._sent, self._size, self._at = 0, 0.0, 0.0
        self._free_at = 0.0  # when the fastest line has carried all that was sent
        self._questions: deque[_Question] = deque()
        self.unasked = 0  # bytes since the last question
        self.is_answered = False  # its questions are, so far
        self.is_slow = False  # by the last answer that could tell

    def size(self, now: float) -> float:
        return max(0, self._size - (now - self._at) * SLOWEST)

    def wait(self, most: int, now: float) -> float:
        """The longest that it may take until no more than `most` bytes are left."""
        return max((self.size(now) - most) / SLOWEST, self._free_at - BURST_SECONDS - now)

    def add(self, count: int, now: float) -> None:
        self._free_at = max(self._free_at, now) + count / FASTEST
        self._size, self._at = self.size(now) + count, now
        self._sent += count
        self.unasked += count

    def clear(self) -> None:
        self._size = 0

    def asked(self, now: float, behind: int) -> None:
        """A question has just been added, behind so many bytes that went with it."""
        quick = now + _QUICK_SECONDS + behind / _QUICK if behind >= _TELLING_BYTES else None
        due = now + self.size(now) / SLOWEST + _LATE_SECONDS
        self._questions.append(_Question(self._sent, quick, due))
        self.unasked = 0

    def answered(self, now: float) -> None:
        if self.awaits_an_answer(now):
            question = self._questions.popleft()
            self._size, self._at = min(self.size(now), self._sent - question.after), now
            self.is_answered = True
            self.is_slow = now > question.quick if question.quick else self.is_slow

    def awaits_an_answer(self, now: float) -> bool:
        while self._questions and now > self._questions[0].due:
            self._questions.popleft()
            self.is_answered = False
        return bool(self._questions)
