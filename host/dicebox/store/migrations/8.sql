-- The step that the class should reach, and when the teacher last chose it, in microseconds.
ALTER TABLE classes ADD COLUMN expected_step INTEGER NOT NULL DEFAULT 4;
ALTER TABLE classes ADD COLUMN expected_at INTEGER NOT NULL DEFAULT 0;
