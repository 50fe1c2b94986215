-- The ship's log, drills, badges and careers, and the Regatta.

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
CREATE INDEX ships_log_by_kind ON ships_log (kind, id);
CREATE INDEX ships_log_by_day ON ships_log (day, id);
CREATE INDEX ships_log_of_player ON ships_log (player);
CREATE INDEX ships_log_of_score ON ships_log (score);

-- Players' finished cards from which nothing has been learnt yet.
CREATE TABLE unstudied (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    past INTEGER NOT NULL DEFAULT 0,  -- it was played before this format, so it makes no news
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX unstudied_in_turn ON unstudied (past, game);
INSERT INTO unstudied SELECT game, seat, 1 FROM seats
    WHERE kind = 'person' AND player IS NOT NULL AND place IS NOT NULL;

CREATE TRIGGER card_finished AFTER UPDATE OF place, player ON seats
WHEN new.kind = 'person' AND new.player IS NOT NULL AND new.place IS NOT NULL
    AND (old.place IS NULL OR old.player IS NULL) BEGIN
    INSERT OR IGNORE INTO unstudied (game, seat) VALUES (new.game, new.seat);
END;

-- Players' costliest choices, until they get them right.
CREATE TABLE drills (
    game INTEGER NOT NULL REFERENCES games,
    event INTEGER NOT NULL,          -- the move that carried the choice out
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    cost REAL NOT NULL,
    missed INTEGER NOT NULL DEFAULT 0,  -- times, as a drill
    PRIMARY KEY (game, event)
) WITHOUT ROWID;
CREATE INDEX drills_of_player ON drills (player, cost);

-- What counts towards a badge: a game, a day or a face, with the first day on which it was made.
CREATE TABLE marks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    badge TEXT NOT NULL,
    mark TEXT NOT NULL,
    day TEXT NOT NULL,
    PRIMARY KEY (player, badge, mark)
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

CREATE TABLE career_sums (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    name TEXT NOT NULL,              -- a box, 'bonus', 'extra', 'cards' or 'five alikes'
    amount INTEGER NOT NULL,
    PRIMARY KEY (player, rules, name)
) WITHOUT ROWID;

-- Only the latest few of each player and ruleset are kept.
CREATE TABLE recent_scores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rules TEXT NOT NULL,
    finished REAL NOT NULL,
    game INTEGER NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (player, rules, finished, game)
) WITHOUT ROWID;

CREATE TABLE bot_records (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    level TEXT NOT NULL,
    won INTEGER NOT NULL,
    drawn INTEGER NOT NULL,
    lost INTEGER NOT NULL,
    PRIMARY KEY (player, level)
) WITHOUT ROWID;

-- Daily cards that were studied while their dice were secret, and are to be again afterwards.
CREATE TABLE withheld (
    game INTEGER PRIMARY KEY REFERENCES games,
    day TEXT NOT NULL,
    past INTEGER NOT NULL
);
CREATE INDEX withheld_by_day ON withheld (day);

-- The Regatta. A change to a result marks its race stale, and the sums follow in the background.

CREATE TABLE regattas (
    month TEXT PRIMARY KEY,
    over INTEGER NOT NULL DEFAULT 0,   -- its last day has closed
    stale INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX regattas_on ON regattas (month) WHERE NOT over;
CREATE INDEX regattas_stale ON regattas (month) WHERE stale;

CREATE TABLE races (
    day TEXT PRIMARY KEY,
    rules TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0,
    fleet INTEGER NOT NULL DEFAULT 0,  -- the bots have sailed it
    boats INTEGER NOT NULL DEFAULT 0,
    stale INTEGER NOT NULL DEFAULT 1,
    past INTEGER NOT NULL DEFAULT 0    -- it was sailed before this format, so it makes no news
) WITHOUT ROWID;
CREATE INDEX races_open ON races (day) WHERE NOT closed;
CREATE INDEX races_without_fleet ON races (day) WHERE NOT fleet;
CREATE INDEX races_stale ON races (day) WHERE stale;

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
CREATE INDEX race_results_of_day ON race_results (day, score DESC);
CREATE INDEX race_results_of_card ON race_results (card);
CREATE UNIQUE INDEX race_results_of_bots ON race_results (day, bot) WHERE bot IS NOT NULL;

-- Points would give the bots' scores away, so a month has a table for each set of open races
-- that a caller may have finished. `open_days` lists them, and is '' in the public one.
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
CREATE INDEX regatta_boats_of_player ON regatta_boats (player, month, open_days);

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

CREATE TABLE regatta_winners (
    month TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX regatta_winners_by_player ON regatta_winners (player);

CREATE TABLE winning_boards (
    month TEXT PRIMARY KEY,
    realm TEXT NOT NULL,
    points INTEGER NOT NULL,
    races INTEGER NOT NULL
) WITHOUT ROWID;

-- The best score of a past month or day, where the sysop has reset the scores and kept these.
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
CREATE INDEX kept_champions_by_player ON kept_champions (player);

INSERT OR IGNORE INTO race_results (day, player, card, score)
    SELECT day, player, id, score FROM scores WHERE ladder = 'daily' ORDER BY id;
INSERT INTO races (day, rules, past)
    SELECT scores.day, rules, scores.day < (SELECT date(max(day), '-1 day') FROM race_results)
    FROM scores JOIN games ON number = game WHERE ladder = 'daily' GROUP BY scores.day;
INSERT INTO regattas (month) SELECT DISTINCT substr(day, 1, 7) FROM races;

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
