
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
