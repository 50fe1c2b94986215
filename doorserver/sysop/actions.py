"""The sysop's commands that act on a hall, by name. Their arguments are text."""

from collections.abc import Awaitable, Callable

from doorserver.errors import Refused, UsageError
from doorserver.model.messages import TALK_LIMIT
from doorserver.net.gate import Gate
from doorserver.sysop import mending, people
from doorserver.text import clean, counted


async def who(gate: Gate) -> list[dict[str, object]]:
    now = gate.hall.clock.steady()
    return [
        {
            "name": caller.player.name,
            "way": caller.way,
            "address": caller.address or None,
            "doing": caller.doing,
            "minutes": int(now - caller.since) // 60,
        }
        for caller in gate.hall.online.values()
    ]


async def say(gate: Gate, text: str) -> str:
    hall, text = gate.hall, clean(text)
    if not 1 <= len(text) <= TALK_LIMIT:
        raise UsageError(f"a message has 1 to {TALK_LIMIT} characters")
    hall.admin.announce(f"Sysop: {text}")
    return f"Told {counted(len(hall.online), 'caller')}."


async def remove_score(gate: Gate, game: str, name: str = "") -> str:
    hall, game = gate.hall, clean(game).lower()[:80]
    scorers = await hall.admin.scorers(game)
    if name:
        wanted = await hall.admin.player(name)
        scorers = [scorer for scorer in scorers if scorer.player == wanted.id]
    if not scorers:
        raise Refused(f'no such score in game "{game}"; `doorserver scores` gives the games\' ids')
    if len(scorers) > 1:
        raise Refused(f"name the player too: {' or '.join(it.name for it in scorers)}")
    await hall.admin.remove_score(scorers[0])
    return f"Removed the {scorers[0].score} of {scorers[0].name}."


async def reset_scores(gate: Gate, rules: str = "", keep_champions: str = "") -> str:
    removed = await gate.hall.admin.reset_scores(rules, bool(keep_champions))
    kept = " Past champions are kept." if keep_champions else ""
    return f"Removed {counted(removed, 'score')}.{kept}"


ACTIONS: dict[str, Callable[..., Awaitable[object]]] = {
    "who": who,
    "say": say,
    "kick": people.kick,
    "bans": people.bans,
    "ban": people.ban,
    "unban": people.unban,
    "passwd": people.passwd,
    "rename": people.rename,
    "delete": people.delete,
    "merge": mending.merge,
    "retag": mending.retag,
    "forget-numbers": mending.forget_numbers,
    "remove-score": remove_score,
    "reset-scores": reset_scores,
}
