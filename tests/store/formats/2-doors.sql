BEGIN TRANSACTION;
CREATE TABLE attempts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,              -- its id
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
CREATE TABLE banned_networks (network TEXT PRIMARY KEY);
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
INSERT INTO "games" VALUES(1,'8bec79b96040','solo','yachtzee',0,0,0,'8bec79b96040','fair',X'7679B95D7BF1949EFB9FA9430A971AF7',1.79819199449396157266e+09,'2026-12-25',NULL,1.79819199455852627754e+09,1.7981919944952280522e+09);
INSERT INTO "games" VALUES(2,'6968d583dec8','solo','yachtzee',0,0,0,'6968d583dec8','fair',X'44A55945798BDBE78C21499A4997E05D',1.79819199457402276991e+09,'2026-12-25',NULL,NULL,1.79819199457496738427e+09);
INSERT INTO "games" VALUES(3,'4ce26aa633ca','solo','yachtzee',0,0,0,'4ce26aa633ca','fair',X'2573153D892820989EA5FFB1CB9DE4B9',1.79819199509472060207e+09,'2026-12-25',NULL,1.79819199514830446243e+09,1.79819199509755229954e+09);
CREATE TABLE ignores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ignored INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, ignored)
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
INSERT INTO "moves" VALUES(1,0,0,'rolled','42615',0);
INSERT INTO "moves" VALUES(1,1,0,'scored','chance',18);
INSERT INTO "moves" VALUES(1,2,0,'rolled','34163',0);
INSERT INTO "moves" VALUES(1,3,0,'scored','threes',6);
INSERT INTO "moves" VALUES(1,4,0,'rolled','13236',0);
INSERT INTO "moves" VALUES(1,5,0,'scored','sixes',6);
INSERT INTO "moves" VALUES(1,6,0,'rolled','42336',0);
INSERT INTO "moves" VALUES(1,7,0,'scored','fours',4);
INSERT INTO "moves" VALUES(1,8,0,'rolled','12551',0);
INSERT INTO "moves" VALUES(1,9,0,'scored','fives',10);
INSERT INTO "moves" VALUES(1,10,0,'rolled','22241',0);
INSERT INTO "moves" VALUES(1,11,0,'scored','three_kind',11);
INSERT INTO "moves" VALUES(1,12,0,'rolled','23224',0);
INSERT INTO "moves" VALUES(1,13,0,'scored','twos',6);
INSERT INTO "moves" VALUES(1,14,0,'rolled','45142',0);
INSERT INTO "moves" VALUES(1,15,0,'scored','ones',1);
INSERT INTO "moves" VALUES(1,16,0,'rolled','35244',0);
INSERT INTO "moves" VALUES(1,17,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(1,18,0,'rolled','44533',0);
INSERT INTO "moves" VALUES(1,19,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(1,20,0,'rolled','64242',0);
INSERT INTO "moves" VALUES(1,21,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(1,22,0,'rolled','32216',0);
INSERT INTO "moves" VALUES(1,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(1,24,0,'rolled','25156',0);
INSERT INTO "moves" VALUES(1,25,0,'scored','five_kind',0);
INSERT INTO "moves" VALUES(2,0,0,'rolled','33165',0);
INSERT INTO "moves" VALUES(3,0,0,'rolled','31463',0);
INSERT INTO "moves" VALUES(3,1,0,'scored','chance',17);
INSERT INTO "moves" VALUES(3,2,0,'rolled','35361',0);
INSERT INTO "moves" VALUES(3,3,0,'scored','threes',6);
INSERT INTO "moves" VALUES(3,4,0,'rolled','66232',0);
INSERT INTO "moves" VALUES(3,5,0,'scored','sixes',12);
INSERT INTO "moves" VALUES(3,6,0,'rolled','62123',0);
INSERT INTO "moves" VALUES(3,7,0,'scored','twos',4);
INSERT INTO "moves" VALUES(3,8,0,'rolled','61642',0);
INSERT INTO "moves" VALUES(3,9,0,'scored','fours',4);
INSERT INTO "moves" VALUES(3,10,0,'rolled','46233',0);
INSERT INTO "moves" VALUES(3,11,0,'scored','ones',0);
INSERT INTO "moves" VALUES(3,12,0,'rolled','43453',0);
INSERT INTO "moves" VALUES(3,13,0,'scored','fives',5);
INSERT INTO "moves" VALUES(3,14,0,'rolled','34123',0);
INSERT INTO "moves" VALUES(3,15,0,'scored','small_straight',30);
INSERT INTO "moves" VALUES(3,16,0,'rolled','22215',0);
INSERT INTO "moves" VALUES(3,17,0,'scored','three_kind',12);
INSERT INTO "moves" VALUES(3,18,0,'rolled','31632',0);
INSERT INTO "moves" VALUES(3,19,0,'scored','four_kind',0);
INSERT INTO "moves" VALUES(3,20,0,'rolled','25566',0);
INSERT INTO "moves" VALUES(3,21,0,'scored','full_house',0);
INSERT INTO "moves" VALUES(3,22,0,'rolled','65145',0);
INSERT INTO "moves" VALUES(3,23,0,'scored','large_straight',0);
INSERT INTO "moves" VALUES(3,24,0,'rolled','65526',0);
INSERT INTO "moves" VALUES(3,25,0,'scored','five_kind',0);
CREATE TABLE news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    about INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    wording TEXT NOT NULL            -- what follows the name of `about`
);
CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    realm TEXT NOT NULL,             -- a board's tag, or '' for this server's own accounts
    handle TEXT NOT NULL,
    handle_key TEXT NOT NULL,        -- folded
    name TEXT NOT NULL,              -- as shown: the handle, with a tag where it needs one
    name_key TEXT NOT NULL UNIQUE,
    password TEXT,                   -- an argon2 hash; none in a board's realm
    options TEXT NOT NULL DEFAULT '{}',
    banned INTEGER NOT NULL DEFAULT 0,
    created REAL NOT NULL,
    last_call REAL, rating REAL NOT NULL DEFAULT 1500, doubt REAL NOT NULL DEFAULT 200, rated INTEGER NOT NULL DEFAULT 0, won INTEGER NOT NULL DEFAULT 0, drawn INTEGER NOT NULL DEFAULT 0, lost INTEGER NOT NULL DEFAULT 0, streak INTEGER NOT NULL DEFAULT 0, streak_day TEXT NOT NULL DEFAULT '', best_streak INTEGER NOT NULL DEFAULT 0, news_read INTEGER NOT NULL DEFAULT 0,
    UNIQUE (realm, handle_key)
);
INSERT INTO "players" VALUES(1,'LOCAL','Dark Star','darkstar','Dark Star','darkstar',NULL,'{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "taught": true}',0,1.7981919944858579636e+09,1.79819199448695158953e+09,1500.0,200.0,0,0,0,0,0,'',0,0);
INSERT INTO "players" VALUES(2,'LOCAL','Zo├½','zo├1⁄2','Zo├½','zo├1⁄2',NULL,'{"charset": "auto", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "taught": true}',0,1.79819199508991074557e+09,1.79819199509079265591e+09,1500.0,200.0,0,0,0,0,0,'',0,0);
INSERT INTO "players" VALUES(3,'LOCAL','Garbled','garbled','Garbled','garbled',NULL,'{"charset": "utf-8", "colour": true, "mouse": true, "bell": true, "controls": "modern", "rules": "", "taught": false}',0,1798191995.20481,1.79819199520579123502e+09,1500.0,200.0,0,0,0,0,0,'',0,0);
CREATE TABLE pulse (alive REAL);
INSERT INTO "pulse" VALUES(1.79819199836571216584e+09);
CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    games INTEGER NOT NULL,
    rating REAL NOT NULL,            -- after that many
    PRIMARY KEY (player, games)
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
INSERT INTO "scores" VALUES(1,'yachtzee',1,0,1,92,'2026-12-25','2026-12',1.48653357014991343025e+02);
INSERT INTO "scores" VALUES(2,'yachtzee',3,0,2,90,'2026-12-25','2026-12',1.44853436899371445178e+02);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    player INTEGER REFERENCES players ON DELETE SET NULL,  -- whose keyboard plays it
    stream INTEGER NOT NULL,
    source TEXT NOT NULL,            -- what plays a seat that no keyboard does
    total INTEGER,
    place INTEGER,                   -- set when the game ends
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'person','Dark Star',1,0,'',92,1);
INSERT INTO "seats" VALUES(2,0,'person','Dark Star',1,0,'',NULL,NULL);
INSERT INTO "seats" VALUES(3,0,'person','Zo├½',2,0,'',90,1);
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
INSERT INTO "standings" VALUES(1,'yachtzee',1,92,1,1.48653357014991343025e+02);
INSERT INTO "standings" VALUES(2,'yachtzee',1,90,1,1.44853436899371445178e+02);
CREATE TABLE wall (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,              -- for a speaker who has no account
    text TEXT NOT NULL
);
INSERT INTO "wall" VALUES(1,1,'','ahoy all');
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
CREATE INDEX players_by_rating ON players (rated < 5, rating DESC) WHERE rated > 0;
CREATE INDEX players_by_call ON players (last_call);
CREATE INDEX players_by_streak ON players (streak_day);
CREATE INDEX players_by_handle ON players (handle_key);
CREATE INDEX rivals_by_rival ON rivals (rival);
CREATE INDEX daily_games ON games (day) WHERE kind = 'daily';
CREATE INDEX challenges_by_invitee ON challenges (invitee);
CREATE INDEX news_for_player ON news (player);
CREATE INDEX news_about_player ON news (about);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',4);
INSERT INTO "sqlite_sequence" VALUES('scores',2);
INSERT INTO "sqlite_sequence" VALUES('wall',1);
COMMIT;
PRAGMA user_version = 2;
