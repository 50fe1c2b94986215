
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
