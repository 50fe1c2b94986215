"""An event in play. Each player's card is a game of one seat, and all have the same seed.

The round follows from the cards, so nothing is stored but their moves. A card that has scored
*waits*, until every other has scored too.
"""

from collections import Counter
from collections.abc import Callable, Sequence

from doorserver.clock import Clock, Timer
from doorserver.hall.tables.table import Room, Table
from doorserver.hall.tables.umpire import Umpire
from doorserver.model.games import Record
from doorserver.model.gatherings import Placing, Standings
from doorserver.rules.game import Game, Scored

QUIET_CONNECTION_SECONDS = 15  # for which a round waits for a connection that may yet come back
IDLE_MISSES = 2  # rounds in a row, after which a player is waited for only once they have rolled
RETURN_SECONDS = 120  # after a restart, from the first player's return, for the others to come
_REST_A_CARD = 0.02  # seconds between two redrawings of everyone's standings

Entrant = tuple[str, int | None]  # a name, and its player


class Rounds:
    def __init__(
        self, room: Room, umpire: Umpire, clock: Clock, game_over: Callable[[], None]
    ) -> None:
        self._room, self._umpire, self._clock = room, umpire, clock
        self._game_over = game_over
        self.cards: list[Sequence[Table]] = []  # of each game so far
        self._round, self._deadline = 0, 0.0
        self._settled: dict[Table, Game] = {}  # each card as it was when this round began
        self._to_come: set[Table] = set()  # their players have had no chance to sit down yet
        self._was_restarted = False
        self._redrawing: Timer | None = None
        room.cards.watchers.add(self._follow)

    @property
    def is_in_play(self) -> bool:
        return self._round > 0

    @property
    def bots(self) -> int:
        return sum(card.state.mover.automatic for card in self.cards[0])

    def begin(self, cards: Sequence[Table]) -> None:
        """Begin the next game, with these cards."""
        self._add(cards)
        self._open_round(1)
        self._to_come = set(cards)
        self._follow()

    def resume(self, games: Sequence[Sequence[tuple[Table, Record]]], grace: float) -> None:
        """Take up the games after a restart. No clock runs for `grace`, unless somebody is back."""
        for game in games:
            self._add([card for card, _ in game])
        playing = [card for card in self.cards[-1] if not card.state.game.over]
        if not playing:
            self.rank()
            return
        self._open_round(1 + min(map(_filled, playing)), grace)
        self._settled = {card: _before_round(record, self._round) for card, record in games[-1]}
        self._to_come = {card for card in playing if not card.state.game.misses[0]}
        self._was_restarted = True
        self.rank()
        self._follow()

    def rank(self) -> None:
        """Make both of the room's standings again."""
        self._rank_the_round()
        if self.is_in_play:
            self._room.settled = self._standings(self._settled, self._round - 1)
        else:
            self._room.settled = self._room.live
        self._room.topic.changed()

    def has_played_out(self, player: int) -> bool:
        """Whether the player has filled their card in the latest game."""
        cards = self.cards[-1] if self.cards else ()
        own = (card for card in cards if card.state.mover.player == player)
        return any(card.state.game.card.complete for card in own)

    def has_resigned(self, player: int) -> bool:
        """Whether the player resigned from the last game in which they had a card."""
        cards = (card for game in reversed(self.cards) for card in game)
        return next((bool(card.state.game.gone) for card in cards if card.seats(player)), False)

    def last_card(self, placing: Placing) -> Table:
        cards = (card for game in reversed(self.cards) for card in game)
        return next(card for card in cards if _entrant(card) == (placing.name, placing.player))

    def _add(self, cards: Sequence[Table]) -> None:
        self.cards.append(cards)
        for card in cards:
            card.room = self._room

    def _open_round(self, number: int, grace: float = 0) -> None:
        cards = self.cards[-1]
        self._round, self._to_come, self._was_restarted = number, set(), False
        self._deadline = self._clock.steady() + cards[0].state.setup.terms.clock + grace
        self._settled = {card: card.state.game for card in cards}
        self.rank()

    def _follow(self) -> None:
        """Keep the cards in step, now that one has moved on or its player has come or gone."""
        if not self.is_in_play:
            return
        playing = [card for card in self.cards[-1] if not card.state.game.over]
        if not playing:
            self._round = 0
            self.rank()
            self._game_over()
            return
        if (number := 1 + min(map(_filled, playing))) != self._round:
            self._open_round(number)
        due = [card for card in playing if _filled(card) < self._round]
        self._rank_the_round()
        self._redraw_soon()
        self._to_come -= {card for card in self._to_come if card.present}
        self._run_clocks(due, playing)

    def _run_clocks(self, due: Sequence[Table], playing: Sequence[Table]) -> None:
        now = self._clock.steady()
        if self._was_restarted and any(card.present for card in playing):
            self._was_restarted = False
            self._deadline = now + max(RETURN_SECONDS, due[0].state.setup.terms.clock)
            for card in playing:
                self._umpire.set_round(card, self._deadline, waits=card not in due)
        if self._has_a_person_scored() and not any(self._is_awaited(card, now) for card in due):
            self._deadline = min(self._deadline, now)
        for card in due:
            if card.state.waits or (card.state.deadline or 0) > self._deadline:
                self._umpire.set_round(card, self._deadline)

    def _has_a_person_scored(self) -> bool:
        """Whether the round may end early. An empty room must not race ahead of its clock."""
        return any(
            _filled(card) >= self._round and not card.state.mover.automatic
            for card in self.cards[-1]
        )

    def _is_awaited(self, card: Table, now: float) -> bool:
        game = card.state.game
        if card.state.mover.automatic or card in self._to_come:
            return True
        if not card.sitting or (game.misses[0] >= IDLE_MISSES and not game.dice):
            return False
        for since in card.absent_since.values():
            if (patience := since + QUIET_CONNECTION_SECONDS - now) <= 0:
                return False
            self._clock.later(patience, self._follow)
        return True

    def _redraw_soon(self) -> None:
        def redraw() -> None:
            self._redrawing = None
            self._room.topic.changed()

        if not self._redrawing:
            self._redrawing = self._clock.later(_REST_A_CARD * len(self.cards[-1]), redraw)

    def _rank_the_round(self) -> None:
        games = {card: card.state.game for card in self.cards[-1]}
        self._room.live = self._standings(games, self._round)

    def _standings(self, games: dict[Table, Game], round_: int) -> Standings:
        """Rank the players by the earlier games, and by these cards of the latest."""
        totals, made, to_score = Counter[Entrant](), dict[Entrant, str](), 0
        for card in (card for game in self.cards[:-1] for card in game):
            totals[_entrant(card)] += card.state.game.card.total
        for card, game in games.items():
            totals[entrant := _entrant(card)] += game.card.total
            if game.gone:
                made[entrant] = "left"
            elif not self.is_in_play:
                made[entrant] = f"{game.card.total} in this game" if self.cards[1:] else ""
            elif game.card.filled < round_:
                is_here = card.present or card.state.mover.automatic
                made[entrant], to_score = "to score" if is_here else "away", to_score + 1
            elif box := game.last_boxes[0]:
                made[entrant] = f"{game.rules.box(box).on_card} {game.card[box]}"
        placings: list[Placing] = []
        for row, ((name, player), total) in enumerate(totals.most_common()):
            place = placings[-1].place if row and placings[-1].total == total else row + 1
            placings.append(Placing(place, name, total, made.get((name, player), ""), player))
        rows = {placing.player: row for row, placing in enumerate(placings)}
        return Standings(len(self.cards), round_, tuple(placings), rows, to_score)


def _filled(card: Table) -> int:
    return card.state.game.card.filled


def _entrant(card: Table) -> Entrant:
    return card.state.mover.name, card.state.mover.player


def _before_round(record: Record, number: int) -> Game:
    starts = [0, *(at + 1 for at, event in enumerate(record.events) if isinstance(event, Scored))]
    return record.before(starts[number - 1]) if number <= len(starts) else record.replayed()
