"""Every config key: its default, the values it takes and its documentation."""

# ruff: noqa: RUF009  # the calls here make attrs fields, whose defaults are all immutable
from enum import StrEnum
from pathlib import Path
from typing import Any

from attrs import NOTHING, field, fields, frozen

from doorserver.config import kinds
from doorserver.config.kinds import ValueKind, one_of, positive, some_of, text, whole
from doorserver.rules.dice import METHODS
from doorserver.rules.rulesets import RULESETS

_WEEK_MINUTES = 7 * 24 * 60
_MANY = 1_000_000


@frozen
class ConfigKey:
    kind: ValueKind
    doc: str
    example: object = None  # what the sample shows, commented out, for a key that is unset


def keys_of(settings: type) -> dict[str, ConfigKey]:
    return {attribute.name: attribute.metadata["key"] for attribute in fields(settings)}


def key(default: object, kind: ValueKind, doc: str, example: object = None) -> Any:
    """An attrs field that is a config key."""
    described = ConfigKey(kind, doc, example)
    return field(default=default, repr=not kind.secret, metadata={"key": described})


def section(default: object, doc: str) -> Any:
    return key(default, kinds.TABLES, doc)


def _host() -> Any:
    return key(
        "127.0.0.1",
        kinds.HOSTS,
        'Where to listen: an address, or a list. "0.0.0.0" lets other machines call by IPv4,'
        ' and "::" by IPv4 and IPv6.',
    )


def _proxies() -> Any:
    doc = "Proxies whose PROXY header, version 1 or 2, is believed."
    return key((), kinds.NETWORKS, doc, ("127.0.0.1",))


def _port(default: int) -> Any:
    return key(default, kinds.PORT, "The TCP port; 0 takes any free one.")


@frozen
class BoardSettings:
    name: str = key("Yacht-Zee!", text(1, 40), "The name that callers see.")
    tag: str = key(
        "LOCAL",
        kinds.TAG,
        "The realm of the door's callers. After a change, run `admin retag`.",
    )
    timezone: str = key("UTC", kinds.ZONE, "When the daily game and the daily tables turn over.")
    data: Path | None = key(
        None, kinds.PATH, "The data directory. Unset, it is the user's own.", "data"
    )
    welcome: Path | None = key(
        None, kinds.PATH, "Your own welcome art: CP437 or UTF-8, SAUCE or not.", "welcome.ans"
    )
    motd: str = key(
        "", text(0, 500), "The message of the day. Pipe codes work.", "|14Game night is Friday"
    )
    contact: str = key(
        "",
        text(0, 100),
        "How to reach you, for a caller who has forgotten a password.",
        "sysop@example.org",
    )


@frozen
class ListenerSettings:
    enabled: bool = key(False, kinds.SWITCH, "Whether to listen.")
    host: str | tuple[str, ...] = _host()
    port: int = _port(0)

    @property
    def hosts(self) -> tuple[str, ...]:
        return (self.host,) if isinstance(self.host, str) else self.host


@frozen
class TelnetSettings(ListenerSettings):
    enabled: bool = key(
        True,
        kinds.SWITCH,
        "Whether to listen. Unset, `serve` does, and a server that a door starts does not.",
        True,
    )
    host: str | tuple[str, ...] = _host()  # again, or the sample would have it before `enabled`
    port: int = _port(2323)
    proxies: tuple[str, ...] = _proxies()


@frozen
class PetsciiSettings(ListenerSettings):
    port: int = _port(6400)
    proxies: tuple[str, ...] = _proxies()


@frozen
class TrustedBoard:
    tag: str = key(NOTHING, kinds.TAG, "The realm of this board's callers.", "HBR")
    addresses: tuple[str, ...] = key(
        NOTHING, kinds.SOME_NETWORKS, "Where the board calls from.", ("127.0.0.1",)
    )
    secret: str = key(
        "", kinds.SECRET, "Optional, as some boards cannot send one.", "choose-your-own"
    )
    alias_first: bool = key(
        False, kinds.SWITCH, "For a board that sends the alias, then the real name.", False
    )


@frozen
class RloginSettings(ListenerSettings):
    port: int = _port(5513)
    proxies: tuple[str, ...] = _proxies()
    boards: tuple[TrustedBoard, ...] = section((), "One of these for each board that you trust.")


@frozen
class SshSettings(ListenerSettings):
    port: int = _port(2222)
    old_ciphers: bool = key(
        False, kinds.SWITCH, "Whether to offer the weaker CBC ciphers too, for old terminals."
    )


@frozen
class WebSettings(ListenerSettings):
    port: int = _port(8023)
    url: str = key(
        "",
        kinds.PAGE_URL,
        "The page's address as players reach it, for the links in invitations and announcements.",
        "https://bbs.example.org/dice/",
    )
    origins: tuple[str, ...] = key(
        (),
        kinds.ORIGINS,
        "Pages that may connect, besides the server's own.",
        ("https://bbs.example.org",),
    )
    proxies: tuple[str, ...] = key(
        (),
        kinds.NETWORKS,
        "Reverse proxies whose X-Forwarded-For is believed, besides those in [limits] exempt.",
        ("127.0.0.1",),
    )


@frozen
class HubSettings(ListenerSettings):
    port: int = _port(5523)
    per_board: int = key(50, whole(1, _MANY), "Callers at once from one invited board.")


@frozen
class GameSettings:
    rules: str = key("yachtzee", one_of(RULESETS), "The default rules.")
    dice: str = key("fair", one_of(METHODS), "How a die is drawn; all three are uniform.")
    turn_seconds: int = key(
        90, whole(0, _WEEK_MINUTES * 60), "The turn clock in games against people; 0 for none."
    )
    games_per_day: int = key(0, whole(0, _MANY), "Games for each player in a day; 0 for no limit.")
    top_scores: int = key(5, whole(1, 10), "The length of the short high-score table.")
    guests: bool = key(True, kinds.SWITCH, "Whether a caller may play without an account.")


@frozen
class LimitSettings:
    callers: int = key(1000, whole(1, _MANY), "Callers at once.")
    per_address: int = key(10, whole(1, _MANY), "Callers at once from one address.")
    idle_minutes: int = key(
        15, whole(0, _WEEK_MINUTES), "Minutes without a key before a hang-up; 0 for never."
    )
    login_seconds: int = key(120, whole(1, 86400), "The time allowed at the login.")
    accounts_per_hour: int = key(5, whole(1, _MANY), "New accounts from one address in an hour.")
    wrong_passwords: int = key(
        10, whole(1, _MANY), "Wrong passwords from one address in ten minutes."
    )
    exempt: tuple[str, ...] = key(
        ("127.0.0.0/8", "::1"),
        kinds.NETWORKS,
        "Free of per-address limits and bans, unless the call comes through a proxy: a local BBS"
        " brings all its callers from here. Their wrong passwords are counted for each account.",
    )


@frozen
class DoorSettings:
    idle_minutes: float = key(
        10,
        positive(_WEEK_MINUTES),
        "How long a server that a door has started outlives its last caller; fractions work.",
    )
    sysop_level: int | None = key(
        None,
        whole(1, _MANY),
        "A drop file with this level, or a higher, gets the sysop's menu. Unset, none does.",
        90,
    )


@frozen
class BulletinSettings:
    directory: Path | None = key(
        None, kinds.PATH, "Where they go. Unset, none are written.", "bulletins"
    )


@frozen
class BackupSettings:
    keep: int = key(7, whole(0, 1000), "Daily copies to keep in the data directory; 0 for none.")


class AnnouncedEvent(StrEnum):
    WAITING = "waiting"
    RECORD = "record"
    DAILY = "daily"
    REGATTA = "regatta"
    EVENT = "event"


_EVENTS = tuple(event.value for event in AnnouncedEvent)


@frozen
class AnnounceSettings:
    urls: tuple[str, ...] = key(
        (),
        kinds.SECRET_URLS,
        "Where they go, as apprise URLs. These hold secrets. Unset, nothing is announced.",
        ("discord://...",),
    )
    events: tuple[str, ...] = key(
        _EVENTS,
        some_of(_EVENTS),
        "Any of: a table that waits for players, a record, the daily game's winner, the"
        " Regatta's, and a public event or games night. Unset, all five are announced.",
        _EVENTS,
    )


@frozen
class LogSettings:
    level: str = key(
        "info", one_of(("debug", "info", "warning", "error")), "The least that is logged."
    )
    file: Path | None = key(None, kinds.PATH, "A file to log to.", "doorserver.log")


@frozen
class Config:
    board: BoardSettings = section(BoardSettings(), "This board.")
    telnet: TelnetSettings = section(TelnetSettings(), "Telnet callers.")
    petscii: PetsciiSettings = section(PetsciiSettings(), "Commodore callers, in 40 columns.")
    rlogin: RloginSettings = section(RloginSettings(), "Callers sent by other boards.")
    ssh: SshSettings = section(SshSettings(), "SSH callers. Needs the `ssh` extra.")
    web: WebSettings = section(WebSettings(), "Play in a browser. Needs the `web` extra.")
    hub: HubSettings = section(
        HubSettings(), "The doors of invited boards, over TLS. Needs the `hub` extra."
    )
    game: GameSettings = section(GameSettings(), "The game.")
    limits: LimitSettings = section(LimitSettings(), "Limits on callers.")
    door: DoorSettings = section(DoorSettings(), "Running as a door of a BBS.")
    bulletins: BulletinSettings = section(
        BulletinSettings(), "Score bulletins, as .ans and .asc files."
    )
    backup: BackupSettings = section(
        BackupSettings(), "The copies that the server makes of its database."
    )
    announce: AnnounceSettings = section(
        AnnounceSettings(),
        "Announcements on Discord, Matrix, IRC or ntfy. Needs the `announce` extra.",
    )
    log: LogSettings = section(LogSettings(), "The server's log.")
