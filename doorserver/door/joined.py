"""The door of a board that has joined a hub: it calls there, and brings the bulletins back."""

import re
import time
from contextlib import closing
from pathlib import Path

from doorserver.bulletins import files
from doorserver.config import document
from doorserver.config.places import Places
from doorserver.door import commodore, log
from doorserver.door.caller import CallerConnection, HungUp
from doorserver.errors import Failure
from doorserver.link import invitation, wire
from doorserver.link.client import Client
from doorserver.link.hub_client import HubFailure, dial

RETURN_SECONDS = 90  # for which a door whose link has dropped goes on calling
_LOCAL_ALIAS = "Sysop"  # for `play` with no name, as a hub shows a member no login
_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 4  # seconds
_GIVING_UP = re.compile(rb"[qQ\x03]")
_BULLETIN = re.compile(r"yachtzee-[a-z0-9-]{1,32}\.(ans|asc)")
_MOST_BULLETINS = 64


class Membership:
    """One call's use of the hub. A `local` caller is the sysop, and so is told every reason."""

    def __init__(self, caller: CallerConnection, places: Places, local: bool) -> None:
        self._caller, self._places, self._local = caller, places, local
        self._invitation = invitation.kept_in(places.data)
        self._config = document.read(places.config, required=places.named)
        self._hub_answers = False

    def for_hub(self, call: wire.Fields) -> wire.Fields:
        """The call as a hub takes it. A level means something only here, so it is judged here."""
        call = dict(call)
        level = call.pop("level", 0)
        least = document.whole_number(document.value_in(self._config, "door", "sysop_level"))
        has_level = least is not None and isinstance(level, int) and level >= least > 0
        return call | {"alias": call["alias"] or _LOCAL_ALIAS, "sysop": self._local or has_level}

    def reach(self, again: bool) -> Client:
        self._hub_answers = False
        try:
            client = self._call_again() if again else dial(self._invitation, self._caller.wait)
        except HubFailure as failure:
            log.note(self._places.data, str(failure))
            raise Failure(str(failure) if self._local else failure.for_caller) from None
        self._hub_answers = True
        return client

    def fetch_bulletins(self) -> None:
        """Save the hub's bulletins. The caller has had their game, so a failure is only logged."""
        directory = document.value_in(self._config, "bulletins", "directory")
        if not (directory and self._hub_answers):
            return
        try:
            self._save_bulletins(document.resolve(directory, self._places.config))
        except (Failure, OSError, ValueError) as error:
            log.note(self._places.data, f"the bulletins were not brought up to date: {error}")

    def _call_again(self) -> Client:
        log.note(self._places.data, f"the link to {self._invitation.address} dropped in mid-call")
        self._caller.say("The link to the hub is down. Your game is saved; hold on, or Q leaves.")
        ends, pause = time.monotonic() + RETURN_SECONDS, _FIRST_PAUSE
        while True:
            self._wait_unless_they_leave(pause)
            try:
                return dial(self._invitation, self._caller.wait)
            except HubFailure as failure:
                if failure.lasting or time.monotonic() > ends:
                    raise
                pause = min(2 * pause, _LONGEST_PAUSE)

    def _wait_unless_they_leave(self, seconds: float) -> None:
        ends = time.monotonic() + seconds
        while (left := ends - time.monotonic()) > 0:
            self._caller.wait(None, left, for_key=True)
            keys = self._caller.take()
            if _GIVING_UP.search(commodore.to_ascii(keys) if self._caller.petscii else keys):
                raise HungUp

    def _save_bulletins(self, directory: Path) -> None:
        with closing(dial(self._invitation)) as client:
            sent = list(client.bulletins().items())[:_MOST_BULLETINS]
        # The hub is another sysop's machine, and chooses no file here but a bulletin.
        wanted = {name: str(text) for name, text in sent if _BULLETIN.fullmatch(name)}
        files.save(directory, {name: text.encode("latin-1") for name, text in wanted.items()})
