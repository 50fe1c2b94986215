BEGIN TRANSACTION;
CREATE TABLE attempts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,              -- its id
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
CREATE TABLE badges (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    marks INTEGER NOT NULL,          -- up to as many as it takes
    earned TEXT NOT NULL,            -- the day of the last of those; empty until there are enough
    announced INTEGER NOT NULL DEFAULT 0,
    past INTEGER NOT NULL DEFAULT 0, -- it is owed to games from before this format
    PRIMARY KEY (player, badge)
) WITHOUT ROWID;
INSERT INTO "badges" VALUES(1,'game',1,'2027-01-03',1,0);
INSERT INTO "badges" VALUES(1,'games_10',1,'',0,0);
INSERT INTO "badges" VALUES(1,'games_250',1,'',0,0);
INSERT INTO "badges" VALUES(1,'rules',1,'',0,0);
CREATE TABLE banned_networks (network TEXT PRIMARY KEY);
CREATE TABLE bot_records (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    level TEXT NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) WITHOUT ROWID;
CREATE TABLE career_sums (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    name TEXT NOT NULL,              -- a box, 'bonus', 'extra', 'cards' or 'five alikes'
    amount INTEGER NOT NULL,
    PRIMARY KEY (player, rules, name)
) WITHOUT ROWID;
INSERT INTO "career_sums" VALUES(1,'yachtzee','bonus',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','cards',1);
INSERT INTO "career_sums" VALUES(1,'yachtzee','chance',19);
INSERT INTO "career_sums" VALUES(1,'yachtzee','extra',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','five alikes',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','five_kind',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','fives',5);
INSERT INTO "career_sums" VALUES(1,'yachtzee','four_kind',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','fours',4);
INSERT INTO "career_sums" VALUES(1,'yachtzee','full_house',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','large_straight',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','ones',2);
INSERT INTO "career_sums" VALUES(1,'yachtzee','sixes',12);
INSERT INTO "career_sums" VALUES(1,'yachtzee','small_straight',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','three_kind',0);
INSERT INTO "career_sums" VALUES(1,'yachtzee','threes',6);
INSERT INTO "career_sums" VALUES(1,'yachtzee','twos',4);
CREATE TABLE challenges (
    challenger INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    invitee INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    sheet TEXT NOT NULL,
    expires REAL NOT NULL,
    PRIMARY KEY (challenger, invitee)
) WITHOUT ROWID;
CREATE TABLE closed_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE drills (
    game INTEGER NOT NULL REFERENCES games,
    event INTEGER NOT NULL,          -- the move that carried the choice out
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    cost REAL NOT NULL,
    missed INTEGER NOT NULL DEFAULT 0,  -- times, as a drill
    PRIMARY KEY (game, event)
) WITHOUT ROWID;
INSERT INTO "drills" VALUES(2,31,1,2.58584025939926505084e+01,0);
INSERT INTO "drills" VALUES(2,43,1,2.47000483516603708267e+01,0);
INSERT INTO "drills" VALUES(2,47,1,17.9939653147012,0);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL,          -- seconds a turn; 0 for none
    public INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    sheet TEXT NOT NULL,             -- the id of the first game on its score sheet
    dice TEXT NOT NULL,
    seed BLOB NOT NULL,
    started REAL NOT NULL,
    day TEXT NOT NULL,
    deadline REAL,
    finished REAL
, visited REAL);
INSERT INTO "games" VALUES(1,'de0d7abff58c','solo','yachtzee',0,0,0,'de0d7abff58c','fair',X'4D53AA9348C461979FCD0AB5BF6AB972',1.79894030966216349597e+09,'2027-01-03',NULL,1.79894030973508119589e+09,1.79894030966595077519e+09);
INSERT INTO "games" VALUES(2,'21b623128b64','live','yachtzee',90,1,0,'21b623128b64','fair',X'15F42CBD9C3888DD1CAC093938B5203A',1.79894030986091089246e+09,'2027-01-03',NULL,1.79894031002413940434e+09,1.7989403098622784615e+09);
INSERT INTO "games" VALUES(3,'726a6ad9044c','live','yachtzee',90,1,0,'726a6ad9044c','fair',X'759A8CFE1BD7BF6A4D73FACDE93A7C35',1.79894031017763328557e+09,'2027-01-03',1.79894040020108628274e+09,NULL,1.79894031018029546733e+09);
INSERT INTO "games" VALUES(4,'d8f9f3b04412','solo','yachtzee',0,0,0,'d8f9f3b04412','fair',X'6121D639AA830D9148DEFAB0EF56C86F',1.7989403102141511441e+09,'2027-01-03',NULL,NULL,1.79894031022156047818e+09);
CREATE TABLE ignores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ignored INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, ignored)
) WITHOUT ROWID;
CREATE TABLE kept_champions (
    ladder TEXT NOT NULL,
    period TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    score INTEGER NOT NULL,
    day TEXT NOT NULL,
    given_away REAL,
    PRIMARY KEY (ladder, period)
) WITHOUT ROWID;
CREATE TABLE logins (
    hash TEXT PRIMARY KEY,  -- of the tab's secret
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    made REAL NOT NULL
);
CREATE TABLE marks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    mark TEXT NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (player, badge, mark)
) WITHOUT ROWID;
INSERT INTO "marks" VALUES(1,'game','21b623128b64','2027-01-03');
INSERT INTO "marks" VALUES(1,'games_10','21b623128b64','2027-01-03');
INSERT INTO "marks" VALUES(1,'games_250','21b623128b64','2027-01-03');
INSERT INTO "marks" VALUES(1,'rules','yachtzee','2027-01-03');
CREATE TABLE member_boards (
    tag TEXT PRIMARY KEY,
    secret TEXT NOT NULL,            -- its SHA-256, in hex
    certificate TEXT NOT NULL,       -- the fingerprint that its invitation pins
    invited REAL NOT NULL,
    last_call REAL,
    shut_out INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    seq INTEGER NOT NULL,            -- from 0, with no gaps
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    word TEXT NOT NULL,              -- the dice, the box, or why the seat left
    amount INTEGER NOT NULL,         -- the held slots as bits, or the points
    PRIMARY KEY (game, seq)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,0,'rolled','54112',0);
INSERT INTO "moves" VALUES(1,1,0,'scored','chance',13);
INSERT INTO "moves" VALUES(1,2,0,'rolled','46563',0);
INSERT INTO "moves" VALUES(1,3,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(1,4,0,'rolled','41333',0);
INSERT INTO "moves" VALUES(1,5,0,'scored','three_kind',14);
INSERT INTO "moves" VALUES(1,6,0,'rolled','26341',0);
INSERT INTO "moves" VALUES(1,7,0,'scored','sixes',6);
INSERT INTO "moves" VALUES(1,8,0,'rolled','56442',0);
INSERT INTO "moves" VALUES(1,9,0,'scored','fours',8);
INSERT INTO "moves" VALUES(1,10,0,'rolled','52656',0);
INSERT INTO "moves" VALUES(1,11,0,'scored','fives',10);
INSERT INTO "moves" VALUES(1,12,0,'rolled','43263',0);
INSERT INTO "moves" VALUES(1,13,0,'scored','threes',6);
INSERT INTO "moves" VALUES(1,14,0,'rolled','54661',0);
INSERT INTO "moves" VALUES(1,15,0,'scored','ones',1);
INSERT INTO "moves" VALUES(1,16,0,'rolled','52425',0);
INSERT INTO "moves" VALUES(1,17,0,'scored','twos',4);
INSERT INTO "moves" VALUES(1,18,0,'rolled','14556',0);
INSERT INTO "moves" VALUES(1,19,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(1,20,0,'rolled','24256',0);
INSERT INTO "moves" VALUES(1,21,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(1,22,0,'rolled','51616',0);
INSERT INTO "moves" VALUES(1,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(1,24,0,'rolled','46445',0);
INSERT INTO "moves" VALUES(1,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(2,0,0,'rolled','36565',0);
INSERT INTO "moves" VALUES(2,1,0,'scored','chance',25);
INSERT INTO "moves" VALUES(2,2,1,'rolled','22636',0);
INSERT INTO "moves" VALUES(2,3,1,'scored','chance',19);
INSERT INTO "moves" VALUES(2,4,0,'rolled','21315',0);
INSERT INTO "moves" VALUES(2,5,0,'scored','fives',5);
INSERT INTO "moves" VALUES(2,6,1,'rolled','33265',0);
INSERT INTO "moves" VALUES(2,7,1,'scored','threes',6);
INSERT INTO "moves" VALUES(2,8,0,'rolled','56422',0);
INSERT INTO "moves" VALUES(2,9,0,'scored','sixes',6);
INSERT INTO "moves" VALUES(2,10,1,'rolled','46645',0);
INSERT INTO "moves" VALUES(2,11,1,'scored','sixes',12);
INSERT INTO "moves" VALUES(2,12,0,'rolled','63243',0);
INSERT INTO "moves" VALUES(2,13,0,'scored','threes',6);
INSERT INTO "moves" VALUES(2,14,1,'rolled','54122',0);
INSERT INTO "moves" VALUES(2,15,1,'scored','fives',5);
INSERT INTO "moves" VALUES(2,16,0,'rolled','54515',0);
INSERT INTO "moves" VALUES(2,17,0,'scored','three_kind',20);
INSERT INTO "moves" VALUES(2,18,1,'rolled','62216',0);
INSERT INTO "moves" VALUES(2,19,1,'scored','twos',4);
INSERT INTO "moves" VALUES(2,20,0,'rolled','33152',0);
INSERT INTO "moves" VALUES(2,21,0,'scored','twos',2);
INSERT INTO "moves" VALUES(2,22,1,'rolled','55214',0);
INSERT INTO "moves" VALUES(2,23,1,'scored','fours',4);
INSERT INTO "moves" VALUES(2,24,0,'rolled','63424',0);
INSERT INTO "moves" VALUES(2,25,0,'scored','fours',8);
INSERT INTO "moves" VALUES(2,26,1,'rolled','51152',0);
INSERT INTO "moves" VALUES(2,27,1,'scored','ones',2);
INSERT INTO "moves" VALUES(2,28,0,'rolled','44613',0);
INSERT INTO "moves" VALUES(2,29,0,'scored','ones',1);
INSERT INTO "moves" VALUES(2,30,1,'rolled','14435',0);
INSERT INTO "moves" VALUES(2,31,1,'scored','three_kind',0);
INSERT INTO "moves" VALUES(2,32,0,'rolled','33116',0);
INSERT INTO "moves" VALUES(2,33,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(2,34,1,'rolled','56316',0);
INSERT INTO "moves" VALUES(2,35,1,'scored','four_kind',0);
INSERT INTO "moves" VALUES(2,36,0,'rolled','35653',0);
INSERT INTO "moves" VALUES(2,37,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(2,38,1,'rolled','31611',0);
INSERT INTO "moves" VALUES(2,39,1,'scored','full_house',0);
INSERT INTO "moves" VALUES(2,40,0,'rolled','22136',0);
INSERT INTO "moves" VALUES(2,41,0,'scored','small_straight',0);
INSERT INTO "moves" VALUES(2,42,1,'rolled','62165',0);
INSERT INTO "moves" VALUES(2,43,1,'scored','small_straight',0);
INSERT INTO "moves" VALUES(2,44,0,'rolled','31534',0);
INSERT INTO "moves" VALUES(2,45,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(2,46,1,'rolled','35215',0);
INSERT INTO "moves" VALUES(2,47,1,'scored','large_straight',0);
INSERT INTO "moves" VALUES(2,48,0,'rolled','13265',0);
INSERT INTO "moves" VALUES(2,49,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(2,50,1,'rolled','22431',0);
INSERT INTO "moves" VALUES(2,51,1,'scored','five_kind',0);
INSERT INTO "moves" VALUES(3,0,0,'rolled','52556',0);
INSERT INTO "moves" VALUES(3,1,0,'scored','three_kind',23);
INSERT INTO "moves" VALUES(3,2,1,'rolled','35553',0);
INSERT INTO "moves" VALUES(3,3,1,'scored','full_house',25);
INSERT INTO "moves" VALUES(4,0,0,'rolled','41341',0);
INSERT INTO "moves" VALUES(4,1,0,'scored','chance',13);
CREATE TABLE "news" (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    about INTEGER REFERENCES players ON DELETE CASCADE,  -- whom it is from; or else
    game INTEGER REFERENCES games,   -- the seat that it names
    seat INTEGER,
    kind TEXT NOT NULL DEFAULT 'worded',
    wording TEXT NOT NULL DEFAULT '',  -- of the kind 'worded'
    facts TEXT NOT NULL DEFAULT '{}',  -- of any other, in JSON
    told INTEGER NOT NULL DEFAULT 0    -- it has been on their screen; `news_read` is unused
);
INSERT INTO "news" VALUES(1,1,NULL,2,0,'result','','{"void": "", "ahead": -1, "forfeit": false, "yours": 52, "theirs": 73, "place": 2, "seats": 2}',1);
INSERT INTO "news" VALUES(2,1,NULL,NULL,NULL,'badges','','{"names": ["Maiden Voyage"], "past": false, "rank": "Deckhand"}',1);
CREATE TABLE part_cards (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    ladder TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE "players" (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    realm TEXT NOT NULL,             -- a board's tag, or '' for this server's own accounts
    handle TEXT NOT NULL,            -- a board's caller's is their alias, made fit to show
    handle_key TEXT NOT NULL,        -- folded
    name TEXT NOT NULL,              -- as shown: the handle, with a tag where it needs one
    name_key TEXT NOT NULL UNIQUE,
    password TEXT,                   -- an argon2 hash; none in a board's realm
    options TEXT NOT NULL DEFAULT '{}',
    banned INTEGER NOT NULL DEFAULT 0,
    created REAL NOT NULL,
    last_call REAL,
    rating REAL NOT NULL DEFAULT 1500,
    doubt REAL NOT NULL DEFAULT 200,       -- the rating's standard deviation
    rated INTEGER NOT NULL DEFAULT 0,      -- games
    won INTEGER NOT NULL DEFAULT 0,
    drawn INTEGER NOT NULL DEFAULT 0,
    lost INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,     -- daily games in a row,
    streak_day TEXT NOT NULL DEFAULT '',   -- ending on this day
    best_streak INTEGER NOT NULL DEFAULT 0,
    news_read INTEGER NOT NULL DEFAULT 0,
    alias TEXT,                      -- exactly as the board sends it; none until it has
    user TEXT,                       -- the board's number or stable key for them
    known_by TEXT NOT NULL DEFAULT 'alias'  -- or 'number' (with the alias), 'key' or 'nothing'
, sysop INTEGER NOT NULL DEFAULT 0);
INSERT INTO "players" VALUES(1,'','Ann','ann','Ann','ann','$argon2id$v=19$m=19456,t=2,p=1$VbcQAtukM0YheoYV0r6A1Q$YCvUzjfsRpi2RDgBhxO4rct/RkTK2NQI0Nsid5WCXu0','{"charset": "auto", "lines": false, "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "first_roll": false, "by_face": false, "bot_speed": "normal", "taught": true}',0,1.79894030983542466163e+09,1.79894030983683037754e+09,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
INSERT INTO "players" VALUES(2,'','Bob','bob','Bob','bob','$argon2id$v=19$m=19456,t=2,p=1$mEM92GJhspw4i7NALdWwHQ$CET2KVxSu7llDxxNnZBOD+X/zLp7vvJxtcP/Q4NBtjg','{"charset": "auto", "lines": false, "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "first_roll": false, "by_face": false, "bot_speed": "normal", "taught": true}',0,1.79894031015789389611e+09,1.79894031015986132623e+09,1500.0,200.0,0,0,0,0,0,'',0,0,NULL,NULL,'alias',0);
CREATE TABLE pulse (alive REAL, wall REAL, on_demand INTEGER NOT NULL DEFAULT 0, zone TEXT);
INSERT INTO "pulse" VALUES(1.79894030961130952837e+09,1.7989403096113111973e+09,0,'UTC');
CREATE TABLE race_results (
    id INTEGER PRIMARY KEY,            -- in the order of finishing
    day TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,  -- whose it is; or else
    bot TEXT,                          -- a bot's level
    card INTEGER REFERENCES scores ON DELETE CASCADE,  -- none for a bot, or once scores are reset
    score INTEGER NOT NULL,
    place INTEGER NOT NULL DEFAULT 0,  -- 0 until the race is next scored
    points INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player, day)
);
CREATE TABLE races (
    day TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    fleet INTEGER NOT NULL DEFAULT 0,  -- the bots have sailed it
    boats INTEGER NOT NULL DEFAULT 0,
    stale INTEGER NOT NULL DEFAULT 1,
    past INTEGER NOT NULL DEFAULT 0    -- it was sailed before this format, so it makes no news
) WITHOUT ROWID;
CREATE TABLE rated_pairs (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rival INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) WITHOUT ROWID;
CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    games INTEGER NOT NULL,
    rating REAL NOT NULL,            -- after that many
    PRIMARY KEY (player, games)
) WITHOUT ROWID;
CREATE TABLE recent_scores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    finished REAL NOT NULL,
    game INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (player, rules, finished, game)
) WITHOUT ROWID;
INSERT INTO "recent_scores" VALUES(1,'yachtzee',1.79894031002413940434e+09,2,52);
CREATE TABLE regatta_boards (
    month TEXT NOT NULL,
    open_days TEXT NOT NULL,
    place INTEGER NOT NULL,
    realm TEXT NOT NULL,
    points INTEGER NOT NULL,
    players INTEGER NOT NULL,
    races INTEGER NOT NULL,            -- of all its players
    PRIMARY KEY (month, open_days, place)
) WITHOUT ROWID;
CREATE TABLE regatta_boats (
    month TEXT NOT NULL,
    open_days TEXT NOT NULL,
    place INTEGER NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    bot TEXT,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL,
    total INTEGER NOT NULL,            -- of the scores of all its races
    first INTEGER NOT NULL,            -- the id of its first result
    counted TEXT NOT NULL,             -- the points of each race that counts, with spaces between
    PRIMARY KEY (month, open_days, place)
) WITHOUT ROWID;
CREATE TABLE regatta_winners (
    month TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE regattas (
    month TEXT PRIMARY KEY,
    over INTEGER NOT NULL DEFAULT 0,   -- its last day has closed
    stale INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE TABLE rivals (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rival INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) WITHOUT ROWID;
CREATE TABLE scores (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- of equal scores, the lower id ranks first
    ladder TEXT NOT NULL,            -- which table it is on: its ruleset's
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    score INTEGER NOT NULL,
    day TEXT NOT NULL,
    month TEXT NOT NULL,
    given_away REAL,                 -- set once the game has been reviewed
    UNIQUE (game, seat)
);
INSERT INTO "scores" VALUES(1,'yachtzee',2,1,1,52,'2027-01-03','2027-01',1.77975142158567905432e+02);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,  -- whose keyboard plays it
    stream INTEGER NOT NULL,
    source TEXT NOT NULL,            -- what plays a seat that no keyboard does
    total INTEGER,
    place INTEGER, void TEXT NOT NULL DEFAULT '',                   -- set when the game ends
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'person','Guest 1',NULL,0,'',92,1,'');
INSERT INTO "seats" VALUES(2,0,'person','Guest 2',NULL,0,'',73,1,'');
INSERT INTO "seats" VALUES(2,1,'person','Ann',1,1,'',52,2,'');
INSERT INTO "seats" VALUES(3,0,'person','Bob',2,0,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(3,1,'person','Guest 3',NULL,1,'',NULL,NULL,'');
INSERT INTO "seats" VALUES(4,0,'person','Guest 4',NULL,0,'',NULL,NULL,'');
CREATE TABLE ships_log (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    day TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE CASCADE,  -- whom it is about; or else
    game INTEGER REFERENCES games,   -- the seat that it names
    seat INTEGER,
    rival INTEGER,                   -- another seat of that game
    score INTEGER REFERENCES scores ON DELETE CASCADE,  -- without which it is not true
    facts TEXT NOT NULL              -- in JSON
);
INSERT INTO "ships_log" VALUES(1,'result','2027-01-03',NULL,1,0,NULL,NULL,'{"total": 92, "daily": false}');
INSERT INTO "ships_log" VALUES(2,'result','2027-01-03',NULL,2,0,1,NULL,'{"total": 73, "daily": false, "theirs": 52, "forfeit": false}');
INSERT INTO "ships_log" VALUES(3,'record','2027-01-03',1,NULL,NULL,NULL,1,'{"score": 52, "rules": "yachtzee", "period": "all"}');
INSERT INTO "ships_log" VALUES(4,'badge','2027-01-03',1,NULL,NULL,NULL,NULL,'{"badge": "Maiden Voyage", "more": 0}');
INSERT INTO "ships_log" VALUES(5,'rank','2027-01-03',1,NULL,NULL,NULL,NULL,'{"rank": "Deckhand"}');
CREATE TABLE ssh_keys (
    fingerprint TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    cards INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    reviewed INTEGER NOT NULL DEFAULT 0,
    given_away REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (player, ladder)
) WITHOUT ROWID;
INSERT INTO "standings" VALUES(1,'yachtzee',1,52,1,1.77975142158567905432e+02);
CREATE TABLE unstudied (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    past INTEGER NOT NULL DEFAULT 0,  -- it was played before this format, so it makes no news
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE wall (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,              -- for a speaker who has no account
    text TEXT NOT NULL
);
INSERT INTO "wall" VALUES(1,NULL,'Guest 2','ahoy from a guest');
CREATE TABLE winning_boards (
    month TEXT PRIMARY KEY,
    realm TEXT NOT NULL,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE withheld (
    game INTEGER PRIMARY KEY REFERENCES games,
    day TEXT NOT NULL,
    past INTEGER NOT NULL
);
CREATE INDEX ssh_keys_of_player ON ssh_keys (player);
CREATE INDEX games_under_way ON games (kind) WHERE finished IS NULL;
CREATE INDEX games_of_sheet ON games (sheet);
CREATE INDEX seats_of_player ON seats (player, game);
CREATE INDEX seats_under_way ON seats (player) WHERE place IS NULL AND source = '';
CREATE INDEX scores_of_all ON scores (ladder, score DESC);
CREATE INDEX scores_of_month ON scores (ladder, month, score DESC);
CREATE INDEX scores_of_day ON scores (ladder, day, score DESC);
CREATE INDEX scores_of_player ON scores (player, ladder, score DESC);
CREATE INDEX scores_to_review ON scores (id) WHERE given_away IS NULL;
CREATE INDEX standings_by_skill ON standings (ladder, reviewed < 3, given_away / reviewed)
    WHERE reviewed > 0;
CREATE TRIGGER score_added AFTER INSERT ON scores BEGIN
    INSERT INTO standings (player, ladder, cards, points) VALUES (new.player, new.ladder, 1, new.score)
    ON CONFLICT (player, ladder) DO UPDATE SET cards = cards + 1, points = points + new.score;
END;
CREATE TRIGGER score_reviewed AFTER UPDATE OF given_away ON scores
WHEN old.given_away IS NULL BEGIN
    UPDATE standings SET reviewed = reviewed + 1, given_away = given_away + new.given_away
    WHERE player = new.player AND ladder = new.ladder;
END;
CREATE TRIGGER score_removed AFTER DELETE ON scores BEGIN
    UPDATE standings SET
        cards = cards - 1,
        points = points - old.score,
        reviewed = reviewed - (old.given_away IS NOT NULL),
        given_away = given_away - coalesce(old.given_away, 0)
    WHERE player = old.player AND ladder = old.ladder;
END;
CREATE INDEX rivals_by_rival ON rivals (rival);
CREATE INDEX daily_games ON games (day) WHERE kind = 'daily';
CREATE INDEX challenges_by_invitee ON challenges (invitee);
CREATE UNIQUE INDEX own_accounts ON players (handle_key) WHERE realm = '';
CREATE INDEX players_by_user ON players (realm, user);
CREATE INDEX players_by_rating ON players (rated < 5, rating DESC) WHERE rated > 0;
CREATE INDEX players_by_call ON players (last_call);
CREATE INDEX players_by_streak ON players (streak_day);
CREATE INDEX players_by_handle ON players (handle_key);
CREATE INDEX rated_pairs_by_rival ON rated_pairs (rival);
CREATE INDEX part_cards_of_player ON part_cards (player);
CREATE INDEX news_for_player ON news (player);
CREATE INDEX news_about_player ON news (about);
CREATE INDEX logins_of_player ON logins (player);
CREATE INDEX ships_log_by_kind ON ships_log (kind, id);
CREATE INDEX ships_log_by_day ON ships_log (day, id);
CREATE INDEX ships_log_of_player ON ships_log (player);
CREATE INDEX ships_log_of_score ON ships_log (score);
CREATE INDEX unstudied_in_turn ON unstudied (past, game);
CREATE TRIGGER card_finished AFTER UPDATE OF place, player ON seats
WHEN new.kind = 'person' AND new.player IS NOT NULL AND new.place IS NOT NULL
    AND (old.place IS NULL OR old.player IS NULL) BEGIN
    INSERT OR IGNORE INTO unstudied (game, seat) VALUES (new.game, new.seat);
END;
CREATE INDEX drills_of_player ON drills (player, cost);
CREATE INDEX withheld_by_day ON withheld (day);
CREATE INDEX regattas_on ON regattas (month) WHERE NOT over;
CREATE INDEX regattas_stale ON regattas (month) WHERE stale;
CREATE INDEX races_open ON races (day) WHERE NOT closed;
CREATE INDEX races_without_fleet ON races (day) WHERE NOT fleet;
CREATE INDEX races_stale ON races (day) WHERE stale;
CREATE INDEX race_results_of_day ON race_results (day, score DESC);
CREATE INDEX race_results_of_card ON race_results (card);
CREATE UNIQUE INDEX race_results_of_bots ON race_results (day, bot) WHERE bot IS NOT NULL;
CREATE INDEX regatta_boats_of_player ON regatta_boats (player, month, open_days);
CREATE INDEX regatta_winners_by_player ON regatta_winners (player);
CREATE INDEX kept_champions_by_player ON kept_champions (player);
CREATE TRIGGER race_finished AFTER INSERT ON scores WHEN new.ladder = 'daily' BEGIN
    INSERT OR IGNORE INTO race_results (day, player, card, score)
    VALUES (new.day, new.player, new.id, new.score);
    INSERT INTO races (day, rules) SELECT new.day, rules FROM games WHERE number = new.game
    ON CONFLICT (day) DO UPDATE SET stale = 1;
    INSERT INTO regattas (month) VALUES (new.month) ON CONFLICT (month) DO UPDATE SET over = 0;
END;
CREATE TRIGGER race_result_removed AFTER DELETE ON race_results BEGIN
    UPDATE races SET stale = 1 WHERE day = old.day;
END;
CREATE TRIGGER race_result_moved AFTER UPDATE OF player ON race_results BEGIN
    UPDATE races SET stale = 1 WHERE day = old.day;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
INSERT INTO "sqlite_sequence" VALUES('wall',1);
INSERT INTO "sqlite_sequence" VALUES('scores',1);
INSERT INTO "sqlite_sequence" VALUES('news',2);
COMMIT;
PRAGMA user_version = 9;
