-- What the coach makes of a card. A null marks a row whose game is yet to be reviewed for it.
ALTER TABLE recent_scores ADD COLUMN accuracy INTEGER;
ALTER TABLE recent_scores ADD COLUMN habits TEXT;  -- JSON: the points that each habit gave away
CREATE INDEX ungraded_scores ON recent_scores (game) WHERE accuracy IS NULL;

ALTER TABLE drills ADD COLUMN habit TEXT;
CREATE INDEX ungraded_drills ON drills (game) WHERE habit IS NULL;

-- career_sums has the new names 'drills' and 'drills right'.
