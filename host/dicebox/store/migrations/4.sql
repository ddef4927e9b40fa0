-- Where the teacher has overruled a pupil's Practice. NULL leaves it to the pupil's answers.
ALTER TABLE pupils ADD COLUMN plan_step INTEGER;
ALTER TABLE pupils ADD COLUMN plan_focus TEXT;  -- one of FOCUSES in shared_rules/class_steps.py
ALTER TABLE pupils ADD COLUMN planned_at INTEGER NOT NULL DEFAULT 0;  -- as named_at
