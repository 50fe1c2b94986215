-- The ship's log, and all that is learnt from finished games.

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
