-- The boards that have been invited to this hub, and who has the sysop's menu.

CREATE TABLE member_boards (
    tag TEXT PRIMARY KEY,
    secret TEXT NOT NULL,            -- its SHA-256, in hex
    certificate TEXT NOT NULL,       -- the fingerprint that its invitation pins
    invited REAL NOT NULL,
    last_call REAL,
    shut_out INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;

ALTER TABLE players ADD COLUMN sysop INTEGER NOT NULL DEFAULT 0;
