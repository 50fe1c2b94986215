"""What finished games add to a career, whatever the order in which they are studied."""

import random
import re
from contextlib import closing
from pathlib import Path

import pytest

from doorserver.clock import day_after
from doorserver.model.badges import BADGES, RANKS, Group
from doorserver.model.careers import CARDS, CHARTED, FIVE_ALIKES, Career
from doorserver.model.games import Bot, Ghost, Local, Person
from doorserver.model.modes import BOTS, DAILY, GHOST, HOT_SEAT, LIVE
from doorserver.model.news import NewsKind
from doorserver.model.par import AVERAGES
from doorserver.model.ships_log import LogKind
from doorserver.rules.game import Hinted, Left, Rolled, Scored, TimedOut
from doorserver.rules.rulesets import RULESETS
from doorserver.solver.levels import LEVELS
from doorserver.solver.tables import load
from doorserver.store import admin, careers, file, merging, news, ships_log
from tests.harness.careers import played, store, studied, with_events

ANN, BOB, SWABBIE = Person("Ann", 1), Person("Bob", 2, 1), Bot("Swabbie [bot]", "easy", 1)
TODAY = "2026-12-01"
NO_CAREER = Career({}, {}, {}, {})
MANUAL = Path(__file__).parents[2] / "docs" / "solver.md"


@pytest.fixture(scope="module")
def tables(solved):
    return {name: load(rules, solved) for name, rules in RULESETS.items()}


@pytest.fixture
def values(tables):
    return tables["yachtzee"]


def opened(directory):
    directory.mkdir(exist_ok=True)
    db = file.open_for_writing(directory / file.FILE_NAME)
    db.execute("BEGIN")
    db.executemany(
        "INSERT INTO players (realm, handle, handle_key, name, name_key, created)"
        " VALUES ('', ?1, lower(?1), ?1, lower(?1), 0)",
        [("Ann",), ("Bob",)],
    )
    return closing(db)


@pytest.fixture
def db(tmp_path):
    with opened(tmp_path) as db:
        yield db


def enter(db, values, records, order=list, past=False):
    for record in order([store(db, it, past) for it in records]):
        seats = range(len(record.setup.seats))
        careers.enter(db, [studied(values, record, seat) for seat in seats], TODAY)


def season(values, count, seat=ANN, first=0):
    """A game a day against Swabbie."""
    return [
        played(values, (seat, SWABBIE), seed, BOTS, day=day_after("2026-01-01", seed))
        for seed in range(first, first + count)
    ]


def told(db, player=1):
    return [it.sentence for it in news.newest(db, player, 0, 99) if it.kind is NewsKind.BADGES]


def logged(db):
    kinds = (LogKind.BADGE, LogKind.RANK)
    return [it.sentence("") for it in ships_log.newest(db, 0, 999) if it.kind in kinds]


def marked(study):
    return {badge.id for badge in BADGES.values() if badge.marks(study)}


def groups(study):
    return {BADGES[it].group for it in marked(study)}


def all_sixes(values, seats, mode):
    """The first seat rolls five sixes every turn, and any other as little as there is."""
    record = played(values, seats, mode=mode)
    game, events = record.setup.new_game(), []
    while not game.over:
        roll = Rolled(game.seat, (1, 1, 2, 2, 4) if game.seat else (6,) * 5)
        options = game.apply(roll).options
        turn = [roll, Scored(game.seat, *max(options.items(), key=lambda it: it[1]))]
        game, events = game.replay(turn), events + turn
    return with_events(record, events)


def test_a_career_is_the_same_in_any_order_of_study(values, tmp_path):
    records, found = season(values, 20), []
    orders = (list, reversed, lambda it: random.Random(1).sample(it, len(it)))
    for number, order in enumerate(orders):
        with opened(tmp_path / str(number)) as db:
            enter(db, values, records, order)
            found.append(careers.of_player(db, 1))
    assert found[0] == found[1] == found[2]
    career, ends = found[0], [it.replayed() for it in records]
    assert career.badges["games_10"] == (10, "2026-01-10")
    assert career.badges["games_250"] == (20, "")
    assert career.scores["yachtzee"] == [it.cards[0].total for it in ends][-CHARTED:]
    sums = career.sums["yachtzee"]
    assert sum(map(sums.get, AVERAGES["yachtzee"])) == sum(it.cards[0].total for it in ends)
    assert career.bots["easy"][0] == sum(it.places == (1, 2) for it in ends)
    assert sum(career.bots["easy"]) == sums[CARDS] == 20


def test_a_card_that_is_entered_twice_counts_once(db, values):
    study = studied(values, store(db, played(values, [ANN])))
    assert careers.enter(db, [study], TODAY) == [1]
    once = careers.of_player(db, 1)
    assert careers.enter(db, [study], TODAY) == []
    assert careers.of_player(db, 1) == once


def test_a_long_past_makes_one_item_of_news_and_no_entry_in_the_log(db, values):
    new = store(db, played(values, [ANN], day=TODAY))
    past = [store(db, it, past=True) for it in season(values, 12)]
    for record in (new, *past):
        assert not told(db)
        careers.enter(db, [studied(values, record)], TODAY)
    count = len(careers.of_player(db, 1).earned)
    assert count > 8 and not logged(db)
    (item,) = told(db)
    assert item.startswith(f"Your past games have earned {count} badges. You are now ")
    enter(db, values, [all_sixes(values, (ANN, BOB), LIVE)])
    assert told(db)[0].startswith("New badges: Boarding Party and ")
    assert any(it.startswith("Ann earned Boarding Party, and ") for it in logged(db))


def test_a_damaged_game_holds_back_no_news(db, values):
    good, damaged = (store(db, it) for it in season(values, 2))
    assert careers.enter(db, [studied(values, good)], TODAY) == []
    assert careers.give_up(db, damaged.setup.number, TODAY) == [1]
    assert len(told(db)) == 1


def test_merging_two_players_gives_the_career_that_one_would_have_had(db, values, tmp_path):
    enter(db, values, season(values, 9, first=9) + season(values, 9, Person("Bob", 2)))
    merging.merge(db, 2, 1, 0)
    with opened(tmp_path / "one") as other:
        enter(other, values, season(values, 18))
        assert careers.of_player(db, 1) == careers.of_player(other, 1)
    assert careers.of_player(db, 1).badges["games_10"].earned == "2026-01-10"
    assert careers.of_player(db, 2) == NO_CAREER


def test_a_career_outlasts_a_reset_of_the_scores_and_goes_with_its_player(db, values):
    enter(db, values, season(values, 2))
    before, waiting = careers.of_player(db, 1), store(db, played(values, [ANN]))
    admin.reset_scores(db, "")
    assert careers.of_player(db, 1) == before
    admin.delete(db, 1)
    assert careers.enter(db, [studied(values, waiting)], TODAY) == []
    assert careers.of_player(db, 1) == NO_CAREER and not careers.waiting(db, 1)


def test_an_open_daily_game_adds_nothing_that_tells_of_its_dice(db, values):
    record = store(db, all_sixes(values, [ANN], DAILY))
    careers.enter(db, [studied(values, record, sealed=True)], TODAY)
    career = careers.of_player(db, 1)
    assert {BADGES[it].group for it in career.badges} == {Group.PERSISTENCE}
    assert not career.sums and not career.scores and not careers.waiting(db, 1)
    assert careers.withheld(db, record.setup.day, 9) == [record.setup.id]
    careers.enter(db, [studied(values, record)], TODAY)
    career = careers.of_player(db, 1)
    assert "thrown_five" in career.earned and career.badges["games_10"].marks == 1
    assert career.sums["yachtzee"][FIVE_ALIKES] == 13 and not careers.first_withheld_day(db)


@pytest.mark.parametrize("aid", [Hinted(0), TimedOut(0)])
def test_help_rules_out_skill_and_victories(values, aid):
    record = all_sixes(values, (ANN, SWABBIE), BOTS)
    assert groups(studied(values, record)) == set(Group)
    aided = with_events(record, [record.events[0], aid, *record.events[1:]])
    assert groups(studied(values, aided)) == {Group.PERSISTENCE, Group.LUCK}


def test_known_dice_earn_no_luck_or_skill_and_add_to_no_figure(db, values):
    race = all_sixes(values, (ANN, Ghost("Bob [ghost]", "other", 0)), GHOST)
    assert marked(studied(values, race)) == {"game", "games_10", "games_250", "rules", "ghost"}
    late = studied(values, all_sixes(values, [ANN], DAILY), too_late=True)
    assert marked(late) == {"game", "games_10", "games_250", "rules"}
    enter(db, values, [race])
    assert not careers.of_player(db, 1).sums


def test_a_hot_seat_game_counts_for_nobody(db, values):
    enter(db, values, [all_sixes(values, (Local("Mum", 1), SWABBIE), HOT_SEAT)])
    assert careers.of_player(db, 1) == NO_CAREER


def test_a_win_by_forfeit_is_no_victory(values):
    record = all_sixes(values, (ANN, BOB), LIVE)
    assert "caller" in marked(studied(values, record))
    alone = [it for it in record.events[4:] if it.seat == 0]
    record = with_events(record, [*record.events[:4], Left(1, "forfeited"), *alone])
    assert groups(studied(values, record)) == set(Group) - {Group.VICTORIES}
    assert not marked(studied(values, record, seat=1))


@pytest.mark.parametrize(("moves", "record"), [(0, {}), (4, {"easy": (0, 0, 1)})])
def test_resigning_is_a_loss_to_a_bot_unless_the_game_is_called_off(db, values, moves, record):
    whole = all_sixes(values, (ANN, SWABBIE), BOTS)
    bots = [it for it in whole.events[moves:] if it.seat == 1]
    enter(db, values, [with_events(whole, [*whole.events[:moves], Left(0, "resigned"), *bots])])
    assert careers.of_player(db, 1) == NO_CAREER._replace(bots=record)


@pytest.mark.parametrize("rules", RULESETS)
def test_every_badge_can_be_earned_under_any_rules(tables, rules):
    values, seen = tables[rules], set()
    rivals = [(Bot("Bot", level, 1), BOTS) for level in LEVELS]
    for rival, mode in [*rivals, (BOB, LIVE), (Ghost("Ghost", "other", 0), GHOST)]:
        seen |= marked(studied(values, all_sixes(values, (ANN, rival), mode)))
    for seed in range(60):
        seen |= marked(studied(values, played(values, [ANN], seed, DAILY)))
    assert seen == set(BADGES)


def test_the_manual_lists_every_badge_and_rank_as_they_are():
    section = MANUAL.read_text("utf-8").partition("## Badges and ranks")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| (.+) \|$", section, re.MULTILINE)
    assert [it for it in rows if not it.startswith("Badge |")] == [
        *(f"{it.name} | {it.group.value} | {it.how}" for it in BADGES.values()),
        " | ".join(RANKS.values()),
        " | ".join(map(str, RANKS)),
    ]
