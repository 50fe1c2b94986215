-- Private tables and events. The games of one have score sheets that begin with its id.
CREATE TABLE gatherings (
    id TEXT PRIMARY KEY,
    code TEXT NOT NULL UNIQUE,
    number INTEGER NOT NULL,         -- in the lobby; 0 if it is not listed
    expires REAL NOT NULL,
    stage TEXT NOT NULL,
    kind TEXT NOT NULL,
    rules TEXT NOT NULL,
    clock INTEGER NOT NULL,
    public INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    size INTEGER NOT NULL,
    games INTEGER NOT NULL,
    bots INTEGER NOT NULL,
    starts REAL
);

CREATE TABLE gathering_members (
    arrival INTEGER PRIMARY KEY,     -- the earliest member of each is its host
    gathering TEXT NOT NULL REFERENCES gatherings ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    UNIQUE (gathering, player)
);
CREATE INDEX gatherings_of_player ON gathering_members (player);

ALTER TABLE games ADD COLUMN logged INTEGER NOT NULL DEFAULT 1;  -- its result is in the ship's log
ALTER TABLE games ADD COLUMN table_number INTEGER NOT NULL DEFAULT 0;  -- in the lobby

-- Games have the new kind 'event'. News has 'told', 'came', 'moved', 'lapsed' and 'event result',
-- and the ship's log has 'event won'.
