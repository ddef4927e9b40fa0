-- The tables of release 1.0. Times are Unix seconds.

-- What the boxes said, kept as it came.

CREATE TABLE boxes (
    id TEXT PRIMARY KEY,
    firmware TEXT NOT NULL,
    room INTEGER NOT NULL,  -- bytes left for records, at the last sync
    simulated INTEGER NOT NULL DEFAULT 0  -- played by the demo's pupils
);

CREATE TABLE records (
    box TEXT NOT NULL REFERENCES boxes,
    position INTEGER NOT NULL,  -- of the line's first byte in the box's log
    session INTEGER,  -- NULL if the line is damaged
    line BLOB NOT NULL,
    PRIMARY KEY (box, position)
) WITHOUT ROWID;
CREATE INDEX damaged_records ON records (box) WHERE session IS NULL;

CREATE TABLE syncs (
    box TEXT NOT NULL REFERENCES boxes,
    log_end INTEGER NOT NULL,
    first_at INTEGER NOT NULL,  -- the first and the last time that the log was seen to end there
    last_at INTEGER NOT NULL,
    boot INTEGER NOT NULL,  -- at first_at: where the log ended at power-on, and the seconds since
    uptime INTEGER NOT NULL,
    PRIMARY KEY (box, log_end)
) WITHOUT ROWID;

-- The teacher's own classes and edits.
-- Ids are random, as two laptops may use the same numbers for different classes and children.
-- An erased class or pupil keeps a nameless row, so that an old backup cannot bring the name back.

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    number INTEGER UNIQUE,  -- as boxes know it; NULL once erased
    name TEXT  -- NULL once erased
);

CREATE TABLE pupils (
    id TEXT PRIMARY KEY,
    class TEXT NOT NULL REFERENCES classes,
    number INTEGER NOT NULL,  -- as boxes know it; never given out twice in a class
    name TEXT,  -- NULL once erased
    school_ids TEXT NOT NULL,  -- JSON, by column heading: what a gradebook knows the pupil by
    listed INTEGER NOT NULL,  -- 0 for a leaver
    UNIQUE (class, number)
);

-- Laid over the derived tables when they are read. The latest edit of a field counts.
CREATE TABLE edits (
    id INTEGER PRIMARY KEY,  -- when it was made, in Unix microseconds, so that two laptops' edits interleave
    session TEXT NOT NULL,  -- no foreign key, as a sync makes its sessions afresh
    seat INTEGER,  -- NULL for the whole session
    field TEXT NOT NULL,  -- class, pupil, date or left_out
    value TEXT,  -- a class's id; a pupil's id, or NULL for a guest; YYYY-MM-DD; yes or no
    by_teacher INTEGER NOT NULL,  -- 0 if an erase or a restore made it, to keep games with their owners
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX edits_by_session ON edits (session);
