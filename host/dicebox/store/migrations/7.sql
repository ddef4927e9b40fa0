-- Other names by which a class list or a gradebook knows a pupil, such as a legal name.
CREATE TABLE known_as (
    pupil TEXT NOT NULL REFERENCES pupils,
    name TEXT NOT NULL,
    school_ids TEXT NOT NULL,  -- JSON, as in `pupils`: those that were beside the name
    by_teacher INTEGER NOT NULL,  -- 1 if she said that a row with this name and these ids is this pupil
    PRIMARY KEY (pupil, name, school_ids, by_teacher)
) WITHOUT ROWID;
CREATE TRIGGER erase_known_as AFTER UPDATE OF name ON pupils WHEN NEW.name IS NULL
BEGIN
    DELETE FROM known_as WHERE pupil = NEW.id;
    DELETE FROM preferences WHERE name = 'list answers ' || NEW.class;  -- they may hold a name's checksum
END;

-- Why a game waits is no longer stored. One that has no row is undecided: see game_pupils.py.
ALTER TABLE owners RENAME TO old_owners;
CREATE TABLE owners (
    session TEXT PRIMARY KEY,
    class TEXT,  -- NULL while it waits
    seats TEXT NOT NULL  -- JSON: for each seat that a number took, the pupil's id, or null for one on no list
) WITHOUT ROWID;
INSERT INTO owners SELECT session, class, seats FROM old_owners WHERE doubt IS NOT 'unknown-list';
DROP TABLE old_owners;
CREATE INDEX owners_by_class ON owners (class);
CREATE INDEX owners_with_empty_seats ON owners (session) WHERE instr(seats, 'null');

-- A hash of the label under which boxes and cards show the list, as a label may hold a name that is later
-- erased. to_7.py fills it in. NULL once the class is erased.
ALTER TABLE lists ADD COLUMN label_hash INTEGER;

-- JSON: [Unix time, step] for each step that the teacher has chosen for the pupil, oldest first.
-- to_7.py fills it in from plan_step and step_used_in, which with step_sent then stay NULL.
-- They are not dropped, as that needs SQLite 3.35.
ALTER TABLE pupils ADD COLUMN step_choices TEXT NOT NULL DEFAULT '[]';

-- A checksum of the Practice steps that the box's last sync left it with.
ALTER TABLE boxes ADD COLUMN steps_checksum INTEGER;
