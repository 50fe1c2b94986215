-- A board's caller is known by their user number as well as their alias, so two may share an alias.
-- SQLite cannot drop a constraint, so the table is made again.

CREATE TABLE new_players (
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
);

-- The counter goes along, so that a deleted player's id is never given out again.
UPDATE sqlite_sequence SET name = 'new_players' WHERE name = 'players';
INSERT INTO new_players SELECT *, NULL, NULL, 'alias' FROM players;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;

CREATE UNIQUE INDEX own_accounts ON players (handle_key) WHERE realm = '';
CREATE INDEX players_by_user ON players (realm, user);
CREATE INDEX players_by_rating ON players (rated < 5, rating DESC) WHERE rated > 0;
CREATE INDEX players_by_call ON players (last_call);
CREATE INDEX players_by_streak ON players (streak_day);
CREATE INDEX players_by_handle ON players (handle_key);
