"""What stands beside a finished game: the result first, and then the high scores."""

from doorserver.hall.tables import Scene
from doorserver.model.games import DAILY_LADDER, Setup
from doorserver.model.voids import void_of_seat
from doorserver.pages.blocks import TopScores
from doorserver.pages.table import Finale, GameOver, Standing, Verdict

_BY_PLACE = (Verdict.WIN, Verdict.SECOND, Verdict.THIRD, Verdict.FOURTH)
_FINALES = {
    **dict.fromkeys((Verdict.WIN, Verdict.HIGH_SCORE), Finale.WIN),
    **dict.fromkeys(_BY_PLACE[1:], Finale.LOSS),
    **dict.fromkeys((Verdict.DRAW, Verdict.GOOD_GAME), Finale.CALM),
}


def game_over(scene: Scene, viewer: int, top: TopScores, sealed: bool) -> GameOver:
    setup, game = scene.state.setup, scene.state.game
    ranked = sorted(range(len(game.cards)), key=game.places.__getitem__)
    mine = [place for place, seat in enumerate(setup.seats) if seat.player == viewer]
    verdict = _verdict(scene, mine, top)
    return GameOver(
        verdict,
        tuple(_standing(scene, seat) for seat in ranked),
        top,
        scene.feed,
        "" if sealed else setup.cup.seed.hex(),
        setup.cup.hash,
        _finale(setup, mine, top, verdict),
    )


def _finale(setup: Setup, mine: list[int], top: TopScores, verdict: Verdict) -> Finale | None:
    """To lead a daily game is no record, as whoever finishes first does that."""
    usual = _FINALES.get(verdict)
    heads_it = any(it.game == setup.id and it.seat in mine for it in top.entries[:1])
    if not heads_it or setup.ladder == DAILY_LADDER:
        return usual
    beat_no_score = all(it.game == setup.id for it in top.entries)
    return usual if usual is Finale.LOSS and beat_no_score else Finale.RECORD


def _verdict(scene: Scene, mine: list[int], top: TopScores) -> Verdict:
    setup, game = scene.state.setup, scene.state.game
    if scene.state.void or any(void_of_seat(setup.seats, game, seat) for seat in mine):
        return Verdict.NO_RESULT
    if len(mine) != 1:
        return Verdict.GOOD_GAME
    if len(game.cards) == 1:
        scored = any(entry.game == setup.id for entry in top.entries)
        return Verdict.HIGH_SCORE if scored else Verdict.GOOD_GAME
    place = game.places[mine[0]]
    return Verdict.DRAW if place == 1 and game.places.count(1) > 1 else _BY_PLACE[place - 1]


def _standing(scene: Scene, seat: int) -> Standing:
    seats, game = scene.state.setup.seats, scene.state.game
    total, rating = game.cards[seat].total, ""
    if change := scene.ratings.get(seats[seat].account or 0):
        rating = f"{change.after} ({change.points:+})"
    if void_of_seat(seats, game, seat):
        return Standing("", seats[seat].name, str(total), "")
    words = f"left with {total}" if seat in game.gone else str(total)
    return Standing(str(game.places[seat]), seats[seat].name, words, rating)
