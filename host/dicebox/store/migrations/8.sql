-- The step that the class should reach, and when the teacher last chose it, in microseconds.
ALTER TABLE classes ADD COLUMN expected_step INTEGER NOT NULL DEFAULT 4;
ALTER TABLE classes ADD COLUMN expected_at INTEGER NOT NULL DEFAULT 0;

-- The rules and the language that the teacher has chosen. to_8.py fills it in from the preference `chosen_settings`.
CREATE TABLE chosen_settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL,
    chosen_at INTEGER NOT NULL  -- in Unix microseconds
) WITHOUT ROWID;

-- Whether each box follows her rules: see rules.py. A box may be here before its first sync.
CREATE TABLE box_rules (
    box TEXT PRIMARY KEY,
    follows INTEGER NOT NULL,
    held TEXT NOT NULL,  -- JSON: its rules that are not the defaults
    sent TEXT NOT NULL,  -- JSON: as `held`, or null
    noted_at INTEGER NOT NULL  -- in Unix microseconds
) WITHOUT ROWID;

-- A pupil's computer whose log reaches `log_end`, of which some has not come in. See gaps.py.
CREATE TABLE gaps (
    box TEXT NOT NULL,  -- the id that it reports. It is not in `boxes` if its only hand-in was cut short
    log_end INTEGER NOT NULL,
    token TEXT NOT NULL,  -- these two say who handed in: the class list, and numbers joined by spaces
    numbers TEXT NOT NULL,
    given_up INTEGER NOT NULL DEFAULT 0,  -- 1 once the teacher has said that the games will never come
    PRIMARY KEY (box, log_end)
) WITHOUT ROWID;
