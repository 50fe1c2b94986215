-- A guest is a row of `players`, in the realm 'guest', until they take a handle or are forgotten.
CREATE VIEW accounts AS SELECT * FROM players WHERE realm != 'guest';
CREATE INDEX guests_by_call ON players (last_call) WHERE realm = 'guest';
ALTER TABLE wall ADD COLUMN guest INTEGER;  -- the id that a forgotten guest had

DROP TRIGGER card_finished;
CREATE TRIGGER card_finished AFTER UPDATE OF place ON seats
WHEN new.kind = 'person' AND old.place IS NULL AND new.place IS NOT NULL
    AND EXISTS (SELECT 1 FROM accounts WHERE id = new.player)
BEGIN
    INSERT OR IGNORE INTO unstudied (game, seat) VALUES (new.game, new.seat);
END;

CREATE INDEX ghosts_by_source ON seats (source) WHERE kind = 'ghost';

-- The dice that the player to move has held, as bits, and how many moves the log had then.
ALTER TABLE games ADD COLUMN held INTEGER;
ALTER TABLE games ADD COLUMN held_at INTEGER;

-- A game that ends on a later day than it began goes by that day, as its scores do.
ALTER TABLE games ADD COLUMN dated TEXT;
UPDATE games SET dated = (SELECT max(day) FROM scores WHERE game = number)
WHERE number IN (SELECT game FROM scores JOIN games ON number = game WHERE scores.day != games.day);

-- For a while after a rename or a merge, the old handle leads to its player, and to nobody else.
CREATE TABLE former_handles (
    handle_key TEXT PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    since REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX former_handles_of_player ON former_handles (player);

-- News has two new kinds, 'sysop' and 'seat lost'.
