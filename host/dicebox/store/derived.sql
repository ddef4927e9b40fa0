-- Made from the records and syncs by derived.py, and safe to throw away. No migration touches these.

CREATE TABLE derivation (
    rules TEXT NOT NULL,  -- a hash of the code that made these tables
    outlook TEXT NOT NULL  -- a summary of the laptop's clock; if it changes, the games are dated again
);

-- Games that are kept, but cannot be scored.
CREATE TABLE unscored (
    box TEXT NOT NULL,
    position INTEGER NOT NULL,
    newer INTEGER NOT NULL,  -- 1 if it needs a later version's rules; 0 if its start is damaged
    records INTEGER NOT NULL,
    PRIMARY KEY (box, position)
) WITHOUT ROWID;

CREATE TABLE doubts (
    box TEXT PRIMARY KEY,
    times INTEGER NOT NULL  -- of its syncs and its games, how many are not believed
) WITHOUT ROWID;

-- The first intact line of each copied box, by which copies.py finds a log among thousands with one id.
CREATE TABLE copies (
    box TEXT PRIMARY KEY,  -- ID.NUMBER
    family TEXT NOT NULL,  -- ID
    number INTEGER NOT NULL,
    position INTEGER NOT NULL,
    line BLOB NOT NULL
) WITHOUT ROWID;
CREATE INDEX copies_by_line ON copies (family, position, line);
CREATE INDEX copies_by_number ON copies (family, number);

CREATE TABLE sessions (
    id TEXT PRIMARY KEY,  -- BOX-POSITION
    box TEXT NOT NULL,
    position INTEGER NOT NULL,
    game TEXT NOT NULL,
    class_number INTEGER NOT NULL,
    token TEXT,  -- of the class list that the box offered
    settings TEXT NOT NULL,  -- JSON
    state TEXT NOT NULL,  -- finished, left, or open
    rolls TEXT NOT NULL,  -- every face that the box rolled, one digit each
    turn_count INTEGER NOT NULL,
    differing INTEGER NOT NULL,  -- turns whose score the rules do not give
    unreadable INTEGER NOT NULL,  -- records that are damaged, or that the rules refuse
    played_to INTEGER NOT NULL,  -- where its last record ends, or 0 if that is damaged
    stamp INTEGER,  -- the time that the box gave it, and the seconds since power-on
    uptime INTEGER NOT NULL,
    first_turn INTEGER,  -- the lowest and the highest `position` of its turns
    last_turn INTEGER,
    -- The rest is filled in by dates.py, and is of the game's start. `parts` has the dates of its turns.
    not_before INTEGER,  -- NULL before a box's first sync; equal to not_after if the time is exact
    not_after INTEGER,  -- NULL until a sync by a clock that is believed
    at INTEGER NOT NULL DEFAULT 0,  -- the time used in filters and reports: not_after, if that is known
    doubted INTEGER NOT NULL DEFAULT 0,  -- a clock that would have dated it is not believed
    last_at INTEGER NOT NULL DEFAULT 0  -- the latest `at` of its parts
) WITHOUT ROWID;
CREATE INDEX sessions_by_box ON sessions (box, position);
CREATE INDEX sessions_by_time ON sessions (last_at, box, position, game);
CREATE INDEX sessions_by_stamp ON sessions (stamp);

-- What the box's clocks said during a game. A damaged record has a row of NULLs, as it may have said so too.
CREATE TABLE readings (
    box TEXT NOT NULL,
    position INTEGER NOT NULL,
    session TEXT NOT NULL,
    stamp INTEGER,
    uptime INTEGER,
    PRIMARY KEY (session, position)
) WITHOUT ROWID;
CREATE INDEX readings_by_box ON readings (box, position, stamp, uptime);
CREATE INDEX readings_by_stamp ON readings (stamp);

-- A game in parts, each with one date. A turn is in the last part that begins at or before its position.
-- dates.py fills this in, and gives every game at least one part. The times are as in `sessions`.
CREATE TABLE parts (
    box TEXT NOT NULL,
    session TEXT NOT NULL,
    position INTEGER NOT NULL,
    not_before INTEGER,
    not_after INTEGER,
    at INTEGER NOT NULL,
    PRIMARY KEY (session, position)
) WITHOUT ROWID;
CREATE INDEX parts_by_box ON parts (box, not_before, not_after, at);

CREATE TABLE players (
    session TEXT NOT NULL,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- pupil, guest, or box
    pupil_number INTEGER,
    guest_number INTEGER,  -- from 1, within the session
    total INTEGER NOT NULL,
    won INTEGER NOT NULL,
    PRIMARY KEY (session, seat)
) WITHOUT ROWID;

CREATE TABLE turns (
    session TEXT NOT NULL,
    number INTEGER NOT NULL,  -- from 1
    seat INTEGER NOT NULL,
    dice TEXT NOT NULL,  -- '2 5 6'
    move TEXT,  -- as in the records: '56/2', '2+5x6', '3+4'
    dividend INTEGER,
    divisor INTEGER,
    tries INTEGER NOT NULL,  -- answers that the box marked: 0, 1 or 2
    first_answer TEXT,  -- as in the records: '28', '4R1', '4+1/6', '4.17'
    first_mistake TEXT,  -- NULL if right
    answer TEXT,  -- the last try
    mistake TEXT,
    points INTEGER NOT NULL,  -- as shown on the box
    move_points INTEGER,  -- what the move is worth when answered rightly
    best_move TEXT,
    best_points INTEGER NOT NULL,
    differs INTEGER NOT NULL,  -- the box showed a score that the rules do not give
    note TEXT NOT NULL,  -- All-Play's reason, the cards played, 'again', or 'unfinished'
    step INTEGER,  -- these three are of Practice, as in the question's record
    run INTEGER NOT NULL,
    as_of INTEGER,
    position INTEGER NOT NULL,  -- in the log, of its first try, or else of the record that ended it
    PRIMARY KEY (session, number)
) WITHOUT ROWID;

-- A cache, filled by step_cache.py, so that a sync with nothing new need not read every pupil's answers.
CREATE TABLE class_steps (
    class TEXT PRIMARY KEY,
    data_version TEXT NOT NULL,  -- a hash of the games, the pupils and the code that this was worked out from
    steps BLOB NOT NULL  -- as a box is sent them
) WITHOUT ROWID;
