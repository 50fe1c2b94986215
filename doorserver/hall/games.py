"""Starting a game of each kind. Each gives the caller's chair, or an offer that must fill first."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from doorserver.errors import Refused
from doorserver.hall import ghosts, seating
from doorserver.hall.callers import Caller, Online
from doorserver.hall.chairs import Chair, Chairs
from doorserver.hall.context import Context
from doorserver.hall.daily import daily_table
from doorserver.hall.mail import Mail
from doorserver.hall.offer import Offer
from doorserver.hall.offers import Offers
from doorserver.hall.records import Records
from doorserver.hall.starter import Starter
from doorserver.hall.tables import Tables
from doorserver.model.games import SHEET_GAMES, Setup, Terms
from doorserver.model.messages import Challenge
from doorserver.model.modes import GHOST, Rematch, Seed
from doorserver.model.players import Player
from doorserver.model.seats import Bot, Ghost, Person, Seat
from doorserver.names import short


class Games:
    def __init__(
        self,
        context: Context,
        online: Online,
        tables: Tables,
        starter: Starter,
        chairs: Chairs,
        offers: Offers,
        mail: Mail,
        records: Records,
    ) -> None:
        self._context, self._online, self._tables, self._chairs = context, online, tables, chairs
        self._starter, self._offers, self._mail, self._records = starter, offers, mail, records

    async def check_allowance(self, caller: Caller) -> None:
        """Raises Refused if the caller may not start a game, so that no form is filled in vain."""
        await self._starter.check_allowance(caller)

    async def alone(self, caller: Caller, terms: Terms, levels: Iterable[str] = ()) -> Chair:
        """The caller under their own name, and bots of these levels, in an order that is drawn."""
        seats = [seating.person(caller.player), *seating.bots(levels)]
        return await self._at_one_keyboard(caller, terms, seating.drawn(seats))

    async def sharing(
        self, caller: Caller, terms: Terms, names: Iterable[str], levels: Iterable[str]
    ) -> Chair:
        """These names at the caller's keyboard, and then bots of these levels."""
        seats = [*(seating.local(caller.player, name) for name in names), *seating.bots(levels)]
        return await self._at_one_keyboard(caller, terms, seats)

    async def daily(self, caller: Caller) -> Chair | None:
        """None if they have had today's."""
        table = await daily_table(self._context, self._tables, self._starter, caller)
        return self._chairs.at(table, caller) if table else None

    async def race_ghost(self, caller: Caller, game_id: str, seat: int) -> Chair:
        self._starter.check_open_games(caller.player.id, GHOST)
        record = await self._records.finished_game(game_id, caller.player.id)
        table = await ghosts.race(self._context, self._starter, caller, record, seat)
        return self._chairs.at(table, caller)

    async def challenge(self, caller: Caller, rival: Player, terms: Terms) -> Chair | Offer | None:
        """None if it must wait for an answer by post."""
        if terms.mode.seed is Seed.A_PAST_GAMES:
            if not (best := await self._records.best_score(rival.id, terms.rules.id)):
                name = short(rival.name, 20)
                raise Refused(f"{name} has no score under {terms.rules.id} rules yet.")
            return await self.race_ghost(caller, best.game, best.seat)
        if terms.mode.turns_wait:
            for crossed in (it for it in caller.challenges if it.challenger == rival.id):
                if crossed.terms.same_as(terms):
                    return await self.accept_by_post(caller, crossed)
                name = short(rival.name, 20)
                raise Refused(
                    f"{name} has challenged you on other terms. Y in the lobby shows them."
                )
            await self._mail.challenge(caller, rival, terms)
            return None
        return await self._offers.open(caller, Offer(terms, 2, invited=(rival,)))

    async def accept_by_post(self, caller: Caller, challenge: Challenge) -> Chair:
        return self._chairs.at(await self._mail.accept(caller, challenge), caller)

    async def rematch(self, caller: Caller, last: Setup) -> Chair | Offer | None:
        """None if it must wait for an answer by post."""
        sheet = await self._records.sheet(last)
        terms = last.terms
        if len(sheet) == SHEET_GAMES:
            # Every player derives the same name for the next sheet, so their rematches meet.
            terms = evolve(terms, sheet=f"{sheet[-1].setup.id}+")
        stored = next((it.setup for it in sheet if it.setup.id == last.id), last)
        seats = list(map(_up_to_date, last.seats, stored.seats))
        others = [it for it in seats if isinstance(it, Person) and it.player != caller.player.id]
        match terms.mode.rematch:
            case Rematch.SAME_ORDER:
                return await self._at_one_keyboard(caller, terms, seats)
            case Rematch.NEW_ORDER:
                return await self._at_one_keyboard(caller, terms, seating.drawn(seats))
            case Rematch.SAME_GHOST:
                ghost = next(seat for seat in seats if isinstance(seat, Ghost))
                return await self.race_ghost(caller, ghost.game, ghost.seat)
            case Rematch.INVITATION:
                bots = [seat.level for seat in seats if isinstance(seat, Bot)]
                invited = tuple(map(self._still_on, others))
                offer = Offer(terms, len(seats), bots=bots, invited=invited)
                return await self._offers.open(caller, offer)
            case Rematch.CHALLENGE_BY_POST:
                rival = await self._records.player(others[0].player or 0)
                return await self.challenge(caller, rival, terms)
            case Rematch.NONE:
                raise Refused("This game has no rematch.")

    async def _at_one_keyboard(self, caller: Caller, terms: Terms, seats: Sequence[Seat]) -> Chair:
        self._starter.check_open_games(caller.player.id, terms.mode)
        await self._starter.check_allowance(caller)
        return self._chairs.at(await self._starter.start(terms, seats), caller)

    def _still_on(self, seat: Person) -> Player:
        if not (caller := self._online.get(seat.player or 0)):
            raise Refused(f"{seat.name} has hung up.")
        return caller.player


def _up_to_date(seat: Seat, stored: Seat) -> Seat:
    """The store has any new name, rating or account, but it knows no guest's number."""
    is_still_a_guest = seat.player and not seat.account and not stored.player
    return evolve(seat, name=stored.name) if is_still_a_guest else stored
