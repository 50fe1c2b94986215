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
