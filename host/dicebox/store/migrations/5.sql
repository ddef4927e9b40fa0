-- Small facts about this laptop's use, such as the day of the last backup.
CREATE TABLE preferences (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- A class's label is its short name on the boxes. labels.py fills it in, after this script.
ALTER TABLE classes ADD COLUMN label TEXT;  -- NULL once erased
ALTER TABLE classes ADD COLUMN label_chosen INTEGER NOT NULL DEFAULT 0;  -- 1 if the teacher typed it
ALTER TABLE classes ADD COLUMN labelled_at INTEGER NOT NULL DEFAULT 0;  -- its last change, in Unix microseconds

-- Set if the list's class has ended on the laptop that made the list, but its children carry on here.
ALTER TABLE lists ADD COLUMN ended_at INTEGER;
