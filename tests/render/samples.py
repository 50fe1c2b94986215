"""A page of every body, some as full as they can be, for each rendering to show."""

from pathlib import Path

from attrs import evolve

from doorserver.hall.admin.commands import COMMANDS
from doorserver.model.careers import Career
from doorserver.model.coaching import Grade, Habit
from doorserver.model.cues import cue
from doorserver.model.games import Terms
from doorserver.model.gatherings import Placing, Standings
from doorserver.model.modes import LIVE
from doorserver.model.names import short
from doorserver.model.news import Remark
from doorserver.model.players import Options, Player
from doorserver.model.rows import HighScore, OpenTable, Overview
from doorserver.model.ships_log import Logbook
from doorserver.model.sysops import OnLine, PlayerDetails
from doorserver.pages import actions, columns
from doorserver.pages.actions import LoginField
from doorserver.pages.blocks import (
    Blocks,
    Bookmark,
    Chart,
    Fact,
    Facts,
    Graph,
    Heading,
    ListBody,
    OwnOptions,
    Paragraph,
    Podium,
    Row,
    Rows,
    Sentence,
    Shared,
    Talk,
    Tone,
    TopScores,
    WaitingTable,
)
from doorserver.pages.bodies import (
    ArtBody,
    Headline,
    LobbyBody,
    MenuItem,
    OwnGame,
    Passage,
    PictureBody,
    TitleBody,
)
from doorserver.pages.keys import GO_BACK, UP_AND_DOWN, Keys, key, unlisted
from doorserver.pages.page import Notices, Page, Prompt, Question
from doorserver.pages.presses import DOWN
from doorserver.pages.table import (
    Annotation,
    Cards,
    EventStandings,
    GameOver,
    Play,
    Standing,
    TableBody,
    Verdict,
)
from doorserver.render.screen_input import ScreenInput
from doorserver.rules.game import Game, Rolled, Scored
from doorserver.rules.rulesets import YACHTZEE, YATZY
from doorserver.screens import sysop
from doorserver.screens.account import options
from doorserver.screens.account.signing_on import HANDLE, PASSWORD
from doorserver.screens.lobby import keys as lobby_keys
from doorserver.screens.records import review
from doorserver.screens.records.profile import skill_items
from doorserver.screens.starting import gathering
from doorserver.screens.starting.challenge import names_to_pick
from doorserver.screens.table import keys, sheet
from doorserver.screens.widgets.asking import YES_OR_NO_KEYS
from doorserver.screens.widgets.form import Form
from doorserver.screens.widgets.scenes import progress_page
from doorserver.session.notices import _ANSWER
from tests.render.table_samples import AFTER_BOTS, ENDED, HASH, SEED, SUGGESTIONS, TABLE_PAGES, WHY

PAIR = ("Salty Dog", "Bosun [bot]")
FOUR = ("Annabel of the Long Ocean Road", "Annabeth [HBR]", "漢字漢字漢字漢字漢字", "<b>Zoë</b>")
_THROWS = ((3, 5, 3, 3, 6), (2, 2, 4, 6, 2), (1, 2, 3, 4, 6), (5, 5, 6, 6, 5), (4, 4, 4, 4, 1))
_TALK = (
    Remark("Bosun [bot] took 25 in Full house."),
    Remark("Wind is with me today.", PAIR[1]),
)
_LONG_TALK = (
    *_TALK,
    Remark("I have been waiting for a large straight since Tuesday, you know", FOUR[0], 1),
    Remark("漢字 |04 <i>not markup</i>", FOUR[2], 2),
)
_ENTRIES = tuple(
    HighScore(rank, name, 340 - 17 * rank, "yachtzee", "2031-05-01", f"game{rank}", 0, rank, 12.5)
    for rank, name in enumerate((*FOUR, PAIR[0]), 1)
)
_TOP = TopScores(_ENTRIES, 5, "yachtzee")
_TERMS = Terms(LIVE, YACHTZEE, 90, public=True, rated=True)
_BUSY = Overview(
    (
        OpenTable("a", 1, FOUR[:1], _TERMS, "1 of 2, waiting", True),
        OpenTable("b", 2, FOUR, _TERMS, "round 7", False),
    ),
    2,
    tuple(zip((*FOUR, PAIR[0]), ("waiting", *["playing"] * 3, "lobby"), strict=True)),
    5,
    _LONG_TALK[-2:],
)
_QUIET = Overview((), 0, ((PAIR[0], "lobby"),), 1, ())
_MOTD = "|14Game night is Friday|07, from eight until the rum runs out."


def played(rules, seats, turns, *rolls):
    """After this many turns, each of one roll for the most points, and then these rolls."""
    game = Game.new(rules, seats)
    for turn in range(turns):
        game = game.apply(Rolled(game.seat, _THROWS[turn % len(_THROWS)]))
        box = max(game.options, key=game.options.get)
        game = game.apply(Scored(game.seat, box, game.options[box]))
    return game.replay(Rolled(game.seat, dice) for dice in rolls)


def table(names, game, *, pick="", held=(), clock=None, note="", mine=True, **beside):
    play = Play(
        about=("1532", "", "away", "left")[: len(names)],
        your_turn=mine,
        roll=f"ROLL #{game.rolls + 1}" if mine and game.rolls_left else "",
        may_release=mine and bool(game.dice and game.rolls_left),
        hint=(),
        cheer=False,
        talk=_TALK,
        watchers=0,
        way_out=keys.RESIGN,
        hash=HASH,
        away=frozenset({2} & {*range(len(names))}),
    )._replace(**beside)
    status = "Your turn." if mine else f"{names[game.seat]} to play."
    if game.dice:
        status += f" Roll {game.rolls} of 3: {' '.join(map(str, game.dice))}"
    boxes = len(game.rules.boxes)
    return Page(
        f"{game.rules.id} rules",
        TableBody(Cards(names, game, pick, own=0), play, frozenset(held), clock),
        keys.to_move(boxes, False, keys.HINT, ()) if mine else AFTER_BOTS,
        f"Round {game.round} of {boxes}",
        status,
        note,
    )


def _ending(names, rules, verdict, note=""):
    game = played(rules, len(names), len(names) * len(rules.boxes))
    ranked = sorted(zip(game.places, names, game.cards, strict=True), key=lambda it: it[0])
    standings = tuple(
        Standing(str(place), name, str(card.total), "1532 (+32)") for place, name, card in ranked
    )
    beside = GameOver(verdict, standings, _TOP._replace(new_game="game5"), _TALK, SEED)
    status = f"Game over. {standings[0].name[:22]} wins with {standings[0].total}."
    body = TableBody(Cards(names, game), beside)
    return Page(f"{rules.id} rules", body, ENDED, "Final", status, note)


def _list(title, tabs, shown, items, picked=None, more=False):
    bar = [key("N", "next"), GO_BACK]
    if picked is not None:
        bar = [UP_AND_DOWN, key("Enter", "review", actions.CONFIRM), *bar]
    digits = unlisted({str(place + 1): actions.Choose(place) for place in range(len(tabs))})
    body = ListBody(tabs, 0, shown, Bookmark(), tuple(items), picked, "Nothing here yet.", 1, more)
    return Page(title, body, Keys.of(*bar, others=[digits]), "yachtzee rules")


def _sheet(names, games):
    cards = played(YACHTZEE, len(names), 13 * len(names)).cards
    players = [sheet.Series(it, [card] * games, 1) for it, card in zip(names, cards, strict=True)]
    company = Facts(tuple(Fact(short(it, 16), "is still here", Tone.GOOD) for it in names[1:]))
    body = Blocks(
        (*sheet._games(players, 18 // len(players)), company, Talk(_LONG_TALK[-2:])), (_TOP,)
    )
    return Page("Score sheet", body, sheet._keys(seated=True, guest=False, holds_a_seat=False))


def _chances(seats):
    """The first seat falls behind, and wins late."""
    chances = []
    for turn in range(13 * seats):
        own = 3 + turn / seats if turn > 11 * seats + 1 else 1 - turn / seats / 14
        shares = [own, *(1 + turn % (seat + 4) / 8 * seat for seat in range(1, seats))]
        chances.append(tuple(it / sum(shares) for it in shares))
    return (*chances, (1, *[0] * (seats - 1)))


def _review(names):
    players = tuple(
        Row((at + 1, it, 136, "254.6", "+15.7", "134.3", "47%"), False, actions.Choose(at), not at)
        for at, it in enumerate(names)
    )
    mistake = (12, "6 6 2 1 1", "16.9", "blunder", "score Small straight for 0", "keep 1 1 6 6")
    mistakes = tuple(Row((it, *mistake), action=actions.Open(at)) for at, it in enumerate("ABCDEF"))
    proof = {"Game": "0a1b2c3d4e5f", "Seed": SEED, "Hash": HASH}
    story = (
        f"{short(names[0], 16)} won, from a chance as low as 12%. The turning point was a choice:"
        f" in round 12 {short(names[1], 16)} chose to score Small straight for 0, and"
        f" {short(names[0], 16)} went from 31% to 78%."
    )
    graph = Graph(names, _chances(len(names)), 0, 11 * len(names) + 2, story)
    grades = "Choices: 21 best, 1 good gamble, 4 fine, 3 slips, 6 blunders."
    body = review._report(players, graph, names[0], mistakes, grades, proof)
    return Page("Review", body, review._keys(len(names), True), "yachtzee rules, 2031-05-01")


_MIDWAY = played(YACHTZEE, 2, 12, (3, 5, 3, 3, 6))
_TABLE = table(PAIR, _MIDWAY, held=(0, 2, 3), clock=75)
_NEW = table(PAIR[:1], played(YACHTZEE, 1, 0), talk=())
_TITLE = Page(
    "",
    TitleBody("The Harbour", _MOTD, None, _TOP, _BUSY, offers_charsets=True),
    note="New here? Just pick a handle." + cue(" Enter alone plays as a guest."),
    prompt=HANDLE._replace(skip="Play as a guest"),
)
_MENU = (
    MenuItem(lobby_keys.PLAY, "meet a caller"),
    MenuItem(lobby_keys.SOLO, "for a high score"),
    MenuItem(lobby_keys.DAILY, "not played today", True, "D plays today's game."),
)
_BUSY_MENU = (
    MenuItem(lobby_keys.PLAY, "Annabel of~ waits", inviting=True),
    MenuItem(lobby_keys.SOLO, "go on: round 4"),
    MenuItem(lobby_keys.DAILY, "done for today"),
    MenuItem(lobby_keys.NEXT_TURN, "1 by post", inviting=True),
)
_LOG = Logbook(
    ("Mizzen won yesterday's game with 284.", "Tiller won April's Regatta, 61 points."),
    ("Rudder rolled five sixes!", "<b>Zoë</b> beat Salty Dog, 231 to 198.", "Tiller is now Mate."),
)
_LOBBY = Page(
    "Lobby",
    LobbyBody(
        _MOTD,
        _BUSY,
        (OwnGame("against Annabeth, by post", "your turn", "c"), OwnGame("solo, round 4", "", "d")),
        (
            Headline(f"1 turn by post to play{cue(': type Y')}.", actions.NEXT_TURN),
            Headline("Annabeth [HBR] beat you by post, 231 to 198.", item=7),
        ),
        _BUSY.wall,
        _TOP,
        _BUSY_MENU,
        _LOG,
    ),
    lobby_keys.of_caller(),
    "Salty Dog, rated 1532",
    tells=(7,),
)
_LEADERS = ("All time", "Month", "Today", "Champions", "Skill", "Ratings", "Boards")
_SCORES = (columns.RANK, columns.PLAYER, columns.SCORE, columns.DATE)
_GAMES = (columns.DATE, columns.MODE, columns.RULES, columns.TOTAL, columns.RESULT)
_BESTS = (columns.LADDER, columns.GAMES, columns.AVERAGE, columns.BEST, columns.GIVEN_AWAY)
_ABOUT = [options._ABOUT]

_SYSOP_KEYS = [
    sysop._WHO,
    sysop._FIND,
    *(sysop._key(it, 0) for it in COMMANDS.values() if it.menu[0]),
]
_DOSSIER = PlayerDetails(
    Player(7, f"{FOUR[0]} <b>&amp; {FOUR[2]} [HBR]", "HBR", user="k" * 60, sysop=True),
    1234,
    OnLine("telnet", "2001:db8:1234:5678:9abc:def0:1234:5678", "playing", 59),
)
_PLACINGS = tuple(
    Placing(place, name, 999 - 9 * place, "Sm. straight 30", place)
    for place, name in enumerate((*FOUR, *(f"Guest {it}" for it in range(96))), 1)
)
_STANDINGS = Standings(6, 7, _PLACINGS, {it.player: it.place - 1 for it in _PLACINGS})
_PAGES = {
    "table-event": table(
        PAIR[:1],
        played(YACHTZEE, 1, 7, (3, 5, 3, 3, 6)),
        clock=75,
        field=EventStandings("Game 6, after round 7", _STANDINGS, 100),
    ),
    "podium": Page(
        "Games night",
        Blocks(
            (
                Podium(_PLACINGS[:3]),
                Rows(
                    gathering._COLUMNS,
                    tuple(gathering._row(it, 100) for it in _STANDINGS.around(100, 2)),
                ),
                Talk(_TALK),
            )
        ),
        Keys.of(GO_BACK, has_line=True),
        status="Game over.",
    ),
    **TABLE_PAGES,
    "title": _TITLE,
    "title-password": _TITLE._replace(
        note="Welcome back, Salty Dog. Not you? Enter goes back.",
        prompt=PASSWORD._replace(text="****", field=LoginField.PASSWORD, handle="Salty Dog"),
    ),
    "title-new": _TITLE._replace(
        note="Salty Dog is new here. Choose a password.",
        prompt=PASSWORD._replace(
            label="Again:", is_new=True, field=LoginField.AGAIN, handle="Salty Dog"
        ),
    ),
    "invitation": Page(
        "Private table",
        WaitingTable(
            (
                Heading("Code: K7M2QX"),
                Paragraph("Friends type join K7M2QX in the lobby, or use:"),
                Shared(("https://bbs.example.org/dice/?join=K7M2QX",)),
            )
        ),
        Keys.of(GO_BACK),
        status="Waiting for friends.",
    ),
    "art": Page("", ArtBody(Path(__file__).parent / "welcome.ans")),
    "arriving": Page(
        "", PictureBody(Passage.ARRIVING, "Welcome aboard, Salty Dog!", "The Harbour")
    ),
    "leaving": Page("", PictureBody(Passage.LEAVING, "Fair winds, Salty Dog!", "The Harbour")),
    "lobby": _LOBBY,
    "lobby-calm": _LOBBY._replace(
        body=_LOBBY.body._replace(
            overview=evolve(_BUSY, tables=_BUSY.tables[:1], table_count=1),
            games=(),
            news=(),
            wall=_BUSY.wall[:1],
            menu=_BUSY_MENU[:3],
        ),
        tells=(),
    ),
    "lobby-empty": Page(
        "Lobby",
        LobbyBody("", _QUIET, (), (), (), TopScores((), 5, "yachtzee"), _MENU, Logbook()),
        lobby_keys.of_caller(),
        PAIR[0],
    ),
    "table-new": _NEW,
    "table-instructions": _NEW._replace(body=_NEW.body._replace(teaching=True)),
    "table": _TABLE,
    "table-theirs": table(PAIR, played(YACHTZEE, 2, 13, (1, 2, 3, 4, 6)), mine=False),
    "table-hint": table(PAIR, _MIDWAY, hint=SUGGESTIONS, why=WHY),
    "table-watched": table(
        PAIR,
        played(YACHTZEE, 2, 13, (1, 2, 3, 4, 6)),
        mine=False,
        watchers=2,
        chances=f"Chance to win: {PAIR[0]} 62%, {PAIR[1]} 38%.",
    ),
    "table-cheer": table(PAIR, played(YACHTZEE, 2, 4, (6,) * 5), cheer=True),
    "table-yatzy": table(PAIR, played(YATZY, 2, 12, (3, 5, 3, 3, 6)), note="Roll first."),
    "table-fullest": table(
        FOUR,
        played(YATZY, 4, 48, (1, 2, 3, 4, 6), (6, 6, 5, 5, 6)),
        pick="large_straight",
        held=range(5),
        clock=12,
        talk=_LONG_TALK,
        watchers=3,
    ),
    "table-note": _TABLE._replace(
        note="This day's game no longer counts. For today's, leave, and type D."
    ),
    "table-talking": _TABLE._replace(prompt=Prompt("Say:", 200, text="nice one", prose=True)),
    "table-question": _TABLE._replace(
        question=Question(
            "Annabeth [HBR] is away, and after 5 minutes W claims the win."
            " Leaving forfeits this game. Leave?",
            YES_OR_NO_KEYS,
        )
    ),
    "game-over": _ending(PAIR, YACHTZEE, Verdict.WIN),
    "game-over-fullest": _ending(
        FOUR, YATZY, Verdict.SECOND, "Not in the high scores: a hint was taken."
    ),
    "replay": Page(
        "Replay",
        TableBody(
            Cards(PAIR, _MIDWAY),
            Annotation(
                "choice 31 of 64",
                "Salty Dog kept 5 6 and rolled.",
                219.2,
                "A blunder. Better: keep 3 3 3, worth 12.2 more.",
                Grade.BLUNDER,
                WHY._replace(other="keep 5 6"),
            ),
            frozenset((0, 2, 3)),
        ),
        review._KEYS,
        "yachtzee rules, Round 7 of 13",
        "Roll 1 of 3: 3 5 3 3 6",
    ),
    "sheet": _sheet(PAIR, 2),
    "sheet-solo": _sheet(PAIR[:1], 3),
    "sheet-fullest": _sheet(FOUR, 6),
    "review": _review(PAIR),
    "review-fullest": _review(FOUR),
    "list": _list(
        "Leaders",
        _LEADERS,
        _SCORES,
        (Row((it.rank, it.name, it.score, it.day)) for it in _ENTRIES),
        picked=1,
        more=True,
    ),
    "list-empty": _list("Leaders", _LEADERS, _SCORES, (), picked=0),
    "list-games": _list(
        "My Games",
        ("Past games", "Under way", "Profile", "Rivals"),
        _GAMES,
        [Row(("2031-05-01", "hotseat", "yachtzee", 231, "lost to Annabeth, 244 (2nd of 3)"))] * 3,
        picked=0,
    ),
    "list-profile": _list(
        "Profile",
        ("Profile", "Past games", "Rivals"),
        (columns.TERM, columns.TEXT, columns.COMMENT),
        (
            Row(("Record", "3 won, 0 drawn, 1 lost", "")),
            Row(("Rating", "1532, after 4 games", "(provisional until 5)")),
            Chart((1500, 1532, 1511, 1540, 1532)),
            Rows(_BESTS, (Row(("yachtzee", 4, "216.0", 255, "34.3")),)),
        ),
    ),
    "list-skill": _list(
        "My Games",
        ("Skill", "Boxes"),
        (),
        skill_items(Career({}, {}, {}, {}, (71, 78, 64, 85, 91, 88), {Habit.ALL_DICE: 40.2})),
    ),
    "list-prose": _list(
        "Help",
        ("Rules", "Keys"),
        (),
        (
            Paragraph("Roll five dice up to three times a turn, holding any between rolls."),
            Sentence("Annabeth [HBR] beat you by post, 231 to 198."),
            _LONG_TALK[-2],
        ),
    ),
    "form": Form(
        "Options",
        list(options.settings_of(Options()).values()),
        (GO_BACK,),
        _ABOUT,
        body=OwnOptions,
    ).page(),
    "names": Page(
        "Challenge",
        names_to_pick(FOUR, ("Old Salt", "Skipper")),
        note="Type any player's name, or its start. Enter alone goes back.",
        prompt=Prompt("Challenge:", 80),
    ),
    "menu": sysop._menu("Sysop", _SYSOP_KEYS)._replace(note="Banned Bosun."),
    "menu-fullest": sysop._menu("Player", _SYSOP_KEYS[2:9], sysop._facts(_DOSSIER, "UTC")),
    "list-talk": _list("Wall", ("Wall",), (columns.NEWEST_FIRST,), _LONG_TALK[-4:], picked=1),
    "message": progress_page(0.4, ""),
    "nothing": Page(
        "Challenge",
        None,
        question=Question("Annabeth [HBR] challenges you. Play?", YES_OR_NO_KEYS),
    ),
}


def typed(page, *presses):
    """As a display would draw it, after these keys."""
    screen = ScreenInput(None)
    for press in presses:
        screen.line.take(press, page)
    return screen.with_line(page)


_PAGES = {name: typed(page) for name, page in _PAGES.items()} | {
    "lobby-lit": typed(_LOBBY, DOWN, DOWN),
    "lobby-remark": typed(
        _LOBBY, *"Does anybody know when this regatta ends, or who leads it now?"
    ),
    "seats-bot": typed(TABLE_PAGES["seats-portraits"], "3"),
    "sheet-lit": typed(_PAGES["sheet"], "s"),
    "table-remark": typed(_TABLE, *"1 sec"),
    "table-refusal": typed(_PAGES["table-fullest"], "a"),
}
_INVITED = Notices("42 min left", "Annabeth [HBR] challenges you." + _ANSWER, True, True)
SAMPLES = {name: (page, Notices()) for name, page in _PAGES.items()} | {
    "lobby-invited": (typed(_LOBBY), _INVITED),
    "table-invited": (typed(_TABLE), _INVITED),
    "table-aside": (
        typed(_TABLE),
        Notices(banner="1 turn by post to play: Y in the lobby.", aside=True),
    ),
}
TABLES = [name for name, (page, _) in SAMPLES.items() if isinstance(page.body, TableBody)]


def list_page(shown, items, start=None, **changes):
    page = SAMPLES["list"][0]
    body = page.body._replace(columns=shown, items=tuple(items), start=start or Bookmark())
    return page._replace(body=body._replace(**changes))
