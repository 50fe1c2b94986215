"""The sysop's commands that act on a hall, by name. Their arguments are text."""

from collections.abc import Awaitable, Callable

from doorserver.errors import Refused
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
    return gate.hall.admin.say(text)


async def remove_score(gate: Gate, game: str, name: str = "") -> str:
    hall, game = gate.hall, clean(game).lower()[:80]
    scorers = await hall.admin.scorers(game)
    if name:
        wanted = await hall.admin.player(name)
        scorers = [scorer for scorer in scorers if scorer.player == wanted.id]
    if not scorers:
        raise Refused(f'no such score in game "{game}"; `doorserver scores` gives the games\' ids')
    if len({it.player for it in scorers}) > 1:
        raise Refused(f"name the player too: {' or '.join(it.name for it in scorers)}")
    # A merge can leave one player with two scores in a game.
    return await hall.admin.remove_score(max(scorers, key=lambda it: it.score))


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
    "ban-player": people.ban_player,
    "unban-player": people.unban_player,
    "grants": people.grants,
    "grant": people.grant,
    "revoke": people.revoke,
    "passwd": people.passwd,
    "rename": people.rename,
    "delete": people.delete,
    "merge": mending.merge,
    "retag": mending.retag,
    "forget-numbers": mending.forget_numbers,
    "remove-score": remove_score,
    "reset-scores": reset_scores,
}
