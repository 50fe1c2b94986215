"""Records: scores, players and past games, and all that is added up from them afterwards."""

from contextlib import suppress

from doorserver.errors import Refused
from doorserver.hall.coach import Coach
from doorserver.hall.context import Context
from doorserver.hall.inbox import Inbox
from doorserver.hall.players.callers import Online
from doorserver.hall.records.careers import Careers
from doorserver.hall.records.drills import Drills
from doorserver.hall.records.regatta import Regatta
from doorserver.hall.records.ships_log import ShipsLog
from doorserver.hall.topics import Topic
from doorserver.model import names
from doorserver.model.games import DAILY_LADDER, SHEET_GAMES, Record, Setup
from doorserver.model.players import Player
from doorserver.model.regatta import month_of
from doorserver.model.rows import HighScore, Profile, Streak, Tally
from doorserver.rules.rulesets import RULESETS
from doorserver.store import daily, games, players, ratings, scores, social
from doorserver.store.database import Unavailable

SEALED = "Those are the daily game's dice, which are secret until its day is over."
_SEALED_EVENT = "Those are an event's dice, which are secret until everyone has played them."
_CHARTED = 64  # of a player's latest ratings


class Records:
    """Reads scores, players and past games. A list is read a page at a time, from `start`."""

    def __init__(self, context: Context, inbox: Inbox, online: Online, coach: Coach) -> None:
        self._context, self._read = context, context.db.read
        self.top: dict[str, tuple[HighScore, ...]] = dict.fromkeys((*RULESETS, DAILY_LADDER), ())
        self.topic = Topic()  # any score has been added or removed
        self.ships_log = ShipsLog(context)
        self.regatta = Regatta(context, coach, self.ships_log, inbox)
        self.careers = Careers(context, online, coach, self.ships_log, inbox)
        self.drills = Drills(context, coach)
        self.topic.watchers |= {self.ships_log.changed, self.regatta.wake, self.careers.wake}
        self.is_sealed = context.is_sealed
        self.skill = context.db.reading(scores.by_skill)
        self.ratings = context.db.reading(ratings.best)
        self.boards = context.db.reading(scores.by_realm)
        self.has_several_boards = context.db.reading(players.are_of_several_realms)
        self.last_callers = context.db.reading(players.last_callers)
        self.rivals = context.db.reading(ratings.rivals)
        self.past_games = context.db.reading(games.of_player)
        self.ignored = context.db.reading(social.ignored_names)  # each one's id and name

    async def refresh(self, *ladders: str, day: str = "") -> None:
        """Read again the short tables that are kept at hand: these, or else all of them."""
        count = self._context.config.game.top_scores
        with suppress(Unavailable):
            for ladder in ladders or self.top:
                within = (day or self._context.today) if ladder == DAILY_LADDER else ""
                self.top[ladder] = tuple(await self._read(scores.top, ladder, within, 0, count))
        self._context.lobby.changed()
        self.topic.changed()

    async def high_scores(self, rules: str, period: str, start: int, count: int) -> list[HighScore]:
        """The best scores of `period`, which is one of PERIODS."""
        within = scores.span(period, self._context.today)
        return await self._read(scores.top, rules, within, start, count)

    async def champions(self, rules: str, start: int, count: int) -> list[HighScore]:
        """The best score of each past month."""
        this_month = month_of(self._context.today)
        return await self._read(scores.champions, rules, this_month, start, count)

    async def daily_scores(self, day: str, start: int, count: int) -> list[HighScore]:
        return await self._read(scores.top, DAILY_LADDER, day, start, count)

    async def daily_skill(self, day: str, start: int, count: int) -> list[HighScore]:
        return await self._read(scores.most_skilful, DAILY_LADDER, day, start, count)

    async def daily_champions(self, start: int, count: int) -> list[HighScore]:
        return await self._read(scores.champions, DAILY_LADDER, self._context.today, start, count)

    async def daily_played_out(self, player: int, day: str) -> Record | None:
        return await self._read(games.find, await self._read(daily.played_out, player, day))

    async def streaks(self, start: int, count: int) -> list[Streak]:
        return await self._read(daily.streaks, self._context.calendar.open_from, start, count)

    async def player(self, player_id: int) -> Player:
        """Load a player. Raises Refused if there is no longer any such player."""
        if player := await self._read(players.by_id, player_id):
            return player
        raise Refused("That player is gone.")

    async def players_called(self, typed: str, count: int) -> list[Player]:
        """The player who has that name, or else some whose names start so."""
        if player := await self._read(players.called, typed):
            return [player]
        return await self._read(players.starting_with, typed, count) if names.fold(typed) else []

    async def profile(self, player: Player) -> Profile:
        tally = await self._read(ratings.of_player, player.id)
        return Profile(
            tally or Tally(player.id, player.name, player.rating, 0, 0, 0),
            await self._read(ratings.history, player.id, _CHARTED),
            await self._read(scores.bests_of, player.id),
            *await self._read(daily.streak_of, player.id, self._context.calendar.open_from),
        )

    async def best_score(self, player: int, rules: str) -> HighScore | None:
        bests = await self._read(scores.bests_of, player)
        return next((row.best for row in bests if row.ladder == rules), None)

    async def sheet(self, setup: Setup) -> list[Record]:
        """The finished games on this game's score sheet."""
        return (await self._read(games.on_sheet, setup.terms.sheet))[-SHEET_GAMES:]

    async def latest_game(self, player: int) -> Setup | None:
        latest = await self.past_games(player, 0, 1)
        record = await self._read(games.find, latest[0].id) if latest else None
        return record.setup if record else None

    async def finished_game(self, game_id: str, viewer: int) -> Record:
        """Load a past game. It is a caller's only way to one, so that no dice are given away."""
        record = await self._read(games.find, game_id)
        if record is None or record.finished is None:
            raise Refused("That game has not finished.")
        sealed = self._context.is_sealed(record.setup)
        if sealed and record.setup.terms.mode.in_rounds:
            raise Refused(_SEALED_EVENT)
        if sealed and not await self._read(daily.played_out, viewer, record.setup.day):
            raise Refused(SEALED)
        return record
