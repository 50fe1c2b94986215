"""Every config key, with its default."""

from pathlib import Path

from attrs import frozen


@frozen
class Board:
    name: str = "Yacht-Zee!"
    tag: str = "LOCAL"
    timezone: str = "UTC"
    data: Path | None = None
    welcome: Path | None = None
    motd: str = ""


@frozen
class Listener:
    enabled: bool = False
    host: str = "127.0.0.1"
    port: int = 0


@frozen
class TrustedBoard:
    tag: str
    addresses: tuple[str, ...]
    secret: str = ""


@frozen
class Rlogin(Listener):
    port: int = 5513
    boards: tuple[TrustedBoard, ...] = ()


@frozen
class Web(Listener):
    port: int = 8023
    origins: tuple[str, ...] = ()
    proxies: tuple[str, ...] = ()


@frozen
class Play:
    rules: str = "yachtzee"
    dice: str = "fair"
    turn_seconds: int = 90
    games_per_day: int = 0
    top_scores: int = 5
    guests: bool = True


@frozen
class Limits:
    callers: int = 1000
    per_address: int = 10
    idle_minutes: int = 15
    login_seconds: int = 120
    accounts_per_hour: int = 5
    wrong_passwords: int = 10
    exempt: tuple[str, ...] = ("127.0.0.0/8", "::1")


@frozen
class Door:
    idle_minutes: float = 10


@frozen
class Bulletins:
    directory: Path | None = None


@frozen
class Log:
    level: str = "info"
    file: Path | None = None


@frozen
class Config:
    board: Board = Board()
    telnet: Listener = Listener(enabled=True, port=2323)
    rlogin: Rlogin = Rlogin()
    ssh: Listener = Listener(port=2222)
    web: Web = Web()
    game: Play = Play()
    limits: Limits = Limits()
    door: Door = Door()
    bulletins: Bulletins = Bulletins()
    log: Log = Log()
