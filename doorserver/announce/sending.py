"""Sending to one service: its queue, and each message on a thread of its own.

A URL is a secret, and apprise quotes it in its log and its exceptions. No word of theirs gets out.
"""

import asyncio
import logging
import re
import threading
import warnings
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from doorserver.config.settings import AnnouncedEvent
from doorserver.errors import how_to_install
from doorserver.hall.tasks import Chore, Tasks
from doorserver.logs import describe_fault

QUEUED = 8  # of each event; beyond that its oldest is dropped
PAUSE_SECONDS = 2.0  # after each message
STUCK_SECONDS = 60.0
STORE_NAME = "announce"  # in the data directory, where apprise keeps a login for the next message
_SCHEME = r"[A-Za-z][A-Za-z0-9]{0,19}://"
_LIBRARIES = ("urllib3", "requests", "requests_oauthlib", "oauthlib", "paho", "slixmpp")
_SYMPTOMS = {
    r"(?i)certificate.verify": "its certificate is not trusted",
    r"SSLError|\[SSL": "no TLS connection could be made",
    r"NameResolutionError|getaddrinfo|not known|name resolution": "its host was not found",
    r"(?i)connection refused|actively refused": "the connection was refused",
    r"(?i)timed out|registration timeout": "it did not answer in time",
}
_UNEXPLAINED = "apprise could not deliver it"
_overheard = threading.local()  # `causes`: of the send that this thread is making
_WINNERS_FIRST = (
    AnnouncedEvent.DAILY,
    AnnouncedEvent.REGATTA,
    AnnouncedEvent.EVENT,
    AnnouncedEvent.RECORD,
    AnnouncedEvent.WAITING,
)
log = logging.getLogger(__name__)

T = TypeVar("T")
# Given the URL, its words at the moment of sending; none if they are no longer to be sent there.
Message = Callable[[str], Awaitable[str]]
Post = Callable[[AnnouncedEvent, Message], None]


class Service:
    """One URL's queue of messages, which are sent in turn."""

    def __init__(self, url: str, label: str, data: Path, tasks: Tasks) -> None:
        self._url, self._data, self._clock = url, data, tasks.clock
        self.label = label  # stands for the URL in the log
        self._queues = {event: deque[Message](maxlen=QUEUED) for event in _WINNERS_FIRST}
        self._sending = Chore(tasks, self._send_all)
        self._retired = False
        self._failing = False

    def post(self, event: AnnouncedEvent, message: Message) -> None:
        self._queues[event].append(message)
        self._sending.wake()

    def retire(self) -> None:
        self._retired = True

    def forget_failure(self) -> None:
        """Have the next failure logged, for a sysop who has tried a cure."""
        self._failing = False

    async def _send_all(self) -> None:
        while not self._retired and (text := await self._next()):
            await self._send(text)
            await self._clock.sleep(PAUSE_SECONDS)

    async def _next(self) -> str:
        for queue in self._queues.values():
            while queue:
                if text := await queue.popleft()(self._url):
                    return text
        return ""

    async def _send(self, text: str) -> None:
        """Send a message only once, as one that seems to have failed may have arrived."""
        why = f"it has not finished answering in {STUCK_SECONDS:g} seconds"
        stuck = asyncio.get_running_loop().call_later(STUCK_SECONDS, self._failed, why)
        try:
            cause = await in_a_daemon_thread(send, self._url, text, self._data)
        finally:
            stuck.cancel()
        if cause:
            self._failed(cause)
            return
        if self._failing:
            self._failing = False
            log.info("%s works again", self.label)
        log.debug("%s was told: %s", self.label, text)

    def _failed(self, cause: str) -> None:
        if not self._failing:
            self._failing = True
            log.error(
                "%s failed: %s; check the URL and the service (not logged again until it works)",
                self.label,
                cause,
            )


class Examined(NamedTuple):
    usable: dict[str, str]  # each URL, with what the log calls it
    complaints: list[str]


def examine(urls: Sequence[str]) -> Examined:
    """Find which of these URLs apprise can read. Nothing is sent."""
    examined = Examined({}, [])
    if urls and (trouble := _trouble_loading()):
        examined.complaints.append(
            f"[announce] urls: nothing is announced, as {trouble}; {how_to_install('announce')}"
        )
        return examined
    for place, url in enumerate(urls, 1):
        scheme = re.match(_SCHEME, url)
        label = f"[announce] urls #{place} ({scheme[0] if scheme else 'no scheme'})"
        if fault := _fault_in(url):
            examined.complaints.append(f"{label} is not used: {fault}")
        else:
            examined.usable.setdefault(url, label)
    return examined


def send(url: str, text: str, data: Path) -> str:
    """Send a message, blocking meanwhile. Returns why it failed, or "" if it did not."""
    causes = _overheard.causes = []
    try:
        (store := data / STORE_NAME).mkdir(mode=0o700, exist_ok=True)
        plugin = _plugin(url, store)
        if plugin.notify(body=text, body_format=_apprise().NotifyFormat.TEXT):
            return ""
        plugin.store.delete(all=True)  # the service may have ended that login
        return str(causes[0]) if causes else _UNEXPLAINED
    except Exception as error:
        return f"{_UNEXPLAINED} ({describe_fault(error)})"


def _trouble_loading() -> str:
    try:
        _apprise()
    except ModuleNotFoundError as error:
        return f"the {error.name} package is not installed"
    except Exception as error:
        return f"apprise does not load ({describe_fault(error)})"
    return ""


def _fault_in(url: str) -> str:
    # Read as one, the second would be sent to the first one's host.
    if re.search(rf"[\s,;]{_SCHEME}", url.partition("?")[0]):
        return 'it holds two URLs; give each its own quotes, as in ["...", "..."]'
    try:
        _plugin(url)
    except Exception:
        return "apprise cannot read it; compare it with the forms in docs/network.md"
    return ""


def _plugin(url: str, store: Path | None = None) -> Any:
    apprise = _apprise()
    # With no masks, a message bears none of apprise's own pictures.
    asset = apprise.AppriseAsset(
        app_id="YachtZee",
        app_desc="Yacht-Zee!",
        image_url_mask="",
        image_url_logo="",
        storage_path=store and str(store),
        storage_mode=apprise.PersistentStoreMode.FLUSH,
    )
    plugin = apprise.Apprise.instantiate(url, asset=asset)
    if plugin is None:
        raise ValueError
    return plugin


@cache
def _apprise() -> ModuleType:
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="urllib3")
    apprise_log = logging.getLogger("apprise")
    apprise_log.propagate = False
    apprise_log.setLevel(logging.DEBUG)
    apprise_log.addFilter(_note_the_cause)
    import apprise

    return apprise


def _note_the_cause(record: logging.LogRecord) -> bool:
    """Keep the cause of a failure, which only apprise's log gives, and drop its own words."""
    causes = getattr(_overheard, "causes", [])
    said = record.getMessage()
    if record.levelno >= logging.WARNING and (status := re.search(r"error=([345]\d\d)", said)):
        causes.append(f"it answered with status {status[1]}")
    elif re.match(r"\w+ Exception", said):
        causes += [cause for symptom, cause in _SYMPTOMS.items() if re.search(symptom, said)]
    return False


async def in_a_daemon_thread(work: Callable[..., T], *args: object) -> T:
    done: Future[T] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work(*args))
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, name="announce", daemon=True).start()
    return await asyncio.wrap_future(done)
