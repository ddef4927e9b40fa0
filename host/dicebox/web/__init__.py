"""The teacher's page, a Flask app. It holds no SQL and no teaching logic."""
