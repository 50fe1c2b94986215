"""Warns a player whose turn is about to be played for them."""

from doorserver.clock import Timer
from doorserver.hall.state import TableState
from doorserver.model.modes import Lateness
from doorserver.session import Session
from doorserver.text import counted

WARNING_SECONDS = 20  # before the clock runs out, or half of a short clock


class ClockWarning:
    __slots__ = ("_session", "_timer")

    def __init__(self, session: Session) -> None:
        self._session = session
        self._timer: Timer | None = None

    def set_for(self, state: TableState) -> None:
        session, clock = self._session, self._session.hall.clock
        self.cancel()
        timed = state.mode.lateness is Lateness.TURN_IS_PLAYED and state.awaits(session.player.id)
        if not (timed and state.deadline):
            return
        seconds = min(WARNING_SECONDS, state.setup.terms.clock // 2)
        notice = f"{counted(seconds, 'second')} left on the clock for this turn."
        if (wait := state.deadline - seconds - clock.steady()) > 0:
            self._timer = clock.later(wait, lambda: session.warn_of_the_clock(notice))

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
