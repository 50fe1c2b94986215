-- Ratings, the daily game, play by post, news and the wall.

ALTER TABLE players ADD COLUMN rating REAL NOT NULL DEFAULT 1500;
ALTER TABLE players ADD COLUMN doubt REAL NOT NULL DEFAULT 200;   -- the rating's standard deviation
ALTER TABLE players ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;  -- games
ALTER TABLE players ADD COLUMN won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN drawn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN lost INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN streak INTEGER NOT NULL DEFAULT 0; -- daily games in a row,
ALTER TABLE players ADD COLUMN streak_day TEXT NOT NULL DEFAULT ''; -- ending on this day
ALTER TABLE players ADD COLUMN best_streak INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN news_read INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_rating ON players (rated < 5, rating DESC) WHERE rated > 0;
CREATE INDEX players_by_call ON players (last_call);
CREATE INDEX players_by_streak ON players (streak_day);
CREATE INDEX players_by_handle ON players (handle_key);

ALTER TABLE games ADD COLUMN visited REAL;  -- when a player last sat down at it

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
CREATE INDEX rivals_by_rival ON rivals (rival);

-- A day's first daily game fixes that day's seed. Its scores are on the ladder 'daily'.
CREATE INDEX daily_games ON games (day) WHERE kind = 'daily';
CREATE TABLE attempts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,              -- its id
    PRIMARY KEY (player, day)
) WITHOUT ROWID;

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
CREATE INDEX challenges_by_invitee ON challenges (invitee);

CREATE TABLE news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    about INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    wording TEXT NOT NULL            -- what follows the name of `about`
);
CREATE INDEX news_for_player ON news (player);
CREATE INDEX news_about_player ON news (about);

CREATE TABLE wall (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,              -- for a speaker who has no account
    text TEXT NOT NULL
);

CREATE TABLE ignores (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ignored INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, ignored)
) WITHOUT ROWID;

-- When the server last knew that it could be called; NULL if it can be even while it is not running.
CREATE TABLE pulse (alive REAL);
INSERT INTO pulse VALUES (NULL);
