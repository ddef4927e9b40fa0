-- Copied boxes, full boxes, and clocks that may be wrong.

DROP INDEX damaged_records;

-- Boxes that were copied under one id are kept as ID, ID.2, and so on. Each holds its records from `fork` on.
ALTER TABLE boxes ADD COLUMN fork INTEGER NOT NULL DEFAULT 0;
-- The box that holds the records just before `fork`, if that is known.
ALTER TABLE boxes ADD COLUMN parent TEXT;
-- When a sync last found it full.
ALTER TABLE boxes ADD COLUMN filled_at INTEGER;
-- How many of its doubtful dates the teacher has heard of.
ALTER TABLE boxes ADD COLUMN doubts_told INTEGER NOT NULL DEFAULT 0;

UPDATE boxes SET fork = coalesce(
    (SELECT min(position) FROM records WHERE box = boxes.id),
    (SELECT max(log_end) FROM syncs WHERE box = boxes.id),
    0
) WHERE instr(id, '.');
UPDATE boxes SET parent = substr(id, 1, instr(id, '.') - 1)
WHERE instr(id, '.') AND NOT EXISTS (SELECT 1 FROM records WHERE box = boxes.id AND session < fork);

-- A row covers a day at most, so that a wrong clock spoils only its own rows.
ALTER TABLE syncs RENAME TO old_syncs;
CREATE TABLE syncs (
    box TEXT NOT NULL REFERENCES boxes,
    log_end INTEGER NOT NULL,
    first_at INTEGER NOT NULL,  -- the first and the last time that the log was seen to end there
    last_at INTEGER NOT NULL,
    boot INTEGER NOT NULL,  -- at first_at: where the log ended at power-on, and the seconds since
    uptime INTEGER NOT NULL,
    chip INTEGER,  -- at first_at: the time on the box's clock chip, if it told it
    of_copy INTEGER NOT NULL DEFAULT 0,  -- seen on a copy, while the box itself may have played on
    behind INTEGER NOT NULL DEFAULT 0,  -- the laptop's clock was behind its own earlier syncs
    PRIMARY KEY (box, log_end, first_at)
) WITHOUT ROWID;
CREATE INDEX syncs_by_time ON syncs (first_at);

INSERT INTO syncs (box, log_end, first_at, last_at, boot, uptime)
SELECT box, log_end, first_at, CASE WHEN last_at - first_at < 86400 THEN last_at ELSE first_at END, boot, uptime
FROM old_syncs;
INSERT INTO syncs (box, log_end, first_at, last_at, boot, uptime)
SELECT box, log_end, last_at, last_at, log_end, 0 FROM old_syncs WHERE last_at - first_at >= 86400;
DROP TABLE old_syncs;
