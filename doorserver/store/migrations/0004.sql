-- What the server needs to take up its time again, whatever the wall clock has done meanwhile.

-- `alive`, deadlines and the ends of challenges are by the steady clock of the server that ran last.
ALTER TABLE pulse ADD COLUMN wall REAL;  -- the wall clock at that moment
ALTER TABLE pulse ADD COLUMN on_demand INTEGER NOT NULL DEFAULT 0;  -- doors start it when needed
ALTER TABLE pulse ADD COLUMN zone TEXT;

-- The daily games of these days are over for good, and their seeds may be known.
CREATE TABLE closed_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
