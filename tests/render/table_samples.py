"""More pages for each rendering to show: drills, portraits and the scenes that end a game."""

from doorserver.hall.matchmaking.offers import Offer
from doorserver.hall.players.callers import Caller, Presence
from doorserver.model.coaching import Odds, Why
from doorserver.model.games import Terms
from doorserver.model.modes import LIVE
from doorserver.model.news import Remark
from doorserver.model.players import Player
from doorserver.model.rows import HighScore
from doorserver.pages.blocks import TopScores
from doorserver.pages.page import Page
from doorserver.pages.table import (
    Cards,
    Finale,
    GameOver,
    Play,
    Puzzle,
    Standing,
    Suggestion,
    TableBody,
    Verdict,
)
from doorserver.rules.game import Game, Rolled, Scored
from doorserver.rules.rulesets import YACHTZEE, YATZY
from doorserver.screens.starting import new_games, waiting
from doorserver.screens.table import drill, keys
from doorserver.screens.widgets.form import Form, Setting, go_or_back
from doorserver.solver.levels import LEVELS

SEED, HASH = "9f" * 16, "0123456789abcdef" * 4
AFTER_BOTS, ENDED = keys.looking_on(True, (), ()), keys.ended(guest=False, others=())
_ROLL = (3, 5, 3, 3, 6)
SUGGESTIONS = (
    Suggestion("keep 3 3 3", 231.4, frozenset((0, 2, 3)), None),
    Suggestion("keep 3 3 3 6", 229.9, frozenset((0, 2, 3, 4)), None),
    Suggestion("keep 3 3 3 5", 229.5, frozenset((0, 1, 2, 3)), None),
    Suggestion("score Large straight for 0", 201.0, frozenset(), "large_straight"),
)
WHY = Why(
    "Keeping 3 3 3 fills Threes with three or more 47% of the time; keeping 3 3 3 6, only 31%.",
    "keep 3 3 3",
    "keep 3 3 3 6",
    (
        *(Odds("Threes, 3+", 0.47, 0.31), Odds("Full house", 0.19, 0.28)),
        *(Odds("4 of a kind", 0.17, 0.22), Odds("3 of a kind", 0.08, 0.19)),
        *(Odds("5 of a kind", 0.086, 0), Odds("A zero", 0.004, 0)),
    ),
    Odds("Top bonus", 0.68, 0.64),
)
_LONGEST_WHY = WHY._replace(
    reason="Large straight is usually worth 33, so save it: keeping 3 3 3 pays 12.5 less now, but"
    " 30.4 more later.",
    other="Large straight",
)
_VERDICT = (
    "A blunder: that gives away 30.4. The best is shown. It will come back. So far, 11 right of 14."
)


def _drill(rules, story, answers=()):
    game = Game.new(rules, 1).apply(Rolled(0, (2, 2, 4, 6, 2))).apply(Scored(0, "twos", 6))
    cards = Cards(("Salty Dog",), game.apply(Rolled(0, _ROLL)), own=0)
    offered, roll, own = drill._keys(cards.game, by_face=False), "ROLL #2", None
    if answers:
        offered, roll, own = drill._ANSWERED, "", 3
    puzzle = Puzzle(
        "From your game of 2031-05-01", story, roll, answers, own, _LONGEST_WHY if answers else None
    )
    status = "Roll 1 of 3: 3 5 3 3 6"
    return Page("Drill", TableBody(cards, puzzle), offered, f"{rules.id} rules", status)


def _played(rules, seats, turns):
    game = Game.new(rules, seats)
    for turn in range(turns):
        game = game.apply(Rolled(game.seat, (turn % 6 + 1, 5, 3, 3, 6)))
        box = max(game.options, key=game.options.get)
        game = game.apply(Scored(game.seat, box, game.options[box]))
    return game


def _cards(levels, game):
    names = ("Salty Dog", *(f"{LEVELS[it].name} [bot]" for it in levels))
    return Cards(names, game, own=0, bots=(None, *levels))


def _bot_to_play(*levels):
    seats = 1 + len(levels)
    cards = _cards(levels, _played(YACHTZEE, seats, 3 * seats - 1).apply(Rolled(seats - 1, _ROLL)))
    talk = (Remark("Salty Dog took 22 in All dice."), Remark("Barnacles.", cards.names[1]))
    play = Play(("",) * seats, False, "", False, (), False, talk, 0, keys.RESIGN, HASH)
    status = f"{cards.names[-1]} to play. Roll 1 of 3: 3 5 3 3 6"
    return Page("yachtzee rules", TableBody(cards, play), AFTER_BOTS, "Round 3 of 13", status)


def _ending(verdict, finale, *levels, note=""):
    seats = 1 + len(levels)
    cards = _cards(levels, _played(YACHTZEE, seats, 13 * seats))
    totals = sorted((it.total for it in cards.game.cards), reverse=True)
    names = cards.names[::-1] if finale is Finale.LOSS else cards.names
    standings = tuple(
        Standing(str(place), name, str(total), "")
        for place, (name, total) in enumerate(zip(names, totals, strict=True), 1)
    )
    game = "this" if finale is Finale.RECORD else "another"
    top = TopScores(
        (HighScore(1, names[0], totals[0], "", "", game, 0, 1, None),), 5, "yachtzee", "this"
    )
    talk = tuple(Remark("Well sailed. I salute you.", it) for it in cards.names[1:])
    over = GameOver(verdict, standings, top, talk, SEED, HASH, finale)
    status = f"Game over. {names[0]} wins with {totals[0]}."
    return Page("yachtzee rules", TableBody(cards, over), ENDED, "Final", status, note)


def _waiting(seats, talk=()):
    host = Presence(Player(1, "Annabel of the Long Ocean Road"))
    host.caller = Caller(host, None, "telnet", "", 0)
    offer = Offer(Terms(LIVE, YACHTZEE, 90, public=True, rated=True), seats)
    offer.members.append(host)
    return waiting.waiting_page(offer, host.caller, talk, "")


def _choosing_bots():
    bots = [Setting(it, f"Bot {it}", {"": "Gunner (medium)"}, "") for it in "123"]
    settings = [*bots, Setting("R", "Rules", new_games.RULES_CHOICES, YACHTZEE.id)]
    return Form("Bots", settings, go_or_back("start"), [new_games._ABOUT_BOTS]).page()


TABLE_PAGES = {
    "bots": _choosing_bots(),
    "seats-portraits": _waiting(2),
    "seats-talk": _waiting(4, tuple(Remark(f"Anyone for game {it}?", "Bob", 2) for it in "ABCDE")),
    "table-bot": _bot_to_play("medium"),
    "table-bots": _bot_to_play("easy", "perfect", "master"),
    "game-won": _ending(Verdict.WIN, Finale.WIN, "master"),
    "game-lost": _ending(Verdict.FOURTH, Finale.LOSS, "easy", "perfect", "master"),
    "game-record": _ending(Verdict.HIGH_SCORE, Finale.RECORD),
    "game-calm": _ending(
        Verdict.GOOD_GAME, Finale.CALM, note="Not in the high scores: a hint was taken."
    ),
    "drill": _drill(YACHTZEE, "This roll once cost you 12.2 points. What do you do now?"),
    "drill-answered": _drill(YACHTZEE, _VERDICT, SUGGESTIONS),
    "drill-fullest": _drill(YATZY, _VERDICT, SUGGESTIONS),
}
