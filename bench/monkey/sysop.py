"""A sysop who gives commands at random, to the running server."""

import asyncio
from collections import Counter
from contextlib import suppress

from bench.monkey import noise
from bench.monkey.board import NEW_PASSWORD, TAGS, Fault
from bench.monkey.screens import ART
from doorserver.cli.admin import ask_server
from doorserver.config.places import locate
from doorserver.errors import Failure
from doorserver.rules.rulesets import RULESETS

_PAUSE_SECONDS = 0.3
_BROKEN = (
    "the server failed",
    "the server did not answer",
    "the server does not know",
    "no server",
)
_ZONES = ("UTC", "UTC", "UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago")  # to turn the day over
_COMMANDS = (  # each as often as it is here; grants and unbans must outrun what undoes them
    *["grant"] * 8,
    *["unban"] * 6,
    *["kick", "ban", "rename", "say", "reload"] * 2,
    *("merge", "delete", "revoke", "passwd", "retag", "forget-numbers", "remove-score"),
    *("reset-scores", "who", "status", "backup", "players"),
)


class Sysop:
    def __init__(self, board, chance, coverage):
        self.obeyed, self.refused = Counter(), Counter()
        self._board, self._chance, self._coverage = board, chance, coverage

    async def run(self, is_done):
        """It is not cancelled, as a command that was under way would still be carried out."""
        while not is_done():
            await asyncio.sleep(self._chance.uniform(0, 2 * _PAUSE_SECONDS))
            self._board.draw_art(self._chance.choice(("", ART)))
            name = self._chance.choice(_COMMANDS)
            with suppress(IndexError):  # there is nobody to choose
                words = await self._words_of(name)
                if name in ("backup", "players"):  # these read the database themselves
                    done = not (await self._board.command("admin", name, *words)).returncode
                else:
                    done = await self.order(name, *words) is not None
                (self.obeyed if done else self.refused)[name] += 1

    async def order(self, name, *words):
        """As `doorserver admin` sends it. Gives the answer, or None for a refusal."""
        places = locate(str(self._board.config), str(self._board.data))
        try:
            return await asyncio.to_thread(ask_server, places, name, *words)
        except Failure as failure:
            if str(failure).startswith(_BROKEN):
                raise Fault(f"admin {name} {words}: {failure}") from None
            return None

    async def _words_of(self, name):
        chance, board = self._chance, self._board
        players = board.players()
        online = [it["name"] for it in await self.order("who")]
        names = [*online * 3, *(it["name"] for it in players), noise.phrase(chance, "")]
        match name:
            case "kick" | "ban" | "delete" | "revoke":
                return [chance.choice([*names, "192.0.2.0/24"])]
            case "grant":
                return [chance.choice([it["name"] for it in players if not it["sysop"]])]
            case "unban":
                return [chance.choice([it["name"] for it in players if it["banned"]])]
            case "rename":
                new = (
                    f"p{chance.randrange(10_000)}",
                    noise.phrase(chance, ""),
                    chance.choice(names),
                )
                return chance.choice(names), chance.choice(new)
            case "merge":
                return chance.choice(names), chance.choice(names)
            case "passwd":
                return chance.choice(names), NEW_PASSWORD
            case "say":
                return [noise.phrase(chance, "")]
            case "retag":
                return chance.sample(TAGS, 2)
            case "forget-numbers":
                return [chance.choice(TAGS)]
            case "remove-score":
                scored = "SELECT id FROM games WHERE number IN (SELECT game FROM scores)"
                return chance.choice(board.rows(scored))
            case "reset-scores":
                # With the past champions goes the only way to a screen.
                needed = any(screen == "Past Regatta" for screen, _ in self._coverage.missed())
                keep = "keep" if needed or chance.random() < 0.5 else ""
                return chance.choice([*RULESETS] if needed else ["", *RULESETS]), keep
            case "backup":
                return board.data / "copy.db", "--yes"
            case "reload":
                self._change_the_config()
        return ()

    def _change_the_config(self):
        chance = self._chance
        motd = chance.choice(("", "|14Game night |04is Friday", "漢字 and a long one " * 12))
        game = {
            "rules": chance.choice(list(RULESETS)),
            "turn_seconds": chance.choice((0, 1, 3, 10, 90)),
            "games_per_day": chance.choice((0, 0, 0, 0, 3)),
            "top_scores": chance.choice((1, 5, 10)),
            "guests": chance.random() < 0.9,
        }
        self._board.configure({"motd": motd, "timezone": chance.choice(_ZONES)}, game)
