"""The laptop's SQLite database: raw logs, scores derived from them, classes and corrections."""
