"""All that can be looked up: scores, players and past games. Lists are read a page at a time."""

from collections.abc import Mapping

from doorserver import names
from doorserver.errors import Refused
from doorserver.hall.callers import Caller, Online
from doorserver.hall.context import Context
from doorserver.hall.leaders import Leaders
from doorserver.model.games import DAILY_LADDER, SHEET_GAMES, Record, Setup
from doorserver.model.messages import Remark
from doorserver.model.news import NewsItem
from doorserver.model.players import Player
from doorserver.model.regatta import month_of
from doorserver.model.rows import Entry, Profile, Realm, Skill, Streak, Summary, Tally
from doorserver.store import daily, games, news, players, ratings, scores, social

SEALED = "Those are the daily game's dice, which are secret until its day is over."
_CHARTED = 64  # of a player's latest ratings


class Records:
    def __init__(self, context: Context, online: Online, leaders: Leaders) -> None:
        self._context, self._read, self._online = context, context.db.read, online
        self.top: Mapping[str, tuple[Entry, ...]] = leaders.top  # by ladder, and always at hand
        self.topic = leaders.topic  # any score has been added or removed

    async def high_scores(self, rules: str, period: str, start: int, count: int) -> list[Entry]:
        """`period` is one of PERIODS."""
        within = scores.span(period, self._context.today)
        return await self._read(scores.top, rules, within, start, count)

    async def champions(self, rules: str, start: int, count: int) -> list[Entry]:
        """Of each past month."""
        this_month = month_of(self._context.today)
        return await self._read(scores.champions, rules, this_month, start, count)

    async def skill(self, rules: str, start: int, count: int) -> list[Skill]:
        return await self._read(scores.by_skill, rules, start, count)

    async def ratings(self, start: int, count: int) -> list[Tally]:
        return await self._read(ratings.best, start, count)

    async def boards(self, rules: str, start: int, count: int) -> list[Realm]:
        return await self._read(scores.by_realm, rules, start, count)

    async def daily_scores(self, day: str, start: int, count: int) -> list[Entry]:
        return await self._read(scores.top, DAILY_LADDER, day, start, count)

    async def daily_skill(self, day: str, start: int, count: int) -> list[Entry]:
        return await self._read(scores.most_skilful, DAILY_LADDER, day, start, count)

    async def daily_champions(self, start: int, count: int) -> list[Entry]:
        return await self._read(scores.champions, DAILY_LADDER, self._context.today, start, count)

    async def streaks(self, start: int, count: int) -> list[Streak]:
        return await self._read(daily.streaks, self._context.open_from, start, count)

    async def player(self, player_id: int) -> Player:
        """Raises Refused if there is no longer any such player."""
        caller = self._online.get(player_id)
        player = caller.player if caller else await self._read(players.by_id, player_id)
        if player is None:
            raise Refused("That player is gone.")
        return player

    async def players_called(self, typed: str, count: int) -> list[Player]:
        """The one who has that name, or else some whose names start so. Guests too, while on."""
        if player := await self._read(players.called, typed):
            return [player]
        if not (start := names.fold(typed)):
            return []
        guests = [caller.player for caller in self._online.values() if caller.player.guest]
        if named := [guest for guest in guests if names.fold(guest.name) == start]:
            return named
        found = await self._read(players.starting_with, typed, count)
        return [*found, *(it for it in guests if names.fold(it.name).startswith(start))][:count]

    async def last_callers(self, start: int, count: int) -> list[Player]:
        return await self._read(players.last_callers, start, count)

    async def profile(self, player: Player) -> Profile:
        tally = await self._read(ratings.of_player, player.id)
        return Profile(
            tally or Tally(player.id, player.name, player.rating, 0, 0, 0),
            await self._read(ratings.history, player.id, _CHARTED),
            await self._read(scores.bests_of, player.id),
            *await self._read(daily.streak_of, player.id, self._context.open_from),
        )

    async def best_score(self, player: int, rules: str) -> Entry | None:
        bests = await self._read(scores.bests_of, player)
        return next((it.best for it in bests if it.ladder == rules), None)

    async def rivals(self, player: int, start: int, count: int) -> list[Tally]:
        return await self._read(ratings.rivals, player, start, count)

    async def past_games(self, player: int, start: int, count: int) -> list[Summary]:
        return await self._read(games.of_player, player, start, count)

    async def sheet(self, setup: Setup) -> list[Record]:
        """The finished games on this game's score sheet."""
        return (await self._read(games.on_sheet, setup.terms.sheet))[-SHEET_GAMES:]

    async def latest_game(self, player: int) -> Setup | None:
        latest = await self.past_games(player, 0, 1)
        record = await self._read(games.find, latest[0].id) if latest else None
        return record.setup if record else None

    def is_sealed(self, setup: Setup) -> bool:
        """Whether it is a daily game whose seed is still secret."""
        return self._context.is_sealed(setup)

    async def finished_game(self, game_id: str, viewer: int) -> Record:
        """The only way for a caller to see a past game, so that it gives no dice away."""
        record = await self._read(games.find, game_id)
        if record is None or record.finished is None:
            raise Refused("That game has not finished.")
        sealed = self._context.is_sealed(record.setup)
        if sealed and not await self._read(daily.has_played_out, viewer, record.setup.day):
            raise Refused(SEALED)
        return record

    async def wall(self, reader: Caller, start: int, count: int) -> list[Remark]:
        return await self._read(social.wall, reader.ignored, start, count)

    async def news(self, reader: Caller, start: int, count: int) -> list[NewsItem]:
        if reader.player.guest:
            return list(reader.news[start : start + count])
        return await self._read(news.newest, reader.player.id, start, count)

    async def ignored(self, reader: Caller, start: int, count: int) -> list[tuple[int, str]]:
        """Each one's id and name."""
        found = []
        for other in sorted(reader.ignored)[start : start + count]:
            player = await self._read(players.by_id, other)
            found.append((other, player.name if player else _nameless(other)))
        return found


def _nameless(player: int) -> str:
    return names.guest_name(player) if player < 0 else names.DELETED_NAME
