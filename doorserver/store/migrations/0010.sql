-- Names are also keyed without regard to curly marks, and guarded: see `refolding`.

-- The access of players whom a restore has removed, in case a later one brings them back.
CREATE TABLE shelved_access (
    player INTEGER NOT NULL,
    created REAL NOT NULL,
    access TEXT NOT NULL,  -- JSON
    PRIMARY KEY (player, created)
) WITHOUT ROWID;
