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
