"""A port for Commodores. It sends no telnet, which a raw client would print, and ignores any."""

from doorserver.link import iac
from doorserver.model.players import Call
from doorserver.net.direct import DirectConnection
from doorserver.net.tcp import TcpPipe
from doorserver.term.petscii.dialect import notice
from doorserver.term.petscii.terminal import PetsciiTerminal


class PetsciiConnection(DirectConnection):
    way = "petscii"

    @staticmethod
    def _refusal(reason: str) -> bytes:
        return notice(reason)

    def _begin(self) -> None:
        self._filter = iac.Filter()
        self._terminal = PetsciiTerminal(TcpPipe(self._transport))
        self._session = self._gate.open(self._terminal, Call(self.way, self._address))

    def _take(self, data: bytes) -> None:
        self._terminal.feed(self._filter.feed(data))


listen = PetsciiConnection.listen
