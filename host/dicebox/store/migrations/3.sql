-- Whose game it is, kept once it is known; and classes that have a lifetime.

-- A finished class moves to a number from 100 up, which only addresses it, and frees the one that boxes use.
ALTER TABLE classes ADD COLUMN box_number INTEGER;  -- NULL only if an earlier release erased it without trace
ALTER TABLE classes ADD COLUMN began_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE classes ADD COLUMN ended_at INTEGER;  -- when it was finished or erased
-- When the name, and being on the list, last changed, in Unix microseconds. In a restore the later counts.
ALTER TABLE classes ADD COLUMN named_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE classes ADD COLUMN listed_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pupils ADD COLUMN named_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pupils ADD COLUMN listed_at INTEGER NOT NULL DEFAULT 0;
-- Ten bits of a hash of an erased name: too few to find the name, but enough to keep it out of a restore.
ALTER TABLE pupils ADD COLUMN trace INTEGER;
UPDATE classes SET box_number = number;

-- Each list that a box has been told. A row never changes, so a token means the same on every laptop.
CREATE TABLE lists (
    token TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes,
    pupils TEXT NOT NULL  -- JSON: each pupil's id, by number
) WITHOUT ROWID;

-- A game's children, or why it waits for the teacher to name them. Edits lie over this.
CREATE TABLE owners (
    session TEXT PRIMARY KEY,
    class TEXT,  -- NULL while it waits
    seats TEXT NOT NULL,  -- JSON: for each seat that a number took, the pupil's id, or null for one on no list
    doubt TEXT  -- see game_pupils.py
) WITHOUT ROWID;
CREATE INDEX owners_by_class ON owners (class);
CREATE INDEX owners_with_empty_seats ON owners (session) WHERE instr(seats, 'null');

-- Another laptop's id for a class or a pupil, once a restore has found it to be one of ours.
CREATE TABLE aliases (
    theirs TEXT PRIMARY KEY,
    ours TEXT NOT NULL
) WITHOUT ROWID;

-- One Save is one batch, which takes the id of its first edit. Every edit is now the teacher's, and a new
-- field, `dismissed`, says that a waiting game or seat is nobody's.
ALTER TABLE edits ADD COLUMN batch INTEGER;
ALTER TABLE edits ADD COLUMN seats TEXT;  -- with a class: as in `owners`
UPDATE edits SET batch = id;
CREATE INDEX edits_by_batch ON edits (batch);

ALTER TABLE boxes ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;  -- another laptop has synced it
ALTER TABLE boxes ADD COLUMN last_settings TEXT;  -- at the last sync: its settings in JSON, and its file of classes
ALTER TABLE boxes ADD COLUMN classes BLOB;
