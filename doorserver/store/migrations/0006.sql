-- Logins that a browser's tab remembers.

CREATE TABLE logins (
    hash TEXT PRIMARY KEY,  -- of the tab's secret
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    made REAL NOT NULL
);
CREATE INDEX logins_of_player ON logins (player);
