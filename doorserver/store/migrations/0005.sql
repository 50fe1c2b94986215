-- Results that are void, the day's rated games, choices on cards with no score, and news as facts.

ALTER TABLE seats ADD COLUMN void TEXT NOT NULL DEFAULT '';  -- or 'called off' or 'abandoned'

-- How many of a pair's games were rated on the last day that any was.
CREATE TABLE rated_pairs (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    rival INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day TEXT NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (player, rival)
) WITHOUT ROWID;
CREATE INDEX rated_pairs_by_rival ON rated_pairs (rival);

-- Cards that were left or hinted. Once reviewed, each adds part of a game to `standings.reviewed`.
CREATE TABLE part_cards (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    ladder TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX part_cards_of_player ON part_cards (player);

CREATE TABLE new_news (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    about INTEGER REFERENCES players ON DELETE CASCADE,  -- whom it is from; or else
    game INTEGER REFERENCES games,   -- the seat that it names
    seat INTEGER,
    kind TEXT NOT NULL DEFAULT 'worded',
    wording TEXT NOT NULL DEFAULT '',  -- of the kind 'worded'
    facts TEXT NOT NULL DEFAULT '{}',  -- of any other, in JSON
    told INTEGER NOT NULL DEFAULT 0    -- it has been on their screen; `news_read` is unused
);
UPDATE sqlite_sequence SET name = 'new_news' WHERE name = 'news';
INSERT INTO new_news (id, player, about, wording, told)
    SELECT news.id, player, about, wording, news.id <= news_read
    FROM news JOIN players ON players.id = player;
DROP TABLE news;
ALTER TABLE new_news RENAME TO news;
DELETE FROM sqlite_sequence WHERE name = 'news' AND seq = 0;
CREATE INDEX news_for_player ON news (player);
CREATE INDEX news_about_player ON news (about);
