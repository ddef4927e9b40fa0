-- Other names by which a class list or a gradebook knows a pupil, such as a legal name.
CREATE TABLE known_as (
    pupil TEXT NOT NULL REFERENCES pupils,
    name TEXT NOT NULL,
    school_ids TEXT NOT NULL,  -- JSON, as in `pupils`: those that were beside the name
    by_teacher INTEGER NOT NULL,  -- 1 if she said that a row with this name and these ids is this pupil
    PRIMARY KEY (pupil, name, school_ids, by_teacher)
) WITHOUT ROWID;
CREATE TRIGGER erase_known_as AFTER UPDATE OF name ON pupils WHEN NEW.name IS NULL
BEGIN DELETE FROM known_as WHERE pupil = NEW.id; END;
