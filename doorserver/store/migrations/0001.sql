-- Players, the move log and the high scores. Times are seconds since 1970; days are the board's.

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
    last_call REAL,
    UNIQUE (realm, handle_key)
);

CREATE TABLE ssh_keys (
    fingerprint TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
);
CREATE INDEX ssh_keys_of_player ON ssh_keys (player);

CREATE TABLE banned_networks (network TEXT PRIMARY KEY);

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
);
CREATE INDEX games_under_way ON games (kind) WHERE finished IS NULL;
CREATE INDEX games_of_sheet ON games (sheet);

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
CREATE INDEX seats_of_player ON seats (player, game);
CREATE INDEX seats_under_way ON seats (player) WHERE place IS NULL AND source = '';

CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    seq INTEGER NOT NULL,            -- from 0, with no gaps
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,
    word TEXT NOT NULL,              -- the dice, the box, or why the seat left
    amount INTEGER NOT NULL,         -- the held slots as bits, or the points
    PRIMARY KEY (game, seq)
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
CREATE INDEX scores_of_all ON scores (ladder, score DESC);
CREATE INDEX scores_of_month ON scores (ladder, month, score DESC);
CREATE INDEX scores_of_day ON scores (ladder, day, score DESC);
CREATE INDEX scores_of_player ON scores (player, ladder, score DESC);
CREATE INDEX scores_to_review ON scores (id) WHERE given_away IS NULL;

-- Sums of `scores`, kept by the triggers below so that no list has to add them up.
CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    cards INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    reviewed INTEGER NOT NULL DEFAULT 0,
    given_away REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (player, ladder)
) WITHOUT ROWID;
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
